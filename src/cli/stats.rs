//! `arbiter stats`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::common::screen;
use super::reading::Reading;
use super::run::Run;
use super::select::{Select, one_of};
use super::{Common, HELP, Status, format};
use crate::classify::Name;
use crate::fields::Field;
use crate::jobs::stats::groups::GroupRows;
use crate::jobs::stats::{Stats, overview, report};
use crate::output::{Column, Output, RowFormat, Shape, repeated};
use crate::stats::{Grouping, Groups, Merge, Sort, Tally};
use crate::text::{json, listed};
use crate::value::Type;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ReportFormat {
    #[value(alias = "table")]
    Human,
    Json,
    Jsonl,
    Csv,
    Tsv,
    #[cfg(feature = "parquet")]
    Parquet,
    #[value(alias = "htm")]
    Html,
}

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter stats games.pgn
  arbiter stats games.pgn --by player --sort score --min-games 2
  arbiter stats month.pgn.zst -o report.html")]
pub(super) struct Args {
    /// Group by fields, such as player, color, opening, year, rating, tag:NAME or line:N; `arbiter fields` lists all
    #[arg(long, value_name = "KEYS", value_delimiter = ',')]
    by: Vec<String>,
    /// One person's results, by colour and opening unless --by says otherwise
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Order the groups by this [default: games; key for years, months and ratings]
    #[arg(long, value_name = "FIGURE", value_parser = one_of(Sort::ALL, |sort| sort.0))]
    sort: Option<Sort>,
    /// Show only the first N groups
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Show only groups with at least N games
    #[arg(long, value_name = "N")]
    min_games: Option<u64>,
    /// Count invalid games too, with their results and the moves before the error
    #[arg(long)]
    include_invalid: bool,
    /// Write the exact totals to this file, for --merge
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The inputs are files written by --save
    #[arg(long)]
    merge: bool,
    /// The format [default: by the extension of -o, or human]
    #[arg(long)]
    format: Option<ReportFormat>,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write CSV and TSV cells exactly, even those that a spreadsheet would run as formulas
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

/// How the tally is shown.
struct View {
    format: ReportFormat,
    exact: bool,
    min_games: u64,
    top: usize,
    title: String,
}

pub(super) fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let mut run = args.reading.run(args.select.selector()?, common)?;
    let keys =
        if args.by.is_empty() && args.profile.is_some() { vec!["color".into(), "opening".into()] } else { args.by };
    let grouping = Grouping::new(&keys, args.profile).map_err(anyhow::Error::msg).context("--by")?;
    if let Some(twice) = repeated(&GroupRows::new(&grouping, &Groups::default(), false).columns()) {
        bail!("--by would give two columns named `{twice}`");
    }
    let format = format::choose(args.format, args.output.as_deref(), &[])?.unwrap_or(ReportFormat::Human);
    let is_shown = args.save.is_none() || args.output.is_some() || args.format.is_some();
    let mut files = run.transaction();
    let out = is_shown.then(|| files.open(args.output.as_deref())).transpose()?;
    let saved = args.save.as_deref().map(|path| files.open(Some(path))).transpose()?;
    let mut tally = if args.merge {
        merge(&run, &args.reading.paths, &grouping, args.include_invalid)?
    } else {
        count(&mut run, grouping, args.include_invalid)?
    };
    if let Some(mut saved) = saved {
        tally.save(&mut saved)?;
        files.stage(saved)?;
    }
    if let Some(out) = out.filter(|_| run.failures == 0 || tally.totals.games > 0) {
        let grouping = tally.grouping()?;

        args.sort
            .unwrap_or(if grouping.keys.first().is_some_and(Field::is_scale) { Sort::KEY } else { Sort::GAMES })
            .apply(&mut tally.groups);
        let subject = match (&grouping.profile, &args.reading.paths[..]) {
            (Some(name), _) => Some(name.clone()),
            (None, [only]) if !args.merge => {
                only.file_name().map(|name| name.to_string_lossy().into()).filter(|name| name != "-")
            }
            _ => None,
        };
        let view = View {
            format,
            exact: args.exact,
            min_games: args.min_games.unwrap_or(0),
            top: args.top.unwrap_or(usize::MAX),
            title: subject.map_or("Chess statistics".into(), |subject| format!("Chess statistics: {subject}")),
        };
        files.stage(view.write(&mut tally, out, common)?)?;
    }
    let status = run.commit(files, None)?;
    run.left_out(tally.totals.skipped);
    Ok(status)
}

fn count(run: &mut Run, grouping: Grouping, include_invalid: bool) -> io::Result<Tally> {
    run.selector.subject = grouping.profile.as_deref().map(Name::new);
    let (job, mut groups) = (Stats::new(grouping, include_invalid), Groups::default());
    let workers = run.execute(&job, |part| {
        groups.absorb(part);
        Ok(())
    })?;
    let (tally, others) = job.finish(workers, groups);
    if !others.is_empty() {
        const NAMED: usize = 5;
        let more = (others.len() > NAMED).then(|| format!("{} more", others.len() - NAMED));
        let names = listed(others.iter().take(NAMED).map(|name| format!("`{name}`")).chain(more), "and");
        run.common
            .note(&format!("a profile is one player, so {names} stayed out of it; `--profile '=NAME'` picks one"));
    }
    Ok(tally)
}

fn merge(run: &Run, paths: &[PathBuf], grouping: &Grouping, include_invalid: bool) -> anyhow::Result<Tally> {
    if paths.is_empty() || !run.selector.is_empty() {
        bail!("--merge takes the files that --save wrote, and no selectors: those belong to the runs that save");
    }
    let load = |path: &Path| -> anyhow::Result<Tally> { Ok(Tally::load(crate::input::read_text(path)?.as_bytes())?) };
    let mut all = (!grouping.keys.is_empty() || include_invalid).then(|| Tally::new(grouping, include_invalid));
    for path in paths {
        let name = || path.display().to_string();
        let part = load(path).with_context(name)?;
        match &mut all {
            Some(all) => all.merge(part).with_context(name)?,
            None => all = Some(part),
        }
    }
    Ok(all.unwrap_or_default())
}

impl View {
    fn write(&self, tally: &mut Tally, mut out: Output, common: &Common) -> anyhow::Result<Output> {
        let grouping = tally.grouping()?;
        if grouping.profile.is_some() && self.format == ReportFormat::Human {
            let text = crate::jobs::stats::groups::profile(&grouping, &tally.groups, common.colors(&out));
            out.write_all(text.as_bytes())?;
        }
        tally.groups.retain(|_, group| group.games >= self.min_games);
        tally.groups.truncate(self.top);
        let groups =
            GroupRows::new(&grouping, &tally.groups, matches!(self.format, ReportFormat::Human | ReportFormat::Html));
        let row_format = match self.format {
            ReportFormat::Human => RowFormat::Table,
            ReportFormat::Csv => RowFormat::Csv,
            ReportFormat::Tsv => RowFormat::Tsv,
            #[cfg(feature = "parquet")]
            ReportFormat::Parquet => RowFormat::Parquet,
            ReportFormat::Jsonl | ReportFormat::Json | ReportFormat::Html => RowFormat::Jsonl,
        };
        let text = match (self.format, grouping.keys.is_empty()) {
            (ReportFormat::Html, _) => report::page(&self.title, &tally.totals, &groups, grouping.keys.len())?,
            (ReportFormat::Human, true) => {
                overview::screen(&tally.totals, screen(&out).unwrap_or((80, 0)), common.colors(&out))
            }
            (ReportFormat::Json, true) => {
                return Ok(json::write_indented(&tally.totals.json(), &mut out).map(|()| out)?);
            }
            (ReportFormat::Jsonl, true) => json::line(&tally.totals.json())?,
            (ReportFormat::Json, false) => {
                return Ok(groups.write_json(tally.totals.json(), &mut out).map(|()| out)?);
            }
            (_, true) => {
                let pairs = overview::flattened(tally.totals.json());
                let columns =
                    pairs.iter().map(|(name, cell)| Column::new(name, cell.kind().unwrap_or(Type::Float))).collect();
                let shape = Shape::new(columns, row_format, self.exact);
                let (mut table, mut row) = (format::table(&shape, out)?, shape.rows());
                for (_, cell) in &pairs {
                    shape.push(&mut row, cell);
                }
                return Ok(table.write(row).and_then(|()| table.finish())?);
            }
            (_, false) => {
                let shape = Shape::new(groups.columns(), row_format, self.exact);
                let mut table = format::table(&shape, out)?;
                return Ok(groups.write(&shape, &mut table).and_then(|()| table.finish())?);
            }
        };
        out.write_all(text.as_bytes())?;
        Ok(out)
    }
}
