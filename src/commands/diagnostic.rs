//! A finding as people and editors read it.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Padding, Renderer, Snippet};

use crate::chess::game::{Finding, Game, Kind, Place, Severity};
use crate::chess::pgn::Key;
use crate::render::diagram::text::marked_board;
use crate::support::text::{printable, shortened};

/// Characters of the source line that are shown, unless it is a position's.
const EXCERPT: usize = 70;

pub(crate) struct Diagnostic<'a> {
    pub finding: &'a Finding,
    pub file: &'a str,
    /// The text that the finding points into, and the place of the finding itself.
    pub text: &'a [u8],
    pub place: Place,
    /// `None` for a position.
    game: Option<&'a Game<'a>>,
    pub help: Option<String>,
    severity: Severity,
    has_board: bool,
}

impl<'a> Diagnostic<'a> {
    pub fn new(game: &'a Game, finding: &'a Finding) -> Self {
        let (file, text) = (&game.origin.name, game.original().as_bytes());
        Self {
            game: (game.kind == Kind::Game).then_some(game),
            ..Self::at(game.place_of(finding), file, text, finding)
        }
    }

    /// A diagnostic for a text that is all there is of `file`.
    pub fn in_text(file: &'a str, text: &'a [u8], finding: &'a Finding) -> Self {
        Self::at(Place::START.after(text.get(..finding.span.start as usize).unwrap_or_default()), file, text, finding)
    }

    fn at(place: Place, file: &'a str, text: &'a [u8], finding: &'a Finding) -> Self {
        Self {
            finding,
            file,
            text,
            place,
            game: None,
            help: finding.help.clone(),
            severity: finding.code.severity(),
            has_board: true,
        }
    }

    pub fn without_board(self) -> Self {
        Self { has_board: false, ..self }
    }

    pub fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// A line that says what was done about the finding.
    pub fn remark(&self, verb: &str, text: &str) -> String {
        printable(&format!("{}: {verb}: {text}{}", self.location(), self.in_game())).into_owned() + "\n"
    }

    /// `b.pgn:9:1 (game 3, White – Black)`.
    pub fn whereabouts(&self) -> String {
        self.location() + &self.in_game()
    }

    fn location(&self) -> String {
        format!("{}:{}:{}", self.file, self.place.line, self.place.column)
    }

    /// ` (game 3, White – Black)`.
    fn in_game(&self) -> String {
        let Some(game) = self.game else { return String::new() };
        match [Key::White, Key::Black].map(|key| game.header().known(key)) {
            [None, None] => format!(" (game {})", game.place.game),
            names => {
                let [white, black] = names.each_ref().map(|name| shortened(name.as_deref().unwrap_or("?"), 40));
                format!(" (game {}, {white} – {black})", game.place.game)
            }
        }
    }

    fn message_with_help(&self) -> String {
        let help = self.help.as_ref().map(|help| format!("; help: {help}")).unwrap_or_default();
        format!("{}{help}{}", self.finding.message, self.in_game())
    }

    /// `file:line:col: …`, as editors expect.
    pub fn short(&self) -> String {
        let line = format!(
            "{}: {}[{}]: {}",
            self.location(),
            self.severity.name(),
            self.finding.code.name(),
            self.message_with_help()
        );
        printable(&line).into_owned() + "\n"
    }

    /// A workflow command of GitHub Actions.
    pub fn github(&self) -> String {
        let data = |text: &str| printable(text).replace('%', "%25");
        let (file, Place { line, column, .. }) =
            (data(self.file.trim_start_matches("./")).replace(':', "%3A").replace(',', "%2C"), self.place);
        format!(
            "::{} file={file},line={line},col={column},title={}::{}\n",
            self.severity.name(),
            self.finding.code.name(),
            data(&self.message_with_help())
        )
    }

    pub fn human(&self, color: bool) -> String {
        let (finding, (source, marked)) = (self.finding, self.excerpt());
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let title = level.clone().primary_title(printable(&finding.message)).id(finding.code.name());
        let origin = Origin::path(printable(&(self.location() + &self.in_game())).into_owned());
        let snippet = Snippet::source(source)
            .line_start(self.place.line as usize)
            .fold(false)
            .annotation(AnnotationKind::Primary.span(marked));
        // In one report with the origin, the snippet would be introduced as another file's.
        let heading = Group::with_title(title).element(origin);
        let mut group = Group::with_level(level).element(snippet);
        if let Some(position) = finding.position.as_ref().filter(|_| self.has_board) {
            group = group
                .element(Level::NOTE.no_name().message(marked_board(position, finding.marks, color)))
                .element(Padding);
        }
        if !finding.article.is_empty() {
            let part = if finding.article.starts_with('C') { "Appendix" } else { "Article" };
            group = group.element(Level::NOTE.message(format!("FIDE Laws of Chess, {part} {}", finding.article)));
        }
        let group = group.elements(self.help.iter().map(|help| Level::HELP.message(printable(help))));
        let renderer = if color { Renderer::styled() } else { Renderer::plain() };
        let renderer = renderer.term_width(200);
        format!("{}\n{}\n\n", renderer.render(&[heading]), renderer.render(&[group]))
    }

    /// The part of the source line around the finding, and the finding's bytes in it.
    fn excerpt(&self) -> (String, Range<usize>) {
        let span =
            Some(self.finding.span.range()).filter(|span| span.end <= self.text.len()).unwrap_or(0..self.text.len());
        let width = if self.game.is_some() { EXCERPT } else { 2 * EXCERPT };
        let line_end = |byte: &u8| b"\r\n".contains(byte);
        let near = |range: Range<usize>| &self.text[range.start..range.end.min(self.text.len())];
        let shown = |bytes: Option<&[u8]>| printable(&String::from_utf8_lossy(bytes.unwrap_or_default())).into_owned();
        let marked =
            shortened(&shown(near(span.start..span.end.min(span.start + 5 * width)).split(line_end).next()), width)
                .into_owned();
        let before = shown(near(span.start.saturating_sub(5 * width)..span.start).rsplit(line_end).next());
        let after = if near(span.clone()).iter().any(line_end) {
            String::new()
        } else {
            shown(near(span.end..span.end + 5 * width).split(line_end).next())
        };
        let room = width.saturating_sub(marked.chars().count());
        let kept =
            before.chars().count().min(room - after.chars().count().min(room / 3)).max(before.chars().count().min(8));
        let before = match before.char_indices().nth(before.chars().count() - kept) {
            Some((start @ 1.., _)) => format!("…{}", &before[start..]),
            _ => before,
        };
        let after = shortened(after.trim_end(), room.saturating_sub(kept).max(4)).into_owned();
        (format!("{before}{marked}{after}"), before.len()..before.len() + marked.len())
    }
}
