//! `publish`: each game as an article in one format. They are held until the contents are known.

use std::io;

use super::copy::loss;
use super::diagnostic::Diagnostic;
use super::run::Run;
use super::{Report, Selection};
use crate::chess::game::{Game, Needs, Verdict};
use crate::query::select::Marks;
#[cfg(feature = "pdf")]
use crate::render::publish::pdf;
use crate::render::publish::{Article, Design, Heading, compose, html, latex, markdown};
use crate::run::output::{Output, Sink};
use crate::run::pipeline::{Job, Problem};
use crate::run::session::{Error, Note, Session};
use crate::support::text::counted;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    #[cfg(feature = "pdf")]
    Pdf,
    Html,
    Latex,
    Markdown,
}

pub(crate) struct Options {
    pub format: Format,
    pub design: Design,
}

pub(crate) fn publish(
    session: &Session,
    selection: &Selection,
    options: &Options,
    sink: Sink,
) -> Result<Report, Error> {
    Run::start(session, selection, |run| {
        let mut files = run.transaction();
        let mut out = files.open(sink)?;
        let mut publication = Publication { run, design: &options.design, invalid: 0 };
        publication.write(options.format, &mut out)?;
        let report = publication.run.commit(files, [out])?;
        if publication.invalid > 0 {
            session.remark(&format!("printed {} as written from an error on", counted(publication.invalid, "game")));
        }
        Ok(report.with_fault_if(publication.invalid > 0))
    })
}

struct Publication<'a> {
    run: Run<'a>,
    design: &'a Design,
    invalid: u64,
}

impl Publication<'_> {
    /// Gives at least one article, or else an error.
    fn articles<Tools: Default + Send, Body: Send + 'static>(
        &mut self,
        render: fn(&mut Tools, &Article, &Design) -> Body,
    ) -> Result<Vec<(Heading, Body)>, Error> {
        let (mut articles, mut losses, session) = (Vec::new(), Vec::new(), self.run.session);
        self.run.execute(&Publish { design: self.design, render }, |part| {
            session.note(Note::Findings(&part.errors));
            self.invalid += part.invalid;
            articles.extend(part.articles);
            losses.extend(part.losses);
            Ok(())
        })?;
        self.run.fail(losses);
        if articles.is_empty() { Err(Error::Input("there is no game to publish".into())) } else { Ok(articles) }
    }

    fn write(&mut self, format: Format, out: &mut Output) -> Result<(), Error> {
        let design = self.design;
        match format {
            Format::Html => {
                html::write(&self.articles(|(), article, design| html::article(article, design))?, design, out)?
            }
            Format::Latex => {
                latex::write(&self.articles(|(), article, design| latex::article(article, design))?, design, out)?
            }
            Format::Markdown => {
                markdown::write(&self.articles(|(), article, design| markdown::article(article, design))?, design, out)?
            }
            #[cfg(feature = "pdf")]
            Format::Pdf if out.is_terminal => return Err(Error::Usage("PDF is not text: name a file with -o".into())),
            #[cfg(feature = "pdf")]
            Format::Pdf => {
                if let Some(letter) = pdf::write(self.articles(pdf::Typesetter::article)?, design, out)? {
                    let advice = "HTML uses the viewer's fonts";
                    self.run.session.warn(&format!("the bundled fonts lack `{letter}`, and show a box; {advice}"));
                }
            }
        }
        Ok(())
    }
}

/// `render` turns an article into its `Body`, with the `Tools` that each worker keeps.
struct Publish<'a, Tools, Body> {
    pub design: &'a Design,
    pub render: fn(&mut Tools, &Article, &Design) -> Body,
}

struct Part<Body> {
    pub articles: Vec<(Heading, Body)>,
    /// The messages for standard error.
    pub errors: String,
    pub invalid: u64,
    pub losses: Vec<Problem>,
}

impl<Tools: Default + Send, Body: Send + 'static> Job for Publish<'_, Tools, Body> {
    type State = Tools;
    type Part = Part<Body>;

    fn needs(&self) -> Needs {
        Needs::MOVETEXT
    }

    /// Each game is heavy: its diagrams are drawn, and on paper its lines are set.
    fn is_heavy(&self, _: &Game) -> bool {
        true
    }

    fn work(&self, tools: &mut Tools, games: &mut [Game], _: Marks) -> io::Result<Part<Body>> {
        let mut part = Part { articles: Vec::new(), errors: String::new(), invalid: 0, losses: Vec::new() };
        for game in games {
            if let Some(loss) = loss(game) {
                part.losses.push(loss);
                continue;
            }
            part.errors.extend(
                game.findings
                    .iter()
                    .filter(|finding| finding.is_error())
                    .map(|error| Diagnostic::new(game, error).short()),
            );
            part.invalid += u64::from(game.verdict == Verdict::Invalid);
            let article = compose(game, self.design);
            let body = (self.render)(tools, &article, self.design);
            part.articles.push((article.heading, body));
        }
        Ok(part)
    }

    fn prints(part: &Part<Body>) -> bool {
        !part.errors.is_empty()
    }
}
