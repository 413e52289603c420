//! The options of `filter` that change the games.

use std::path::PathBuf;

use clap::ValueEnum;

use crate::analysis::curate::{AddOpening, Edits, NameTags, Strip, TagValue};
use crate::chess::game::Layout;
use crate::chess::notation::{Language, Notation};
use crate::cli::choices::choice;
use crate::cli::reading::language;
use crate::commands::filter::{Lines, Options};
use crate::query::expression::Expression;
use crate::query::fields::{Scope, Template};
use crate::run::session::Error;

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
    #[arg(long, value_name = "NAMES", value_delimiter = ',', hide_short_help = true)]
    keep_tags: Option<Vec<String>>,
    /// Remove these tags
    #[arg(long, value_name = "NAMES", value_delimiter = ',', hide_short_help = true)]
    drop_tags: Vec<String>,
    /// Give every game this tag; fields in braces are filled in
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    set_tag: Vec<(String, Template)>,
    /// Give this tag the value of an expression, in every game where that is known
    #[arg(long, value_name = "NAME=EXPR", hide_short_help = true)]
    compute_tag: Vec<String>,
    /// Rename players by a CSV of old and new names, such as `arbiter names` writes
    #[arg(long, value_name = "FILE")]
    rename: Option<PathBuf>,
    /// Rename the values of this tag, and not players
    #[arg(long, value_name = "TAG", requires = "rename", hide_short_help = true)]
    rename_tag: Option<String>,
    /// Set the ECO and Opening tags from the moves, in place of a game's own or only where it has none
    #[arg(long, value_name = "WHERE", num_args = 0..=1, require_equals = true, default_missing_value = "always", value_parser = choice::<AddOpening>(), hide_short_help = true)]
    add_opening: Option<AddOpening>,
    /// Put a comment after each move at which --where holds [default: match]
    #[arg(long, value_name = "TEXT", num_args = 0..=1, require_equals = true, default_missing_value = "match")]
    #[arg(requires = "queries", conflicts_with = "invert", hide_short_help = true)]
    mark: Option<String>,
    /// Write each variation as a game of its own
    #[arg(long, conflicts_with = "merge", hide_short_help = true)]
    split_variations: bool,
    /// Merge the games into one tree of variations
    #[arg(long, hide_short_help = true)]
    merge: bool,
    /// Keep only the first N half-moves
    #[arg(long, value_name = "N", hide_short_help = true)]
    cut: Option<usize>,
    /// The longest line of movetext; 0 puts it on one line
    #[arg(long, value_name = "N", hide_short_help = true)]
    width: Option<usize>,
    /// How to spell moves
    #[arg(long, hide_short_help = true)]
    notation: Option<Spelling>,
    /// Write this language's piece letters
    #[arg(long, value_name = "LANGUAGE", value_parser = language, hide_short_help = true)]
    to_language: Option<&'static Language>,
}

fn assignment(text: &str) -> Result<(String, Template), &'static str> {
    let pair =
        text.split_once('=').map(|(name, value)| (name.trim().to_string(), Template::new(value.trim(), Scope::Game)));
    pair.filter(|(name, _)| !name.is_empty()).ok_or("write NAME=VALUE, as in 'Event=Club championship'")
}

fn computed(text: &str) -> Result<(String, TagValue), String> {
    let pair = text.split_once('=').filter(|(name, rest)| !name.trim().is_empty() && !rest.starts_with('='));
    let (name, expression) = pair.ok_or("write NAME=EXPR, as in 'Gap=white_elo - black_elo'")?;
    let expression = Expression::new(expression.trim(), Scope::Game)?;
    Ok((name.trim().into(), TagValue::Computed(expression.into())))
}

impl Editing {
    /// The options of a run that only edits.
    pub fn options(self) -> Result<Options, Error> {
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
                crate::chess::pgn::Key::ROSTER.iter().map(|key| key.name().into()).collect()
            } else {
                vec![name]
            }
        };
        let keep_tags =
            self.keep_tags.map(|names| names.into_iter().flat_map(expand).collect()).or(has(Part::Tags).then(Vec::new));
        let filled = self.set_tag.into_iter().map(|(name, template)| Ok((name, TagValue::Filled(template))));
        let computed = self.compute_tag.iter().map(|text| computed(text));
        let edits = Edits {
            strip,
            cut: self.cut,
            keep_tags,
            drop_tags: self.drop_tags,
            set_tags: filled.chain(computed).collect::<Result<_, _>>().map_err(Error::in_option("compute-tag"))?,
            name_tags: NameTags::new(self.rename_tag.as_deref()),
            add_opening: self.add_opening,
            comment: self.mark,
            ..Edits::default()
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
        Ok(Options { edits, rename: self.rename, layout, lines, ..Options::default() })
    }
}
