//! `arbiter filter`.

mod edits;
mod records;
mod renames;
mod sink;

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::bail;
use foldhash::HashMap;
use records::Records;
use sink::{Names, Sink};

use super::reading::Reading;
use super::run::Run;
use super::select::Select;
use super::{Common, HELP, Status, format};
use crate::commands::Headings;
use crate::commands::filter::{Count, Filter, GameFormat, Held, Lines, Originals, Part};
use crate::curate::{Merged, Order};
use crate::expression::items;
use crate::fields::{Field, Scope};
use crate::output::{Split, Transaction};
use crate::query::{Fates, Keep, Window};
use crate::text::counted;

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter filter month.pgn.zst --min-elo 2200 -o strong.pgn.zst
  arbiter filter games.pgn --moves '1. e4 e5' --strip comments,variations
  arbiter filter archive/ --unique=similar --keep best --sort date,event,round -o year.pgn")]
pub(super) struct Args {
    /// Only count the selected games
    #[arg(short, long, conflicts_with_all = ["split_by", "split_every", "duplicates", "log"])]
    count: bool,
    /// The format [default: by the extension of -o, or as the input]
    #[arg(long)]
    format: Option<GameFormat>,
    /// Write to this file, compressed if its name ends in .zst, .gz, .bz2 or .xz. For a split: a folder, or a name with
    /// {} in it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Sort by these fields, tags or expressions, downwards after a -; --skip and --limit count in this order
    #[arg(long, value_name = "KEYS", allow_hyphen_values = true, conflicts_with = "merge")]
    sort: Vec<String>,
    /// Write a file for each value of this tag or field
    #[arg(long, value_name = "FIELD", conflicts_with_all = ["split_every", "merge"])]
    split_by: Option<String>,
    /// Write a file for every N games
    #[arg(long, value_name = "N", conflicts_with = "merge")]
    split_every: Option<NonZeroU64>,
    /// Which copy --unique keeps [default: first]
    #[arg(long, value_name = "COPY", requires = "unique", conflicts_with_all = ["invert", "merge"])]
    keep: Option<Keep>,
    #[command(flatten)]
    records: records::Paths,
    #[command(flatten)]
    edits: edits::Editing,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

pub(super) fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let inverts = args.select.inverts();
    let mut run = args.reading.run(args.select.selector()?, common)?;
    let order = Order::new(&items(&args.sort)).map_err(|mistake| anyhow::anyhow!("--sort: {mistake}"))?;
    let (keep, sorts) = (args.keep.unwrap_or_default(), !order.is_empty() && !args.count);
    // A limit stops the reading, and a merge takes a stump in without harm.
    let may_wait = keep == Keep::Best || !args.edits.merge && (sorts || !run.selector.has_window());
    let mut waits = false;
    if let Some(policy) = run.selector.duplicates() {
        policy.keep = keep;
        policy.is_traced = args.records.duplicates_table.is_some();
        waits = may_wait && policy.weighs_copies();
        policy.waits = waits;
    }
    let holds = waits || sorts;
    let window = if holds { run.selector.take_window() } else { Window::default() };
    if inverts && window != Window::default() {
        bail!("--invert cannot be used with --sort and --skip or --limit");
    }
    let mut files = run.transaction();
    if let Some(path) = &args.edits.rename {
        files.protect(path);
    }
    let (mut records, log) = args.records.open(keep, &mut files)?;
    if args.count {
        let job = Count(args.edits.filter(None)?.edits);
        let selected = |passed: u64, fates: &Fates| match (waits, inverts) {
            (false, _) => passed,
            (true, false) => window.count(fates.kept()),
            (true, true) => passed - fates.kept(),
        };
        return count(run, &job, selected, files, records, args.output.as_deref());
    }
    let named = format::choose(args.format, args.output.as_deref(), &["csv", "tsv"])?;
    let format = named.unwrap_or(GameFormat::Pgn);
    let splits = args.split_by.is_some() || args.split_every.is_some();
    let completes = keep == Keep::Best;
    run.selector.keep_duplicates = completes || args.records.duplicates.is_some();
    let mut job = Filter {
        format: named,
        split_by: args.split_by.map(|name| Field::tag_or_named(&name, Scope::Game)),
        order,
        log,
        keeps_originals: waits && args.records.duplicates.is_some(),
        completes,
        ..args.edits.filter(run.selector.matching())?
    };
    let is_whole = run.selector.is_empty() && !holds && !splits && job.lines == Lines::AsTheyAre;
    job.keeps_asides = is_whole && format == GameFormat::Pgn && !job.edits.strip.comments;
    let mut sink = if splits {
        let names = Names::new(args.output.as_deref(), format.extension());
        Sink::Many { files: Split::new(&mut files), names, every: args.split_every, headings: HashMap::default() }
    } else {
        Sink::One { out: files.open(args.output.as_deref())?, headings: Headings::default() }
    };
    let mut held = holds.then(|| Held::new(sink.path()));
    let mut originals = Originals::new(sink.path(), run.settings.options);
    let (mut merged, mut losses, mut written, mut unedited) = (Merged::default(), Vec::new(), 0, 0);
    let mut pass_on = |part: &Part| {
        sink.write(part, written)?;
        written += part.games.len() as u64;
        records.write(part)
    };
    run.execute(&job, |mut part| {
        unedited += part.unedited;
        losses.append(&mut part.losses);
        if !part.to_merge.iter().all(|game| merged.add(game)) {
            return Err(io::Error::other(
                "the merged game would be over the limits of one game; try --cut or --strip comments",
            ));
        }
        originals.take(&mut part)?;
        held.iter_mut().try_for_each(|held| held.take(&mut part))?;
        pass_on(&part)
    })?;
    run.fail(losses);
    let fates = run.selector.take_fates();
    let mut completed = 0;
    if let Some(mut held) = held {
        completed = originals.revise(&fates, &job, |part| held.replace(part))?;
        let is_selected = |serial| fates.is_kept(serial) != inverts;
        held.release(waits.then_some(&is_selected), window, &mut pass_on)?;
    }
    for mut game in merged.into_games() {
        let mut part = Part::default();
        game.standardise();
        job.edits.set_tags(&mut game);
        job.render(&game, &mut String::new(), &mut part.text)?;
        pass_on(&part)?;
    }
    let mut done = format!("selected {}", counted(written, "game"));
    if let Sink::Many { files, .. } = &sink {
        done += &format!(" into {}", counted(files.count(), "file"));
    }
    done += &records.remark(&fates);
    if completed > 0 {
        done += &format!("; {} got tags from a copy", counted(completed, "game"));
    }
    let out = sink.finish()?;
    let status = run.commit(files, records.finish(&fates)?.into_iter().chain(out))?;
    if unedited > 0 {
        let fate = if format == GameFormat::Pgn { "copied unedited" } else { "left out" };
        common.note(&format!(
            "{} could not be read well enough, and were {fate}; `arbiter check` says why",
            counted(unedited, "game")
        ));
    }
    if args.output.is_some() || splits {
        common.note(&done);
    }
    Ok(status)
}

/// `selected` tells from the games that passed at first how many are left once all copies are known.
fn count(
    mut run: Run,
    job: &Count,
    selected: impl FnOnce(u64, &Fates) -> u64,
    mut files: Transaction,
    records: Records,
    path: Option<&Path>,
) -> anyhow::Result<Status> {
    let (mut out, mut total) = (files.open(path)?, 0);
    run.execute(job, |games| {
        total += games;
        Ok(())
    })?;
    let fates = run.selector.take_fates();
    writeln!(out, "{}", selected(total, &fates))?;
    Ok(run.commit(files, records.finish(&fates)?.into_iter().chain([out]))?)
}
