//! A whole run of `check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::baseline::Baseline;
use super::budget::{Budget, Searches};
use super::job::{Check, FindingFormat, Part};
use super::news::News;
use super::summary::Summary;
use crate::chess::game::Code;
use crate::commands::run::Run;
use crate::commands::{Report, Selection};
use crate::run::output::{Output, RowFormat, Sink, Table};
use crate::run::session::{Error, Note, Session};
use crate::sources::input::read_text;
use crate::support::text::json;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Human,
    Short,
    Jsonl,
    Csv,
    #[cfg(feature = "parquet")]
    Parquet,
    Github,
}

pub(crate) struct Options {
    pub format: Format,
    /// Cells of CSV are written as they are, even if a spreadsheet would run them.
    pub exact: bool,
    /// A warning is a fault too.
    pub strict: bool,
    /// The standard's export format is checked too.
    pub pedantic: bool,
    /// An earlier output in JSONL, whose findings are left out.
    pub baseline: Option<PathBuf>,
    pub ignored: Vec<Code>,
    pub searches: Searches,
}

pub(crate) fn check(session: &Session, selection: &Selection, options: &Options, sink: Sink) -> Result<Report, Error> {
    Run::start(session, selection, |mut run| {
        run.settings.options.pedantic = options.pedantic;
        let mut files = run.transaction();
        options.baseline.iter().for_each(|path| files.protect(path));
        let baseline = options.baseline.as_deref().map(read_baseline).transpose()?;
        let notes_totals = options.format.is_table() || sink.path().is_some();
        let out = files.open(sink)?;
        let mut totals = Totals { summary: Summary::default(), news: baseline.clone().map(News::new) };
        let job = Check {
            format: options.finding_format(&out),
            budget: Budget::new(options.searches),
            ignored: options.ignored.clone(),
            baseline,
        };
        let out = match options.format {
            #[cfg(feature = "parquet")]
            Format::Parquet => write_table(&mut run, &job, &mut totals, out)?,
            format => write_text(&mut run, &job, &mut totals, format, out)?,
        };
        let report = run.commit(files, [out])?;
        if notes_totals {
            session.note(Note::Findings(&totals.text(run.failures, session.terminal.colors_notes)));
        }
        Ok(report.with_fault_if(totals.has_fault(options.strict)))
    })
}

fn write_text(
    run: &mut Run,
    job: &Check,
    totals: &mut Totals,
    format: Format,
    mut out: Output,
) -> Result<Output, Error> {
    if let FindingFormat::Csv(schema) = &job.format {
        out.write_all(schema.heading().as_bytes())?;
    }
    run.execute(job, |part| {
        let text = totals.add(part).text;
        if format == Format::Csv { out.copied().write_all(text.as_bytes()) } else { out.write_all(text.as_bytes()) }
    })?;
    totals.write(format, run.failures, &mut out)?;
    Ok(out)
}

#[cfg(feature = "parquet")]
fn write_table(run: &mut Run, job: &Check, totals: &mut Totals, out: Output) -> Result<Output, Error> {
    let schema = super::cells::columns().schema(RowFormat::Parquet.into());
    let mut table = Table::new(&schema, out)?;
    run.execute(job, |part| totals.add(part).rows.into_iter().try_for_each(|row| table.push(row)))?;
    Ok(table.finish()?)
}

impl Format {
    /// Whether the output has only findings, and no room for the totals.
    fn is_table(self) -> bool {
        !matches!(self, Self::Human | Self::Short | Self::Jsonl | Self::Github)
    }
}

impl Options {
    fn finding_format(&self, out: &Output) -> FindingFormat {
        match self.format {
            Format::Human => FindingFormat::Human { color: out.is_colored() },
            Format::Short => FindingFormat::Short,
            Format::Github => FindingFormat::Github,
            Format::Jsonl => FindingFormat::Jsonl(super::cells::json_schema()),
            Format::Csv => FindingFormat::csv(self.exact),
            #[cfg(feature = "parquet")]
            Format::Parquet => FindingFormat::Cells,
        }
    }
}

fn read_baseline(path: &Path) -> Result<Baseline, Error> {
    let text = read_text(path).map_err(Error::in_file(path.display()))?;
    Baseline::read(&text).map_err(Error::in_file(path.display()))
}

struct Totals {
    summary: Summary,
    news: Option<News>,
}

impl Totals {
    /// Counts a part, and leaves in it only the findings that are to be shown.
    fn add(&mut self, mut part: Part) -> Part {
        self.summary.absorb(std::mem::take(&mut part.summary));
        let Some(news) = &mut self.news else { return part };
        let mut new = Part::default();
        let mut rows = part.rows.into_iter();
        for finding in &part.findings {
            let row = rows.next();
            let is_new = news.admit(finding);
            if is_new {
                new.text += &part.text[finding.text.clone()];
                new.rows.extend(row);
            }
        }
        new
    }

    /// The text is empty if inputs have failed before any game was read.
    fn text(&self, failures: usize, color: bool) -> String {
        if self.summary.games() == 0 && failures > 0 {
            return String::new();
        }
        self.summary.text(failures, color) + &self.news.as_ref().map(News::text).unwrap_or_default()
    }

    fn write(&self, format: Format, failures: usize, out: &mut Output) -> io::Result<()> {
        match format {
            Format::Jsonl => {
                let mut record = self.summary.json(failures);
                if let Some(news) = &self.news {
                    record["baseline"] = news.json();
                }
                json::write_line(&record, out)
            }
            _ if format.is_table() => Ok(()),
            _ => out.write_all(self.text(failures, out.is_colored()).as_bytes()),
        }
    }

    fn has_fault(&self, strict: bool) -> bool {
        let (errors, warnings) = match &self.news {
            Some(news) => (news.errors, news.warnings),
            None => (self.summary.invalid(), self.summary.warnings()),
        };
        errors > 0 || strict && warnings > 0
    }
}
