//! `check`: every finding, and the totals.

mod summary;

use std::io;

use serde::{Serialize, Serializer};
pub(crate) use summary::Summary;

use crate::game::{Code, Finding, Game, Needs, Verdict};
use crate::jobs::diagnostic::Diagnostic;
use crate::notation::fen;
use crate::output::{Column, RowFormat, Rows, Shape};
use crate::pgn::Key;
use crate::pipeline::Job;
use crate::repair::{self, Advice, Suggestion};
use crate::text::{json, shortened};
use crate::value::{Type, Value};

pub(crate) enum Report {
    Human { color: bool },
    Short,
    Github,
    Jsonl,
    Csv(Shape),
}

pub(crate) struct Check {
    pub format: Report,
    pub suggest: bool,
    pub ignored: Vec<Code>,
}

const COLUMNS: [(&str, Type); 19] = [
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
];

impl Report {
    pub fn csv(exact: bool) -> Self {
        Self::Csv(Shape::new(COLUMNS.map(|(name, kind)| Column::new(name, kind)).into(), RowFormat::Csv, exact))
    }
}

impl Job for Check {
    type State = ();
    type Part = (Rows, Summary);

    fn needs(&self) -> Needs {
        Needs::VERDICT | Needs::STRAYS
    }

    fn work(&self, (): &mut (), games: &mut [Game]) -> io::Result<Self::Part> {
        let (mut rows, mut summary) = (Rows::default(), Summary::default());
        for game in games {
            summary.add(game);
            if !game.findings.is_empty() {
                self.report(game, &mut rows, &mut summary)?;
            }
        }
        Ok((rows, summary))
    }

    fn prints((rows, _): &Self::Part) -> bool {
        !rows.text.is_empty()
    }
}

impl Check {
    fn report(&self, game: &Game, rows: &mut Rows, summary: &mut Summary) -> io::Result<()> {
        let advice = (self.suggest && game.verdict == Verdict::Invalid).then(|| repair::advise(game)).flatten();
        let findings = game.findings.iter().filter(|finding| !self.ignored.contains(&finding.code));
        for finding in findings {
            summary.count(finding.code);
            let advice = advice.as_ref().filter(|(error, _)| std::ptr::eq(*error, finding)).map(|(_, advice)| advice);
            let mut diagnostic = Diagnostic::new(game, finding);
            diagnostic.help = advice.map(Advice::help).or(diagnostic.help);
            let cells = || cells(game, &diagnostic, advice.and_then(Advice::suggestion));
            match &self.format {
                Report::Human { color } => rows.text += &diagnostic.human(*color),
                Report::Short => rows.text += &diagnostic.short(),
                Report::Github => rows.text += &diagnostic.github(),
                Report::Jsonl => rows.text += &json::line(&Object(cells()))?,
                Report::Csv(shape) => shape.push_all(rows, cells()),
            }
        }
        Ok(())
    }
}

/// In the order of [`COLUMNS`].
fn cells<'a>(
    game: &'a Game,
    diagnostic: &'a Diagnostic,
    suggestion: Option<&'a Suggestion>,
) -> [Value<'a>; COLUMNS.len()] {
    let (Finding { code, span, message, article, ply, in_variation, position, .. }, header) =
        (diagnostic.finding, game.header());
    let name = |name: Option<std::borrow::Cow<str>>| Value::text(name.map(|name| shortened(&name, 300).into_owned()));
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
        name(header.get(Key::White)),
        name(header.get(Key::Black)),
        name(game.address()),
        Value::text(diagnostic.help.as_deref()),
        Value::text(suggestion.map(|it| it.text.as_str())),
        Value::integer(suggestion.map(|it| it.ply)),
        suggestion.map_or(Value::Null, |it| Value::Boolean(it.certain)),
    ]
}

/// A finding's fields that have a value.
struct Object<'a>([Value<'a>; COLUMNS.len()]);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = COLUMNS.iter().map(|&(name, _)| name).zip(&self.0).filter(|(_, cell)| **cell != Value::Null);
        serializer.collect_map([("type", &Value::Word("finding"))].into_iter().chain(fields))
    }
}
