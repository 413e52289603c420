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
use crate::run::output::{Output, Sink};
use crate::run::session::{Error, Note, Session};
use crate::sources::input::read_text;
use crate::support::text::json;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Human,
    Short,
    Jsonl,
    Csv,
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
        let notes_totals = options.format == Format::Csv || sink.path().is_some();
        let mut out = files.open(sink)?;
        let mut totals = Totals { summary: Summary::default(), news: baseline.clone().map(News::new) };
        let job = Check {
            format: options.finding_format(&out),
            budget: Budget::new(options.searches),
            ignored: options.ignored.clone(),
            baseline,
        };
        if let FindingFormat::Csv(schema) = &job.format {
            out.write_all(schema.heading().as_bytes())?;
        }
        run.execute(&job, |part| {
            let text = totals.add(part);
            if options.format == Format::Csv {
                out.copied().write_all(text.as_bytes())
            } else {
                out.write_all(text.as_bytes())
            }
        })?;
        totals.write(options.format, run.failures, &mut out)?;
        let report = run.commit(files, [out])?;
        if notes_totals {
            session.note(Note::Findings(&totals.text(run.failures, session.terminal.colors_notes)));
        }
        Ok(report.with_fault_if(totals.has_fault(options.strict)))
    })
}

impl Options {
    fn finding_format(&self, out: &Output) -> FindingFormat {
        match self.format {
            Format::Human => FindingFormat::Human { color: out.is_colored() },
            Format::Short => FindingFormat::Short,
            Format::Github => FindingFormat::Github,
            Format::Jsonl => FindingFormat::Jsonl(super::cells::json_schema()),
            Format::Csv => FindingFormat::csv(self.exact),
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
    /// Counts a part, and gives the text of its findings that are to be shown.
    fn add(&mut self, Part { text, summary, findings }: Part) -> String {
        self.summary.absorb(summary);
        match &mut self.news {
            Some(news) => news.sift(&text, &findings),
            None => text,
        }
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
            Format::Csv => Ok(()),
            Format::Human | Format::Short | Format::Github => {
                out.write_all(self.text(failures, out.is_colored()).as_bytes())
            }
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
