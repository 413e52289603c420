//! `check`: every finding, and the totals.

mod baseline;
mod news;
mod summary;

use std::borrow::Cow;
use std::cell::LazyCell;
use std::io;

pub(crate) use baseline::Baseline;
pub(crate) use news::News;
use news::Reported;
pub(crate) use summary::Summary;

use crate::game::{Code, Finding, Game, Needs, Verdict};
use crate::jobs::diagnostic::Diagnostic;
use crate::notation::fen;
use crate::output::{Column, RowFormat, Rows, Shape};
use crate::pgn::Key;
use crate::pipeline::Job;
use crate::repair::{self, Advice, Effort, Suggestion};
use crate::text::shortened;
use crate::value::{Type, Value};

pub(crate) enum Report {
    Human { color: bool },
    Short,
    Github,
    Jsonl(Shape),
    Csv(Shape),
}

pub(crate) struct Check {
    pub format: Report,
    pub suggest: bool,
    pub ignored: Vec<Code>,
    pub baseline: Option<Baseline>,
}

#[derive(Default)]
pub(crate) struct Part {
    pub rows: Rows,
    pub summary: Summary,
    /// Only where there is a baseline.
    pub findings: Vec<Reported>,
}

const COLUMNS: [(&str, Type); 20] = [
    ("file", Type::Text),
    ("game", Type::Integer),
    ("line", Type::Integer),
    ("column", Type::Integer),
    ("severity", Type::Text),
    ("code", Type::Text),
    ("article", Type::Text),
    ("message", Type::Text),
    ("ply", Type::Integer),
    ("move", Type::Text),
    ("fen", Type::Text),
    ("in_variation", Type::Boolean),
    ("white", Type::Text),
    ("black", Type::Text),
    ("site", Type::Text),
    ("help", Type::Text),
    ("suggestion", Type::Text),
    ("suggestion_ply", Type::Integer),
    ("suggestion_certain", Type::Boolean),
    ("id", Type::Text),
];

impl Report {
    pub fn jsonl() -> Self {
        let columns = [("type", Type::Text)].into_iter().chain(COLUMNS).map(|(name, kind)| Column::new(name, kind));
        Self::Jsonl(Shape::new(columns.collect(), RowFormat::Jsonl, true))
    }

    pub fn csv(exact: bool) -> Self {
        Self::Csv(Shape::new(COLUMNS.map(|(name, kind)| Column::new(name, kind)).into(), RowFormat::Csv, exact))
    }
}

impl Job for Check {
    /// Only scratch.
    type State = Vec<u8>;
    type Part = Part;

    fn needs(&self) -> Needs {
        Needs::VERDICT | Needs::STRAYS
    }

    fn work(&self, scratch: &mut Vec<u8>, games: &mut [Game]) -> io::Result<Part> {
        let mut part = Part::default();
        for game in games {
            part.summary.add(game);
            if !game.findings.is_empty() {
                self.report(game, &mut part, scratch);
            }
        }
        Ok(part)
    }

    fn prints(part: &Part) -> bool {
        !part.rows.text.is_empty()
    }
}

impl Check {
    fn report(&self, game: &Game, Part { rows, summary, findings: reported }: &mut Part, scratch: &mut Vec<u8>) {
        let is_known = |finding: &Finding| {
            self.baseline.as_ref().is_some_and(|known| known.has(baseline::id(game, finding, scratch)))
        };
        let seeks_advice = self.suggest && game.verdict == Verdict::Invalid && !game.findings.iter().all(is_known);
        let advice = seeks_advice.then(|| repair::advise(game, Effort::Brief)).flatten();
        let findings = game.findings.iter().filter(|finding| !self.ignored.contains(&finding.code));
        for finding in findings {
            summary.count(finding.code);
            let advice = advice.as_ref().filter(|(error, _)| std::ptr::eq(*error, finding)).map(|(_, advice)| advice);
            let mut diagnostic = Diagnostic::new(game, finding);
            diagnostic.help = advice.and_then(Advice::help).or(diagnostic.help);
            let suggestion = advice.and_then(Advice::suggestion);
            let id = LazyCell::new(|| baseline::id(game, finding, scratch));
            let spelt = LazyCell::new(|| baseline::spelt(*id));
            let cells = || cells(game, &diagnostic, suggestion.as_ref(), &spelt);
            let start = rows.text.len();
            match &self.format {
                Report::Human { color } => rows.text += &diagnostic.human(*color),
                Report::Short => rows.text += &diagnostic.short(),
                Report::Github => rows.text += &diagnostic.github(),
                Report::Jsonl(shape) => shape.push_known(rows, &Value::Word("finding"), &cells()),
                Report::Csv(shape) => shape.push_all(rows, cells()),
            }
            if self.baseline.is_some() {
                reported.push(Reported { id: *id, is_error: finding.is_error(), text: start..rows.text.len() });
            }
        }
    }
}

/// In the order of [`COLUMNS`].
fn cells<'a>(
    game: &'a Game,
    diagnostic: &'a Diagnostic,
    suggestion: Option<&'a Suggestion>,
    id: &'a str,
) -> [Value<'a>; COLUMNS.len()] {
    let (Finding { code, span, message, article, ply, in_variation, position, .. }, header) =
        (diagnostic.finding, game.header());
    const LONGEST_NAME: usize = 300;
    let [white, black] = header.find_each([Key::White, Key::Black]).map(|tag| tag.map(|tag| header.value(tag)));
    let name = |name: Option<Cow<'a, str>>| {
        Value::text(name.map(|name| {
            if name.len() > LONGEST_NAME { shortened(&name, LONGEST_NAME).into_owned().into() } else { name }
        }))
    };
    [
        Value::Text(diagnostic.file.into()),
        Value::integer(game.is_chess().then_some(game.place.game)),
        Value::integer(Some(diagnostic.place.line)),
        Value::integer(Some(diagnostic.place.column)),
        Value::Word(code.severity().name()),
        Value::Word(code.name()),
        Value::word(Some(*article).filter(|article| !article.is_empty())),
        Value::Text(message.into()),
        Value::integer(*ply),
        Value::text(ply.map(|_| shortened(span.text(&game.text), 40))),
        Value::text(position.as_ref().map(fen::to_string)),
        Value::Boolean(*in_variation),
        name(white),
        name(black),
        name(game.address()),
        Value::text(diagnostic.help.as_deref()),
        Value::text(suggestion.map(|it| it.text.as_str())),
        Value::integer(suggestion.map(|it| it.ply)),
        suggestion.map_or(Value::Null, |it| Value::Boolean(it.certain)),
        Value::Word(id),
    ]
}
