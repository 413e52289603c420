//! `arbiter filter`.

mod edits;
mod sink;

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use sink::{Names, Sink};

use super::reading::Reading;
use super::run::Run;
use super::select::Select;
use super::{Common, HELP, Status, format};
use crate::curate::Merged;
use crate::fields::{Field, Scope};
use crate::jobs::Headings;
use crate::jobs::filter::{Count, Filter, GameFormat, Part};
use crate::output::Split;
use crate::text::counted;

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter filter month.pgn.zst --min-elo 2200 -o strong.pgn.zst
  arbiter filter games.pgn --moves '1. e4 e5' --strip comments,variations
  arbiter filter archive/ --unique --split-by Event -o events/")]
pub(super) struct Args {
    /// Only count the selected games
    #[arg(short, long, conflicts_with_all = ["split_by", "split_every", "duplicates"])]
    count: bool,
    /// The format [default: by the extension of -o, or as the input]
    #[arg(long)]
    format: Option<GameFormat>,
    /// Write to this file, compressed if its name ends in .zst, .gz, .bz2 or .xz. For a split: a folder, or a name with
    /// {} in it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a file for each value of this tag or field
    #[arg(long, value_name = "FIELD", conflicts_with_all = ["split_every", "merge"])]
    split_by: Option<String>,
    /// Write a file for every N games
    #[arg(long, value_name = "N", conflicts_with = "merge")]
    split_every: Option<NonZeroU64>,
    /// Put the games that --unique drops into this file
    #[arg(long, value_name = "FILE", requires = "unique", conflicts_with = "invert")]
    duplicates: Option<PathBuf>,
    #[command(flatten)]
    edits: edits::Editing,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

pub(super) fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let mut run = args.reading.run(args.select.selector()?, common)?;
    if args.count {
        return count(run, &Count(args.edits.filter(None)?.edits), args.output.as_deref());
    }
    let named = format::choose(args.format, args.output.as_deref(), &["csv", "tsv"])?;
    format::refuse_other(args.duplicates.as_deref(), &format::COPIED)?;
    let format = named.unwrap_or(GameFormat::Pgn);
    let splits = args.split_by.is_some() || args.split_every.is_some();
    let job = Filter {
        format: named,
        split_by: args.split_by.map(|name| Field::tag_or_named(&name, Scope::Game)),
        ..args.edits.filter(run.selector.matching())?
    };
    let mut files = run.transaction();
    let mut duplicates = args.duplicates.as_deref().map(|path| files.open(Some(path))).transpose()?;
    let mut sink = if splits {
        let names = Names::new(args.output.as_deref(), format.extension());
        Sink::Many { files: Split::new(&mut files), names, every: args.split_every, headings: HashMap::default() }
    } else {
        Sink::One { out: files.open(args.output.as_deref())?, headings: Headings::default() }
    };
    run.selector.keep_duplicates = duplicates.is_some();
    let (mut merged, mut losses, mut written, mut dropped, mut unedited) = (Merged::default(), Vec::new(), 0, 0, 0);
    let mut duplicates_headings = Headings::default();
    run.execute(&job, |mut part| {
        sink.write(&part, written)?;
        written += part.games.len() as u64;
        dropped += part.dropped;
        unedited += part.unedited;
        losses.append(&mut part.losses);
        if !part.to_merge.iter().all(|game| merged.add(game)) {
            return Err(io::Error::other(
                "the merged game would be over the limits of one game; try --cut or --strip comments",
            ));
        }
        duplicates.as_mut().map_or(Ok(()), |out| {
            write!(out.copied(), "{}{}", duplicates_headings.lead(part.duplicates_table.as_ref())?, part.duplicates)
        })
    })?;
    run.fail(losses);
    let mut done = format!("selected {}", counted(written, "game"));
    for mut game in merged.into_games() {
        let mut part = Part::default();
        game.standardise();
        job.edits.set_tags(&mut game);
        job.render(&game, &mut String::new(), &mut part.text)?;
        sink.write(&part, written)?;
    }
    if let Sink::Many { files, .. } = &sink {
        done += &format!(" into {}", counted(files.count(), "file"));
    }
    if duplicates.is_some() {
        done += &format!(", and set aside {}", counted(dropped, "duplicate"));
    }
    let out = sink.finish()?;
    let status = run.commit(files, duplicates.into_iter().chain(out))?;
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

fn count(mut run: Run, job: &Count, path: Option<&Path>) -> anyhow::Result<Status> {
    let mut files = run.transaction();
    let (mut out, mut total) = (files.open(path)?, 0);
    run.execute(job, |games| {
        total += games;
        Ok(())
    })?;
    writeln!(out, "{total}")?;
    Ok(run.commit(files, [out])?)
}
