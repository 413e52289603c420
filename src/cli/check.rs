//! `arbiter check`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::common::to_stderr;
use super::reading::Reading;
use super::select::Select;
use super::{Common, HELP, Status, explain, format};
use crate::commands::check::{Baseline, Budget, Check, News, Part, Report, Summary};
use crate::game::{Code, Severity};
use crate::text::json;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum FindingFormat {
    Human,
    Short,
    #[value(alias = "ndjson", alias = "json")]
    Jsonl,
    Csv,
    Github,
}

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter check games.pgn
  arbiter check --format short --strict archive/
  arbiter check month.pgn.zst -o findings.jsonl")]
pub(super) struct Args {
    /// The format [default: by the extension of -o, or human]
    #[arg(long)]
    format: Option<FindingFormat>,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Report and fail on only those findings that are not in this earlier output of --format jsonl
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Silence a kind of warning
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = warning)]
    ignore: Vec<Code>,
    /// Also check the standard's export format
    #[arg(long)]
    pedantic: bool,
    /// Do not search for the move that was probably played
    #[arg(long)]
    no_suggest: bool,
    /// Search for that move in every bad game, and not only in the first 500
    #[arg(long, conflicts_with = "no_suggest")]
    suggest_all: bool,
    /// Write CSV cells exactly, even those that a spreadsheet would run as formulas
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

fn warning(name: &str) -> Result<Code, String> {
    Some(explain::code(name)?)
        .filter(|code| code.severity() != Severity::Error)
        .ok_or_else(|| "this is an error, and only warnings can be ignored".into())
}

fn baseline(path: &Path) -> anyhow::Result<Baseline> {
    Baseline::read(&crate::input::read_text(path)?).map_err(anyhow::Error::msg)
}

pub(super) fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let mut run = args.reading.run(args.select.selector()?, common)?;
    run.settings.options.pedantic = args.pedantic;
    let mut files = run.transaction();
    let read = |path: &Path| {
        files.protect(path);
        baseline(path).with_context(|| path.display().to_string())
    };
    let baseline = args.baseline.as_deref().map(read).transpose()?;
    let mut out = files.open(args.output.as_deref())?;
    let (format, color) = (
        format::choose(args.format, args.output.as_deref(), &[])?.unwrap_or(FindingFormat::Human),
        common.colors(&out),
    );
    let spelling = match format {
        FindingFormat::Human => Report::Human { color },
        FindingFormat::Short => Report::Short,
        FindingFormat::Github => Report::Github,
        FindingFormat::Jsonl => Report::Jsonl,
        FindingFormat::Csv => Report::csv(args.exact),
    };
    if let Report::Csv(shape) = &spelling {
        out.write_all(shape.heading().text.as_bytes())?;
    }
    let (mut summary, mut news) = (Summary::default(), baseline.clone().map(News::new));
    let budget = match (args.no_suggest, args.suggest_all) {
        (true, _) => Budget::Nothing,
        (_, true) => Budget::Unlimited,
        _ => Budget::usual(),
    };
    let job = Check { format: spelling, budget, ignored: args.ignore, baseline };
    run.execute(&job, |Part { mut rows, summary: part, findings }| {
        summary.absorb(part);
        if let Some(news) = &mut news {
            rows.text = news.sift(&rows.text, &findings);
        }
        if format == FindingFormat::Csv {
            out.copied().write_all(rows.text.as_bytes())
        } else {
            out.write_all(rows.text.as_bytes())
        }
    })?;
    let totals = |color| summary.text(run.failures, color) + &news.as_ref().map(News::text).unwrap_or_default();
    let has_totals = summary.games() > 0 || run.failures == 0;
    match format {
        FindingFormat::Jsonl => {
            let mut record = summary.json(run.failures);
            if let Some(news) = &news {
                record["baseline"] = news.json();
            }
            json::write_line(&record, &mut out)?;
        }
        FindingFormat::Csv => {}
        _ if has_totals => out.write_all(totals(color).as_bytes())?,
        _ => {}
    }
    let status = run.commit(files, [out])?;
    if (format == FindingFormat::Csv || args.output.is_some()) && has_totals && !common.quiet {
        to_stderr(&totals(common.colors_messages()));
    }
    let (errors, warnings) = news.map_or((summary.invalid(), summary.warnings()), |news| (news.errors, news.warnings));
    Ok(status.max(Status::invalid_if(errors > 0 || args.strict && warnings > 0)))
}
