//! `publish`: each game as an article in one format. They are held until the contents are known.

use std::io;

use foldhash::HashSet;

use super::copy::loss;
use super::diagnostic::Diagnostic;
use super::run::Run;
use super::standings::{Bulletin, Ranking};
use super::{Report, Selection};
use crate::analysis::tournament::Place;
use crate::chess::game::{Game, Needs, Verdict};
use crate::query::select::Marks;
use crate::render::diagram::Phrase;
#[cfg(feature = "pdf")]
use crate::render::publish::pdf::Typesetter;
use crate::render::publish::{Article, Design, Heading, Publication, compose, html, latex, markdown};
use crate::run::output::{Output, Sink};
use crate::run::pipeline::{Job, Problem};
use crate::run::session::{Error, Note, Session};
use crate::sources::input::Input;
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
    /// By default, a bulletin has the name of its event, and any other collection is called "Games".
    pub title: Option<String>,
    /// With this, results and standings stand before the games.
    pub ranking: Option<Ranking>,
}

pub(crate) fn publish(
    session: &Session,
    selection: &Selection,
    options: &Options,
    sink: Sink,
) -> Result<Report, Error> {
    Run::start(session, selection, |mut run| {
        let mut files = run.transaction();
        let mut out = files.open(sink)?;
        let rounds = &selection.criteria.rounds;
        let bulletin =
            options.ranking.as_ref().map(|ranking| Bulletin { ranking, rounds, language: options.design.language });
        if bulletin.is_some() {
            run.inputs = run.inputs.into_iter().map(Input::rereadable).collect();
        }
        let mut publisher = Publisher { run, options, bulletin, invalid: 0 };
        publisher.write(&mut out)?;
        let report = publisher.run.commit(files, [out])?;
        if publisher.invalid > 0 {
            session.remark(&format!("printed {} as written from an error on", counted(publisher.invalid, "game")));
        }
        Ok(report.with_fault_if(publisher.invalid > 0))
    })
}

struct Publisher<'a> {
    run: Run<'a>,
    options: &'a Options,
    bulletin: Option<Bulletin<'a>>,
    invalid: u64,
}

impl Publisher<'_> {
    /// Gives at least one article, or else an error.
    fn gather<Tools: Default + Send, Body: Send + 'static>(
        &mut self,
        render: fn(&mut Tools, &Article, &Design) -> Body,
    ) -> Result<Publication<Body>, Error> {
        let session = self.run.session;
        let design = &self.options.design;
        let (mut articles, mut places, mut losses) = (Vec::new(), HashSet::default(), Vec::new());
        self.run.execute(&Publish { design, render }, |part| {
            session.note(Note::Findings(&part.errors));
            self.invalid += part.invalid;
            articles.extend(part.articles);
            places.extend(part.places);
            losses.extend(part.losses);
            Ok(())
        })?;
        self.run.fail(losses);
        if articles.is_empty() {
            return Err(Error::Input("there is no game to publish".into()));
        }
        let (tables, event) = match &self.bulletin {
            Some(bulletin) => bulletin.tables(&mut self.run, &places)?,
            None => (Vec::new(), None),
        };
        let of_collection = (articles.len() > 1).then(|| Phrase::Games.of(design.language).into());
        Ok(Publication { title: self.options.title.clone().or(event).or(of_collection), tables, articles })
    }

    fn write(&mut self, out: &mut Output) -> Result<(), Error> {
        let design = &self.options.design;
        match self.options.format {
            Format::Html => html::write(&self.gather(|(), it, design| html::article(it, design))?, design, out)?,
            Format::Latex => latex::write(&self.gather(|(), it, design| latex::article(it, design))?, design, out)?,
            Format::Markdown => {
                markdown::write(&self.gather(|(), it, design| markdown::article(it, design))?, design, out)?
            }
            #[cfg(feature = "pdf")]
            Format::Pdf => super::pdf::write(self.run.session, self.gather(Typesetter::article)?, design, out)?,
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
    /// Where their games stand in the inputs.
    pub places: Vec<Place>,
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
        let mut part =
            Part { articles: Vec::new(), places: Vec::new(), errors: String::new(), invalid: 0, losses: Vec::new() };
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
            part.places.push(Place { file: game.origin.name.as_str().into(), line: game.place.line });
        }
        Ok(part)
    }

    fn prints(part: &Part<Body>) -> bool {
        !part.errors.is_empty()
    }
}
