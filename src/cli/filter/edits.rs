//! The options of `filter` that change the games.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::ValueEnum;
use foldhash::HashMap;

use crate::cli::reading::language;
use crate::curate::{Edits, Strip};
use crate::expression::Query;
use crate::fields::{Scope, Template};
use crate::game::Layout;
use crate::jobs::filter::{Filter, Lines};
use crate::notation::{Language, Notation};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Comments,
    Clocks,
    Evals,
    Variations,
    Nags,
    Tags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Spelling {
    San,
    #[value(alias = "lan")]
    Long,
    Uci,
    #[value(alias = "figurines")]
    Figurine,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Edit")]
pub(super) struct Editing {
    /// Remove these; tags leaves only FEN, SetUp and Variant
    #[arg(long, value_name = "PARTS", value_delimiter = ',')]
    strip: Vec<Part>,
    /// Keep only these tags; roster stands for the standard's seven
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    keep_tags: Option<Vec<String>>,
    /// Remove these tags
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    drop_tags: Vec<String>,
    /// Give every game this tag; fields in braces are filled in
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    set_tag: Vec<(String, Template)>,
    /// Rename players by a CSV of old and new names
    #[arg(long, value_name = "FILE")]
    rename: Option<PathBuf>,
    /// Set the ECO and Opening tags from the moves
    #[arg(long)]
    add_opening: bool,
    /// Put a comment after each move at which --where holds [default: match]
    #[arg(long, value_name = "TEXT", num_args = 0..=1, require_equals = true, default_missing_value = "match")]
    #[arg(requires = "queries", conflicts_with = "invert")]
    mark: Option<String>,
    /// Write each variation as a game of its own
    #[arg(long, conflicts_with = "merge")]
    split_variations: bool,
    /// Merge the games into one tree of variations
    #[arg(long)]
    merge: bool,
    /// Keep only the first N half-moves
    #[arg(long, value_name = "N")]
    cut: Option<usize>,
    /// The longest line of movetext; 0 puts it on one line
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// How to spell moves
    #[arg(long)]
    notation: Option<Spelling>,
    /// Write this language's piece letters
    #[arg(long, value_name = "LANGUAGE", value_parser = language)]
    to_language: Option<&'static Language>,
}

fn assignment(text: &str) -> Result<(String, Template), &'static str> {
    let pair =
        text.split_once('=').map(|(name, value)| (name.trim().to_string(), Template::new(value.trim(), Scope::Game)));
    pair.filter(|(name, _)| !name.is_empty()).ok_or("write NAME=VALUE, as in 'Event=Club championship'")
}

/// The first two cells of each row that has two, under whichever of the usual separators gives most such rows.
fn names(path: &Path) -> anyhow::Result<HashMap<String, String>> {
    let text = crate::input::read_text(path)?;
    let pairs = |delimiter: u8| {
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .trim(csv::Trim::All)
            .from_reader(text.as_bytes());
        let filled = |row: csv::StringRecord| {
            (
                row.position().map_or(0, csv::Position::line),
                row.iter().filter(|cell| !cell.is_empty()).map(String::from).collect::<Vec<_>>(),
            )
        };
        reader.records().flatten().map(filled).filter(|(_, cells)| cells.len() > 1).collect::<Vec<_>>()
    };
    // Names hold commas, so of separators that part as many rows in two, the comma is the last choice.
    let in_two =
        |rows: &Vec<(u64, Vec<String>)>| (rows.iter().filter(|(_, cells)| cells.len() == 2).count(), !rows.is_empty());
    let Some(rows) = [b',', b';', b'\t'].into_iter().map(pairs).max_by_key(in_two).filter(|rows| !rows.is_empty())
    else {
        bail!("no row has an old and a new name");
    };
    let pair = |(line, cells): (u64, Vec<String>)| match <[String; 2]>::try_from(cells) {
        Ok([old, new]) => Ok((old, new)),
        Err(cells) => bail!("line {line} has {} cells, not two; put names with commas in quotes", cells.len()),
    };
    rows.into_iter().map(pair).collect()
}

impl Editing {
    pub fn filter(self, query: Option<Query>) -> anyhow::Result<Filter> {
        let has = |part| self.strip.contains(&part);
        let strip = Strip {
            comments: has(Part::Comments),
            clocks: has(Part::Clocks),
            evals: has(Part::Evals),
            variations: has(Part::Variations),
            nags: has(Part::Nags),
        };
        let expand = |name: String| {
            if name == "roster" {
                crate::pgn::Key::ROSTER.iter().map(|key| key.name().into()).collect()
            } else {
                vec![name]
            }
        };
        let keep_tags =
            self.keep_tags.map(|names| names.into_iter().flat_map(expand).collect()).or(has(Part::Tags).then(Vec::new));
        let names = self
            .rename
            .map(|path| names(&path).with_context(|| path.display().to_string()))
            .transpose()?
            .unwrap_or_default();
        let edits = Edits {
            strip,
            cut: self.cut,
            keep_tags,
            drop_tags: self.drop_tags,
            set_tags: self.set_tag,
            names,
            add_opening: self.add_opening,
            mark: query.zip(self.mark),
        };
        let language = self.to_language.unwrap_or(Language::ENGLISH);
        let notation = match self.notation.unwrap_or(Spelling::San) {
            Spelling::San => Notation::San(language),
            Spelling::Long => Notation::Long(language),
            Spelling::Uci => Notation::Uci,
            Spelling::Figurine => Notation::Figurine,
        };
        let laid_out = self.width.is_some() || self.notation.is_some() || self.to_language.is_some();
        let layout = laid_out.then(|| Layout { notation, width: self.width.unwrap_or(Layout::STANDARD.width) });
        let lines = match (self.split_variations, self.merge) {
            (true, _) => Lines::Split,
            (_, true) => Lines::Merged,
            _ => Lines::AsTheyAre,
        };
        Ok(Filter { format: None, edits, layout, lines, split_by: None })
    }
}
