//! `publish`: each game as an article in one format. They are held until the contents are known.

use std::io;

use super::copy::loss;
use super::diagnostic::Diagnostic;
use crate::game::{Game, Needs, Verdict};
use crate::pipeline::{Job, Problem};
use crate::publish::{Article, Design, Heading, compose};

/// `render` turns an article into its `Body`, with the `Tools` that each worker keeps.
pub(crate) struct Publish<'a, Tools, Body> {
    pub design: &'a Design,
    pub render: fn(&mut Tools, &Article, &Design) -> Body,
}

pub(crate) struct Part<Body> {
    pub articles: Vec<(Heading, Body)>,
    /// For standard error.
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

    fn work(&self, tools: &mut Tools, games: &mut [Game]) -> io::Result<Part<Body>> {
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
