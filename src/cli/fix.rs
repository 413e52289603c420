//! `arbiter fix`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use rayon::prelude::*;

use super::common::to_stderr;
use super::reading::{Reading, language};
use super::run::Run;
use super::select::Select;
use super::{Common, HELP, Status, format};
use crate::commands::Headings;
use crate::commands::diff::Diff;
use crate::commands::fix::{Counts, Fix, Gather, Part, Scoresheet};
use crate::commands::log::Log;
use crate::game::Layout;
use crate::input::Input;
use crate::notation::{Language, Notation};
use crate::output::{Output, Transaction};
use crate::repair::Daring;
use crate::text::counted;

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter fix games.pgn -o clean.pgn --rejects broken.pgn
  arbiter fix --copies white.pgn black.pgn --guess -o round.pgn
  arbiter fix --in-place archive/")]
pub(super) struct Args {
    /// Also make the likeliest repair where others fit too
    #[arg(long)]
    guess: bool,
    /// The two inputs are both players' records of the same games, in the same order: write one game for each pair
    #[arg(long, conflicts_with_all = ["in_place", "diff"])]
    copies: bool,
    /// Write this language's piece letters
    #[arg(long, value_name = "LANGUAGE", value_parser = language)]
    to_language: Option<&'static Language>,
    /// Put games that cannot be mended into this file [default: pass them through]
    #[arg(long, value_name = "FILE")]
    rejects: Option<PathBuf>,
    /// List each change with the old and the new value, as CSV, TSV or JSONL
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Show what would change, and write no games
    #[arg(long, conflicts_with_all = ["in_place", "rejects"])]
    diff: bool,
    /// Replace each input file, atomically
    #[arg(long, conflicts_with = "output")]
    in_place: bool,
    /// Write to this file, compressed if its name ends in .zst, .gz, .bz2 or .xz
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

pub(super) fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let mut run = args.reading.run(args.select.selector()?, common)?;
    for path in [&args.output, &args.rejects] {
        format::refuse_other(path.as_deref(), &format::COPIED)?;
    }
    let mut files = run.transaction();
    let (shape, log) = format::side_table(args.log.as_deref(), Log::columns(), &mut files)?.unzip();
    let job = Fix {
        daring: if args.guess { Daring::Guess } else { Daring::Certain },
        layout: Layout { notation: Notation::San(args.to_language.unwrap_or(Language::ENGLISH)), ..Layout::STANDARD },
        rejects: args.rejects.is_some(),
        diff: args.diff,
        is_whole: run.selector.is_empty(),
        log: shape.map(Log),
    };
    // After a run in place the file of rejects has the only copy of its games, so the next run adds to it.
    let open_rejects = |path: &Path| if args.in_place { files.open_to_append(path) } else { files.open(Some(path)) };
    let rejects = args.rejects.as_deref().map(open_rejects).transpose()?;
    let mut mender = Mender {
        job,
        log,
        rejects,
        rejects_headings: Headings::default(),
        counts: Counts::default(),
        quiet: common.quiet,
    };
    let out = if args.in_place {
        mender.in_place(&mut run, &mut files)?;
        None
    } else {
        let mut out = files.open(args.output.as_deref())?;
        if args.copies {
            mender.reconcile(&mut run, &mut out)?;
        } else {
            mender.write(&mut run, &mut out)?;
        }
        Some(out)
    };
    if let Some(rejects) = mender.rejects {
        // The rejects are safe before any file that held them is replaced.
        files.stage_first(rejects)?;
    }
    let status = run.commit(files, mender.log.into_iter().chain(out))?;
    common.note(&mender.counts.text());
    Ok(status.max(Status::invalid_if(mender.counts.left + mender.counts.doubtful > 0)))
}

struct Mender {
    job: Fix,
    log: Option<Output>,
    rejects: Option<Output>,
    rejects_headings: Headings,
    counts: Counts,
    quiet: bool,
}

impl Mender {
    fn write(&mut self, run: &mut Run, out: &mut Output) -> io::Result<()> {
        let (mut diff, mut headings, mut losses) = (Diff::default(), Headings::default(), Vec::new());
        run.execute(&self.job, |part| {
            self.counts.add(part.counts);
            losses.extend(part.losses);
            to_stderr(if self.quiet { "" } else { &part.notes });
            self.log.iter_mut().try_for_each(|log| log.write_all(part.log.as_bytes()))?;
            if self.job.diff {
                return part.changes.into_iter().try_for_each(|change| diff.add(change, &mut out.copied()));
            }
            if let Some(rejects) = self.rejects.as_mut().filter(|_| !part.rejects.is_empty()) {
                write!(rejects.copied(), "{}{}", self.rejects_headings.lead(part.table.as_ref())?, part.rejects)?;
            }
            write!(out.copied(), "{}{}", headings.lead(part.table.as_ref())?, part.text)
        })?;
        diff.finish(&mut out.copied())?;
        run.fail(losses);
        Ok(())
    }

    /// Writes one game for the nth games of two inputs.
    fn reconcile(&mut self, run: &mut Run, out: &mut Output) -> anyhow::Result<()> {
        /// Pairs that are searched before their notes are shown.
        const AT_ONCE: usize = 64;
        let Ok(inputs) = <[Input; 2]>::try_from(std::mem::take(&mut run.inputs)) else {
            bail!("--copies takes two files")
        };
        let names = inputs.each_ref().map(|input| input.name().to_string());
        let mut copies = [Vec::new(), Vec::new()];
        for (input, sheets) in inputs.into_iter().zip(&mut copies) {
            run.inputs = vec![input];
            run.execute(&Gather, |part| {
                sheets.extend(part);
                Ok(())
            })?;
        }
        if run.failures > 0 {
            bail!("no game was written");
        }
        let counts = copies.each_ref().map(|sheets| sheets.iter().filter(|sheet| sheet.is_game()).count() as u64);
        if counts[0] != counts[1] {
            let [first, second] = &names;
            bail!(
                "{first} has {} and {second} has {}, so they cannot be paired; no game was written",
                counted(counts[0], "game"),
                counts[1]
            );
        }
        let [first, second] =
            copies.each_ref().map(|sheets| sheets.split_inclusive(Scoresheet::is_game).chain([&[][..]]));
        let pairs: Vec<[&[Scoresheet]; 2]> = first.zip(second).map(Into::into).collect();
        for pairs in pairs.chunks(AT_ONCE) {
            for part in pairs.par_iter().map(|&pair| self.job.reconcile(pair)).collect::<Vec<Part>>() {
                self.counts.add(part.counts);
                to_stderr(if self.quiet { "" } else { &part.notes });
                self.log.iter_mut().try_for_each(|log| log.write_all(part.log.as_bytes()))?;
                out.copied().write_all(part.text.as_bytes())?;
                self.rejects.iter_mut().try_for_each(|rejects| rejects.copied().write_all(part.rejects.as_bytes()))?;
            }
        }
        Ok(())
    }

    /// Writes each file's replacement. None is put in place unless every input was read to its end.
    fn in_place(&mut self, run: &mut Run, files: &mut Transaction) -> anyhow::Result<()> {
        if !run.selector.is_empty() {
            bail!("--in-place takes no selectors, since the games that they leave out would be lost");
        }

        for input in std::mem::take(&mut run.inputs) {
            let path = match &input {
                Input::File { optional: true, .. } => continue,
                Input::File { path, size: Some(_), .. } => path,
                Input::Unreadable { name, cause } => bail!("{name}: {cause}; no file was replaced"),
                _ => bail!("{} cannot be replaced in place; use -o", input.name()),
            };
            let Some((input, mut out)) = files.open_in_place(path)? else { continue };
            let before = self.counts;
            run.inputs = vec![input];
            self.write(run, &mut out)?;
            if self.counts.converted > 0 {
                bail!("{} is a table, which PGN must not replace; use -o. No file was replaced", path.display());
            }
            if self.counts.positions == before.positions && self.counts.games > before.games {
                files.stage(out)?;
            }
        }
        if run.failures > 0 {
            bail!("no file was replaced");
        }
        Ok(())
    }
}
