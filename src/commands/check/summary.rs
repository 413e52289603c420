//! The totals of `check`.

use std::collections::BTreeMap;

use anstyle::AnsiColor;
use serde_json::{Map, Value, json};

use super::budget::USUAL_SEARCHES;
use crate::analysis::stats::{Counts, Merge};
use crate::chess::game::{Code, Game, Kind, Severity, Verdict};
use crate::chess::notation::Language;
use crate::chess::pgn::Key;
use crate::run::output::panel::styled;
use crate::sources::read::CleanGames;
use crate::support::text::{counted, listed, printable, shortened, thousands};

/// Variants that are named. The rest count as `other`, so that odd tags cannot fill the memory.
const VARIANTS: usize = 40;

#[derive(Default)]
pub(crate) struct Summary {
    /// The number of games by [`Verdict`].
    verdicts: [u64; 3],
    positions: u64,
    plies: u64,
    checkmates: u64,
    codes: BTreeMap<Code, u64>,
    /// Games that were read in a language other than English.
    languages: Counts,
    /// The variant of each unsupported game.
    variants: Counts,
    unnamed: Vec<String>,
    /// Games with a bad move that came after the searches for advice were spent.
    pub(super) unsearched: u64,
}

impl Summary {
    pub(super) fn of_clean(CleanGames { games, plies, checkmates, languages }: CleanGames) -> Self {
        let mut summary = Self { plies, checkmates, ..Self::default() };
        summary.verdicts[Verdict::Valid as usize] = games;
        for (name, games) in languages {
            summary.languages.add(name, games);
        }
        summary
    }

    #[inline]
    pub(super) fn add(&mut self, game: &Game) {
        self.verdicts[game.verdict as usize] += u64::from(game.is_chess());
        self.positions += u64::from(game.kind == Kind::Row);
        self.plies += u64::from(game.plies);
        self.checkmates += u64::from(game.mate && game.verdict == Verdict::Valid);
        if !std::ptr::eq(game.language, Language::ENGLISH) {
            self.languages.add(game.language.name, 1);
        }
        if game.verdict == Verdict::Unsupported {
            let variant = game.header().known(Key::Variant);
            self.unnamed.push(variant.map_or("with drops".into(), |name| shortened(&name, 30).into()));
        }
    }

    pub(super) fn count(&mut self, code: Code) {
        *self.codes.entry(code).or_default() += 1;
    }

    /// Adds the next part. Variants are named here, in input order, so that the cap falls the same in every run.
    pub fn absorb(&mut self, part: Self) {
        self.verdicts.absorb(part.verdicts);
        self.positions += part.positions;
        self.plies += part.plies;
        self.checkmates += part.checkmates;
        self.unsearched += part.unsearched;
        self.codes.absorb(part.codes);
        self.languages.absorb(part.languages);
        for name in &part.unnamed {
            self.variants.add(
                if self.variants.iter().len() < VARIANTS || self.variants.get(name) > 0 { name } else { "other" },
                1,
            );
        }
    }

    pub fn games(&self) -> u64 {
        self.verdicts.iter().sum()
    }

    pub fn invalid(&self) -> u64 {
        self.verdicts[Verdict::Invalid as usize]
    }

    pub fn warnings(&self) -> u64 {
        self.codes.iter().filter(|(code, _)| code.severity() != Severity::Error).map(|(_, count)| count).sum()
    }

    /// `unread` inputs could not be read to their end.
    pub fn json(&self, unread: usize) -> Value {
        let [valid, invalid, unsupported] = self.verdicts;
        let codes: Map<_, _> = self.codes.iter().map(|(code, &count)| (code.name().into(), count.into())).collect();
        json!({
            "type": "summary", "games": self.games(), "valid": valid, "invalid": invalid, "unsupported": unsupported,
            "warnings": self.warnings(), "plies": self.plies, "checkmates": self.checkmates, "unread_inputs": unread,
            "codes": codes, "languages": self.languages, "variants": self.variants, "unsearched": self.unsearched,
        })
    }

    pub fn text(&self, unread: usize, color: bool) -> String {
        let [valid, invalid, unsupported] = self.verdicts;
        let part =
            |text: String, count: u64, tint: AnsiColor| styled(&text, tint.on_default().bold(), color && count > 0);
        let mut verdicts = vec![
            part(format!("{} valid", thousands(valid)), valid, AnsiColor::Green),
            part(format!("{} invalid", thousands(invalid)), invalid, AnsiColor::Red),
        ];
        verdicts.extend((unsupported > 0).then(|| format!("{} unsupported", thousands(unsupported))));
        verdicts.extend((self.warnings() > 0).then(|| part(counted(self.warnings(), "warning"), 1, AnsiColor::Yellow)));
        let kinds = [(self.games() - self.positions, "game"), (self.positions, "position")];
        let kinds: Vec<String> =
            kinds.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun)).collect();
        let read = if kinds.is_empty() { "0 games".into() } else { listed(kinds, "and") };
        let (plies, mates) = (counted(self.plies, "half-move"), counted(self.checkmates, "checkmate"));
        let mut text = format!("{read}: {} ({plies}, {mates})\n", verdicts.join(", "));
        let mut codes: Vec<(&Code, &u64)> = self.codes.iter().collect();
        codes.sort_by_key(|&(code, count)| (code.severity(), std::cmp::Reverse(count)));
        let width = codes.iter().map(|&(_, &count)| thousands(count).len()).max().unwrap_or(0);
        text.extend(codes.iter().map(|&(code, &count)| {
            format!("  {:>width$} {}[{}]\n", thousands(count), code.severity().name(), code.name())
        }));
        for (label, counts) in
            [("Read with the piece letters of", &self.languages), ("Not checked, as variants:", &self.variants)]
        {
            let names: Vec<String> = counts
                .ranked()
                .iter()
                .map(|&(name, count)| format!("{} ({})", printable(name), counted(count, "game")))
                .collect();
            text.extend((!names.is_empty()).then(|| format!("{label} {}\n", names.join(", "))));
        }
        text.extend((self.unsearched > 0).then(|| {
            let later = counted(self.unsearched, "later one");
            format!("What was played was sought in the first {USUAL_SEARCHES} bad games; --suggest-all also searches the {later}\n")
        }));
        text.extend((unread > 0).then(|| {
            format!("These totals leave out what could not be read of {}\n", counted(unread as u64, "input"))
        }));
        text
    }
}
