//! `check`: every finding, and the totals.

mod summary;

use serde_json::{Map, Value, json};
pub(crate) use summary::Summary;

use crate::notation::fen;
use crate::output::diagnostic::Diagnostic;
use crate::output::{Cell, Column, RowFormat, Rows, Shape, Type, json};
use crate::pgn::Key;
use crate::pipeline::{Job, Needs, Record};
use crate::repair::{self, Advice};
use crate::replay::{Code, Finding, Suggestion, Verdict};
use crate::text::shortened;

pub(crate) enum Format {
    Human { color: bool },
    Short,
    Github,
    Jsonl,
    Csv(Shape),
}

pub(crate) struct Check {
    pub format: Format,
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

impl Format {
    pub fn csv(exact: bool) -> Self {
        Self::Csv(Shape::new(COLUMNS.map(|(name, kind)| Column::new(name, kind)).into(), RowFormat::Csv, exact))
    }
}

impl Job for Check {
    type Part = (Rows, Summary);
    const WANTS_STRAYS: bool = true;

    fn needs(&self) -> Needs {
        Needs::default()
    }

    fn work(&self, records: &[Record]) -> Self::Part {
        let (mut rows, mut summary) = (Rows::default(), Summary::default());
        for record in records {
            summary.add(record);
            if !record.judged.findings.is_empty() {
                self.report(record, &mut rows, &mut summary);
            }
        }
        (rows, summary)
    }

    fn prints((rows, _): &Self::Part) -> bool {
        !rows.text.is_empty()
    }
}

impl Check {
    fn report(&self, record: &Record, rows: &mut Rows, summary: &mut Summary) {
        let advice =
            (self.suggest && record.judged.verdict == Verdict::Invalid).then(|| repair::advise(record)).flatten();
        let findings = record.judged.findings.iter().filter(|finding| !self.ignored.contains(&finding.code));
        for finding in findings {
            summary.count(finding.code);
            let advice = advice.as_ref().filter(|(error, _)| std::ptr::eq(*error, finding)).map(|(_, advice)| advice);
            let mut diagnostic = Diagnostic::new(record, finding);
            diagnostic.help = advice.map(Advice::help).or(diagnostic.help);
            let cells = || cells(record, &diagnostic, advice.and_then(Advice::suggestion));
            match &self.format {
                Format::Human { color } => rows.text += &diagnostic.human(*color),
                Format::Short => rows.text += &diagnostic.short(),
                Format::Github => rows.text += &diagnostic.github(),
                Format::Jsonl => rows.text += &json::line(&object(cells())),
                Format::Csv(shape) => cells().iter().for_each(|cell| shape.push(rows, cell)),
            }
        }
    }
}

/// In the order of [`COLUMNS`].
fn cells<'a>(
    record: &Record<'a>,
    diagnostic: &'a Diagnostic,
    suggestion: Option<&'a Suggestion>,
) -> [Cell<'a>; COLUMNS.len()] {
    let (Finding { code, span, message, article, ply, in_variation, position, .. }, header) =
        (diagnostic.finding, record.header());
    let name = |name: Option<std::borrow::Cow<str>>| Cell::text(name.map(|name| shortened(&name, 300).into_owned()));
    [
        Cell::Text(diagnostic.file.into()),
        Cell::integer((!record.is_stray).then_some(record.place.game)),
        Cell::integer(Some(diagnostic.place.line)),
        Cell::integer(Some(diagnostic.place.column)),
        Cell::Word(code.severity().name()),
        Cell::Word(code.name()),
        Cell::word(Some(*article).filter(|article| !article.is_empty())),
        Cell::Text(message.into()),
        Cell::integer(*ply),
        Cell::text(ply.map(|_| shortened(span.text(record.text), 40))),
        Cell::text(position.as_ref().map(fen::to_string)),
        Cell::Boolean(*in_variation),
        name(header.get(Key::White)),
        name(header.get(Key::Black)),
        name(record.address()),
        Cell::text(diagnostic.help.as_deref()),
        Cell::text(suggestion.map(|it| it.text.as_str())),
        Cell::integer(suggestion.map(|it| it.ply)),
        suggestion.map_or(Cell::Null, |it| Cell::Boolean(it.certain)),
    ]
}

/// A finding's fields that have a value.
fn object(cells: [Cell; COLUMNS.len()]) -> Value {
    let fields = COLUMNS
        .iter()
        .zip(cells)
        .filter(|(_, cell)| *cell != Cell::Null)
        .map(|((name, _), cell)| (name.to_string(), cell.json()));
    [("type".into(), json!("finding"))].into_iter().chain(fields).collect::<Map<_, _>>().into()
}
