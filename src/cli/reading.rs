//! The options that describe the input.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use encoding_rs::Encoding;

use super::choices::{choice, one_of};
use super::select::Select;
use crate::chess::notation::{Language, fen};
use crate::chess::pgn::Ruleset;
use crate::chess::replay::Options;
use crate::chess::rules::{Color, Variant};
use crate::chess::tuned::Isa;
use crate::commands::{self, RepertoireFiles, Selection};
use crate::run::session::Error;
use crate::sources::input::Input;
use crate::sources::records::{DateOrder, Hints};

/// Ends the short help of each command that reads games.
const MORE: &str = "--help has all options: more selectors, and how the input is read.";

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
#[command(after_help = MORE, after_long_help = "")]
pub(super) struct Reading {
    /// Files, folders, databases, or - for standard input; plain, zstd, gzip, bzip2, xz or zip
    #[arg(value_name = "INPUT", help_heading = "Arguments")]
    pub paths: Vec<PathBuf>,
    /// The language of the piece letters, such as de or French [default: English, or the only one that fits]
    #[arg(long, value_parser = language, hide_short_help = true)]
    language: Option<&'static Language>,
    /// The text encoding, such as windows-1251 [default: detected]
    #[arg(long, value_parser = encoding, hide_short_help = true)]
    encoding: Option<&'static Encoding>,
    /// Read a table's column under another name, such as player1=White or text=moves
    #[arg(long, value_name = "COLUMN=NAME", value_parser = rename, hide_short_help = true)]
    read_as: Vec<(String, String)>,
    /// Whether a table's 03/09/2024 has the day or the month first [default: as its first rows prove]
    #[arg(long, value_name = "ORDER", value_parser = one_of([DateOrder::DayFirst, DateOrder::MonthFirst], date_order_name), hide_short_help = true)]
    date_order: Option<DateOrder>,
    /// Read K and Q in a FEN as the outermost rooks, as X-FEN does, even without a Variant tag
    #[arg(long, hide_short_help = true)]
    chess960: bool,
    /// The variant of games and positions that name none, such as atomic or three-check [default: chess]
    #[arg(long, value_name = "NAME", value_parser = variant, hide_short_help = true)]
    variant: Option<Ruleset>,
    /// A folder of Syzygy tablebases, for the fields wdl and dtz and for exact verdicts
    #[arg(long, value_name = "FOLDER", hide_short_help = true)]
    syzygy: Vec<PathBuf>,
    /// A repertoire, a reference archive or a Polyglot book, for the fields that say where a game leaves it
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    repertoire: Vec<PathBuf>,
    /// Whose repertoire that is [default: of each file, the side that has fewer choices in it]
    #[arg(long, value_name = "SIDE", requires = "repertoire", value_parser = choice::<&[Color]>(), hide_short_help = true)]
    repertoire_for: Option<&'static [Color]>,
    /// Do not check variations
    #[arg(long, hide_short_help = true)]
    main_line: bool,
    /// The inputs that an embedding program gives in place of paths.
    #[arg(skip)]
    pub given: Option<Vec<Input>>,
}

pub(super) fn language(name: &str) -> Result<&'static Language, String> {
    Language::named(name).ok_or_else(|| {
        format!("the languages are {}", Language::all().map(|it| it.code).collect::<Vec<_>>().join(", "))
    })
}

fn variant(name: &str) -> Result<Ruleset, String> {
    Ruleset::named(name.as_bytes())
        .ok_or_else(|| format!("the variants are chess960, {}", Variant::ALL.map(Variant::name).join(", ")))
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    let labels = [name.into(), name.replace(['-', '_'], ""), format!("cp{name}")];
    let found = labels.iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    found.ok_or("name an encoding such as utf-8, utf-16, windows-1252, windows-1250, windows-1251 or koi8-r")
}

fn rename(text: &str) -> Result<(String, String), &'static str> {
    let names = text.rsplit_once('=').filter(|(_, new)| !new.trim().is_empty());
    names.map(|(old, new)| (old.trim().into(), new.trim().into())).ok_or("write COLUMN=NAME, as in player1=White")
}

fn date_order_name(order: DateOrder) -> &'static str {
    if order == DateOrder::DayFirst { "dmy" } else { "mdy" }
}

impl Reading {
    fn rules(&self) -> Ruleset {
        let named = self.variant.unwrap_or_default();
        Ruleset { is_chess960: named.is_chess960 || self.chess960, ..named }
    }

    fn files(&self) -> Result<Vec<Input>, Error> {
        match self.paths[..] {
            _ if let Some(given) = &self.given => Ok(given.clone()),
            [] if io::stdin().is_terminal() => Err(Error::NoInput),
            [] => Ok(vec![Input::Stdin]),
            _ => Ok(Input::expand(&self.paths)),
        }
    }

    /// The arguments as FENs, quoted or not, if the first is no file and looks like one.
    fn positions(&self) -> Option<Input> {
        let words: Vec<String> = self.paths.iter().map(|path| path.to_string_lossy().into()).collect();
        let is_start = |word: &str| matches!(word, "start" | "startpos");
        self.paths.first().filter(|path| !path.exists() && (starts_fen(&words[0]) || is_start(&words[0])))?;
        let start = fen::to_string(&self.rules().variant.start());
        let pieces = words.iter().flat_map(|word| {
            if is_start(word) { ["\n", &start] } else { [if starts_fen(word) { "\n" } else { " " }, word] }
        });
        Some(Input::Positions(pieces.skip(1).collect()))
    }

    /// The FENs among the arguments, or else the files.
    pub fn positions_or_files(&self) -> Result<Vec<Input>, Error> {
        self.positions().map_or_else(|| self.files(), |given| Ok(vec![given]))
    }

    pub fn selection(&self, select: Select) -> Result<Selection, Error> {
        self.selection_of(self.files()?, select)
    }

    pub fn selection_of(&self, inputs: Vec<Input>, select: Select) -> Result<Selection, Error> {
        let options =
            Options { main_line: self.main_line, language: self.language, rules: self.rules(), pedantic: false };
        let hints = Hints { renames: self.read_as.clone(), date_order: self.date_order };
        Ok(Selection {
            inputs,
            reading: commands::Reading {
                options,
                encoding: self.encoding,
                hints,
                syzygy: self.syzygy.clone(),
                repertoire: RepertoireFiles { paths: self.repertoire.clone(), sides: self.repertoire_for },
                isa: named_isa()?,
            },
            criteria: select.criteria()?,
        })
    }
}

/// Whether a word that names no file is meant as a FEN, right or wrong.
fn starts_fen(word: &str) -> bool {
    let is_placement = |text: &str| text.bytes().all(|byte| b"pnbrqkPNBRQK123456789/".contains(&byte));
    let placement = word.split(' ').next().unwrap_or(word);
    let slashes = placement.matches('/').count();
    let has_rank = placement.split('/').next().is_some_and(|rank| !rank.is_empty() && is_placement(rank));
    fen::resembles(word.as_bytes())
        || has_rank && (slashes > 0 && is_placement(placement) || slashes > 2 && !placement.contains('.'))
}

/// The instruction set that `ARBITER_ISA` names.
fn named_isa() -> Result<Option<Isa>, Error> {
    let Some(name) = std::env::var("ARBITER_ISA").ok().filter(|name| !name.is_empty()) else { return Ok(None) };
    let names = || Isa::available().into_iter().map(Isa::name).collect::<Vec<_>>().join(", ");
    let found = Isa::available().into_iter().find(|isa| isa.name() == name);
    found.map(Some).ok_or_else(|| Error::Usage(format!("ARBITER_ISA is `{name}`, but this machine runs {}", names())))
}
