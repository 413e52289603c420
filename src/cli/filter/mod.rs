//! `arbiter filter`.

mod edits;

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::bail;
use foldhash::HashMap;

use super::reading::{Reading, Run};
use super::select::Select;
use super::{Common, HELP, Status, format};
use crate::curate::Merged;
use crate::fields::{Field, Scope};
use crate::jobs::Headings;
use crate::jobs::filter::{self, Count, Filter, Part, Written};
use crate::output::{Output, Split, safe_name};
use crate::text::counted;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Pgn,
    /// The tags and the whole move tree
    #[value(alias = "ndjson", alias = "json")]
    Jsonl,
    /// Every position of the main line
    Epd,
    /// The last position
    Fen,
}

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
    format: Option<Format>,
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
    let mut run = args.reading.run(args.select.selector(), common)?;
    if args.count {
        return count(run, &Count(args.edits.filter()?.edits), args.output.as_deref());
    }
    if args.duplicates.is_some() && args.duplicates == args.output {
        bail!("--duplicates and -o name the same file");
    }
    let named = args.format.or_else(|| format::by_extension(args.output.as_deref()));
    let (format, extension) = match named.unwrap_or(Format::Pgn) {
        Format::Pgn => (filter::Format::Pgn, "pgn"),
        Format::Jsonl => (filter::Format::Jsonl, "jsonl"),
        Format::Epd => (filter::Format::Epd, "epd"),
        Format::Fen => (filter::Format::Fen, "fen"),
    };
    let (paths, splits) = (run.paths(), args.split_by.is_some() || args.split_every.is_some());
    let job = Filter {
        format: named.map(|_| format),
        split_by: args.split_by.map(|name| Field::tag_or_named(&name, Scope::Game)),
        ..args.edits.filter()?
    };
    let mut sink = match splits {
        true => Sink::Many {
            files: Split::new(&paths),
            names: Names::new(args.output.as_deref(), extension),
            every: args.split_every,
            headings: HashMap::default(),
        },
        false => Sink::One { out: run.output(args.output.as_deref())?, headings: Headings::default() },
    };
    let mut duplicates = args.duplicates.as_deref().map(|path| run.output(Some(path))).transpose()?;
    run.selector.keep_duplicates = duplicates.is_some();
    let (mut merged, mut losses, mut written, mut dropped, mut unedited) = (Merged::default(), Vec::new(), 0, 0, 0);
    let mut duplicates_headings = Headings::default();
    run.execute(&job, |mut part| {
        sink.write(&part, written)?;
        written += part.games.len() as u64;
        dropped += part.dropped;
        unedited += part.unedited;
        losses.append(&mut part.losses);
        for game in &part.to_merge {
            merged.add(game);
        }
        duplicates.as_mut().map_or(Ok(()), |out| {
            write!(out.copied(), "{}{}", duplicates_headings.lead(part.duplicates_table.as_ref())?, part.duplicates)
        })
    })?;
    run.fail(losses);
    let mut done = format!("selected {}", counted(written, "game"));
    match sink {
        Sink::One { mut out, .. } => {
            for mut game in merged.into_games() {
                let mut text = Vec::new();
                game.standardise();
                job.edits.set_tags(&mut game);
                job.render(&game, &mut String::new(), &mut text)?;
                out.copied().write_all(&text)?;
            }
            run.commit(out)?;
        }
        Sink::Many { files, .. } => done += &format!(" into {}", counted(run.commit_all(files)?, "file")),
    }
    if let Some(out) = duplicates {
        run.commit(out)?;
        done += &format!(", and set aside {}", counted(dropped, "duplicate"));
    }
    if unedited > 0 {
        let fate = if format == filter::Format::Pgn { "copied unedited" } else { "left out" };
        common.note(&format!(
            "{} could not be read well enough, and were {fate}; `arbiter check` says why",
            counted(unedited, "game")
        ));
    }
    if args.output.is_some() || splits {
        common.note(&done);
    }
    Ok(run.status())
}

fn count(mut run: Run, job: &Count, path: Option<&Path>) -> anyhow::Result<Status> {
    let (mut out, mut total) = (run.output(path)?, 0);
    run.execute(job, |games| {
        total += games;
        Ok(())
    })?;
    writeln!(out, "{total}")?;
    run.commit(out)
}

enum Sink<'a> {
    One { out: Output, headings: Headings },
    Many { files: Split<'a>, names: Names, every: Option<NonZeroU64>, headings: HashMap<String, Headings> },
}

impl Sink<'_> {
    /// `before` games have been written.
    fn write(&mut self, part: &Part, before: u64) -> io::Result<()> {
        match self {
            Self::One { out, headings } => {
                out.copied().write_all(headings.lead(part.table.as_ref())?.as_bytes())?;
                out.copied().write_all(&part.text)
            }
            Self::Many { files, names, every, headings } => {
                let mut start = 0;
                for (Written { end, key }, number) in part.games.iter().zip(before..) {
                    let key = every.map_or_else(|| key.clone(), |every| format!("{:04}", number / every + 1));
                    if part.table.is_some() {
                        let lead = headings.entry(key.clone()).or_default().lead(part.table.as_ref())?;
                        files.append(&key, || names.path(&key), lead.as_bytes())?;
                    }
                    files.append(&key, || names.path(&key), &part.text[start..*end])?;
                    start = *end;
                }
                Ok(())
            }
        }
    }
}

/// What stands before and after the key in the names of a split's files.
struct Names(String, String);

impl Names {
    /// `-o` is a pattern with braces, a folder, or a name that gets the key before its extension.
    fn new(output: Option<&Path>, extension: &str) -> Self {
        let path = output.unwrap_or(Path::new("."));
        let (text, name) = (path.to_string_lossy(), path.file_name().unwrap_or_default().to_string_lossy());
        if let Some((before, (_, after))) =
            text.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
        {
            return Self(before.into(), after.into());
        }
        match name.find('.').filter(|&dot| dot > 0 && !path.is_dir() && !text.ends_with(std::path::is_separator)) {
            Some(dot) => Self(format!("{}-", &text[..text.len() - name.len() + dot]), name[dot..].into()),
            None => Self(path.join("").to_string_lossy().into(), format!(".{extension}")),
        }
    }

    fn path(&self, key: &str) -> PathBuf {
        [self.0.as_str(), &safe_name(key), &self.1].concat().into()
    }
}
