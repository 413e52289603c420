//! `arbiter stats`.

mod view;

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use self::view::{ReportFormat, View};
use super::reading::Reading;
use super::run::Run;
use super::select::Select;
use super::{Common, HELP, Status, format};
use crate::classify::Name;
use crate::commands::stats::Stats;
use crate::commands::stats::groups::GroupRows;
use crate::commands::stats::order::Order;
use crate::expression::items;
use crate::output::repeated;
use crate::stats::{Census, Grouping, Groups, Merge, Per, Plan, Tally};
use crate::text::listed;

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter stats games.pgn --by player --sort score --min-games 2
  arbiter stats games.pgn --per move --by piece --columns 'takes=share(capture)'
  arbiter stats month.pgn.zst -o report.html")]
pub(super) struct Args {
    /// Group by fields, such as player, opening, year, tag:NAME or line:N, and by expressions, as NAME=EXPRESSION
    #[arg(long, value_name = "LIST")]
    by: Vec<String>,
    /// What a row counts [default: game; player with --player, or where a side's field is named]
    #[arg(long)]
    per: Option<Per>,
    /// Figures of your own: sum, mean, min, max, median, percentile, distinct or share of any expression
    #[arg(long, value_name = "LIST")]
    columns: Vec<String>,
    /// One person's results, openings, form and errors
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Order the groups by any column, or by key [default: the count; key for years, months and ratings]
    #[arg(long, value_name = "COLUMN")]
    sort: Option<String>,
    /// Turn that order around
    #[arg(long)]
    reverse: bool,
    /// Show only the first N groups
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Show only groups with at least N games, or moves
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

impl Args {
    fn plan(&self) -> Plan {
        let usual: &[&str] = match (&self.profile, self.per) {
            _ if !self.by.is_empty() || !self.columns.is_empty() || self.per == Some(Per::Move) => &[],
            (Some(_), _) => &["color", "opening"],
            (None, Some(Per::Player)) => &["player"],
            (None, _) => &[],
        };
        let by = items(&self.by).into_iter().chain(usual.iter().map(ToString::to_string)).collect();
        let is_of_players = self.select.names_players() && !(self.by.is_empty() && self.columns.is_empty());
        let per = self.per.or(is_of_players.then_some(Per::Player));
        Plan { by, columns: items(&self.columns), per, profile: self.profile.clone() }
    }
}

pub(super) fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let grouping = Grouping::new(&args.plan()).map_err(anyhow::Error::msg)?;
    let mut run = args.reading.run(args.select.selector()?, common)?;
    if let Some(twice) = repeated(&GroupRows::new(&grouping, &Groups::default(), false).columns()) {
        bail!("there would be two columns named `{twice}`; name one otherwise, as in `other={twice}`");
    }
    let order = |grouping: &Grouping| Order::new(args.sort.as_deref(), grouping).map_err(anyhow::Error::msg);
    if !args.merge {
        order(&grouping)?;
    }
    let census = Census::new(grouping, args.include_invalid, run.selector.matching());
    let format = format::choose(args.format, args.output.as_deref(), &[])?.unwrap_or(ReportFormat::Human);
    let is_shown = args.save.is_none() || args.output.is_some() || args.format.is_some();
    let mut files = run.transaction();
    let out = is_shown.then(|| files.open(args.output.as_deref())).transpose()?;
    let saved = args.save.as_deref().map(|path| files.open(Some(path))).transpose()?;
    let mut tally = if args.merge { merge(&run, &args.reading.paths, &census)? } else { count(&mut run, census)? };
    let grouping = tally.grouping()?;
    grouping.check_range(&tally.groups).map_err(anyhow::Error::msg)?;
    if let Some(mut saved) = saved {
        tally.save(&mut saved)?;
        files.stage(saved)?;
    }
    if let Some(out) = out.filter(|_| run.failures == 0 || tally.totals.games > 0) {
        order(&grouping)?.apply(args.reverse, &grouping, &mut tally.groups);
        let subject = match (&grouping.plan.profile, &args.reading.paths[..]) {
            (Some(name), _) => Some(name.clone()),
            (None, [only]) if !args.merge => {
                only.file_name().map(|name| name.to_string_lossy().into()).filter(|name| name != "-")
            }
            _ => None,
        };
        let view = View {
            format,
            exact: args.exact,
            wants_table: !args.by.is_empty() || args.sort.is_some() || args.top.is_some() || args.min_games.is_some(),
            min_games: args.min_games.unwrap_or(0),
            top: args.top.unwrap_or(usize::MAX),
            title: subject.map_or("Chess statistics".into(), |subject| format!("Chess statistics: {subject}")),
        };
        files.stage(view.write(&mut tally, &grouping, out, common)?)?;
    }
    let status = run.commit(files, None)?;
    run.left_out(tally.totals.skipped);
    Ok(status)
}

fn count(run: &mut Run, census: Census) -> io::Result<Tally> {
    run.selector.subject = census.grouping.plan.profile.as_deref().map(Name::new);
    let (job, mut groups) = (Stats::new(census, run.selector.players()), Groups::default());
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

fn merge(run: &Run, paths: &[PathBuf], census: &Census) -> anyhow::Result<Tally> {
    if paths.is_empty() || !run.selector.is_empty() {
        bail!("--merge takes the files that --save wrote, and no selectors: those belong to the runs that save");
    }
    let load = |path: &Path| -> anyhow::Result<Tally> { Ok(Tally::load(crate::input::read_text(path)?.as_bytes())?) };
    let mut all = (census.grouping.plan != Plan::default() || census.include_invalid).then(|| census.tally());
    for path in &crate::input::with_wildcards_expanded(paths) {
        let name = || path.display().to_string();
        let part = load(path).with_context(name)?;
        match &mut all {
            Some(all) => all.merge(part).with_context(name)?,
            None => all = Some(part),
        }
    }
    Ok(all.unwrap_or_default())
}
