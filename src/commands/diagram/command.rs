//! A whole run of `diagram`.

use super::bind::Binding;
use super::deliver::{Delivery, Target};
use super::format::PictureFormat;
use super::pick::{Bottom, Moment, Pick};
use super::render::Renderer;
use crate::chess::notation::Language;
use crate::commands::run::Run;
use crate::commands::{Report, Selection};
use crate::query::fields::{Scope, Template};
use crate::query::select::Matches;
use crate::render::diagram::sheet::Sheet;
use crate::render::diagram::{Mark, Paper, Phrase, Style};
use crate::run::output::{Output, Sink, Split};
use crate::run::session::{Error, Note, Progress, Session};
use crate::support::text::counted;

pub(crate) struct Options {
    pub format: PictureFormat,
    pub style: Style,
    pub moment: Moment,
    /// Moves that are played first, from each game's last position.
    pub play: Option<String>,
    /// The side at the bottom. By default that is a study's `Orientation`, a puzzle's solver, or White.
    pub bottom: Option<Bottom>,
    pub marks: Vec<Mark>,
    /// The arrows and marks in a game's comments are drawn.
    pub annotated: bool,
    /// Text under each board, with fields in braces.
    pub caption: Option<String>,
    /// The language of captions, solutions and a worksheet's words.
    pub language: &'static Language,
    /// Impossible positions are refused.
    pub strict: bool,
    /// LaTeX is written as a whole document.
    pub standalone: bool,
    pub worksheet: Worksheet,
}

/// If any of these is given, even a single diagram makes a worksheet.
pub(crate) struct Worksheet {
    pub per_page: Option<usize>,
    pub title: Option<String>,
    pub paper: Option<Paper>,
}

/// A sink whose name has fields in braces stands for a file for each diagram.
pub(crate) fn diagram(
    session: &Session,
    selection: &Selection,
    options: &Options,
    sink: Sink,
) -> Result<Report, Error> {
    if options.style.clear_margin && options.format.is_animated() {
        return Err(Error::Usage("a GIF has no clear margin".into()));
    }
    Run::start(session, selection, |mut run| {
        let pick = options.pick(&run, &sink);
        if options.moment == Moment::Matches {
            run.selector.matches = Matches::Plies;
        }
        // Drawing takes longer than reading, so the progress counts diagrams.
        run.settings.reports_progress = false;
        let reports_progress = sink.path().is_some();
        let mut files = run.transaction();
        let target = match pick.path {
            Some(_) => Target::Files(Split::new(&mut files)),
            None => options.target(files.open(sink)?)?,
        };
        let mut delivery =
            Delivery::new(Renderer::new(options.format, options.style.clone(), options.standalone), target);
        let mut undrawn = 0;
        run.execute(&pick, |part| {
            let note = if part.undrawn == 0 { Note::Findings(&part.messages) } else { Note::Refusals(&part.messages) };
            session.listener().aside(&mut || session.note(note));
            undrawn += part.undrawn;
            for picked in part.picked {
                delivery.take(picked)?;
                if reports_progress {
                    session.listener().progress(Progress {
                        bytes: None,
                        all_bytes: None,
                        count: delivery.count,
                        noun: "diagrams",
                    });
                }
            }
            Ok(())
        })?;
        let (count, missing_letter) = (delivery.count, delivery.missing_letter);
        let out = delivery.finish()?;
        session.listener().end_progress();
        if let Some(letter) = missing_letter {
            session.warn(&format!(
                "the bundled font lacks `{letter}`, and shows a box; SVG and HTML use the viewer's fonts"
            ));
        }
        let report = run.commit(files, out)?;
        if count == 0 && undrawn == 0 && run.failures == 0 {
            let cause = if pick.moment == Moment::Marked {
                "no diagram mark was found"
            } else {
                "no game or position was selected"
            };
            session.remark(&format!("nothing was drawn: {cause}"));
        } else if count > 0 && pick.path.is_some() && run.failures == 0 {
            session.remark(&format!("wrote {}", counted(count, "file")));
        }
        Ok(report.with_fault_if(undrawn > 0))
    })
}

impl Options {
    fn pick(&self, run: &Run, sink: &Sink) -> Pick {
        let path = sink.path().map(|path| Template::new(&path.to_string_lossy(), Scope::Move));
        Pick {
            moment: self.moment.clone(),
            play: self.play.clone().map(|moves| (moves, run.settings.options)),
            animated: self.format.is_animated(),
            solved: self.format.has_pages(),
            bottom: self.bottom,
            marks: self.marks.clone(),
            annotated: self.annotated,
            caption: self.caption.as_deref().map(|text| Template::new(text, Scope::Move)),
            path: path.filter(Template::varies),
            language: self.language,
            strict: self.strict,
            color: run.session.terminal.colors_notes,
        }
    }

    fn target(&self, out: Output) -> Result<Target<'static>, Error> {
        if self.format.is_binary() {
            out.refuse_terminal("this format")?;
        }
        if !self.format.has_pages() {
            return Ok(Target::One(out));
        }
        let Worksheet { per_page, title, paper } = &self.worksheet;
        // How many marks or matches there are is not the user's choice, so even one makes a worksheet.
        let is_search = matches!(self.moment, Moment::Marked | Moment::Matches);
        let is_asked = is_search || per_page.is_some() || title.is_some() || paper.is_some();
        let title = title.clone().unwrap_or(Phrase::Exercises.of(self.language).into());
        let mut sheet = Sheet::new(title, per_page.unwrap_or(6), &self.style);
        sheet.paper = paper.unwrap_or(Paper::A4);
        sheet.language = self.language;
        Ok(Target::Sheet { out, binding: Binding::new(self.format, sheet), is_asked })
    }
}
