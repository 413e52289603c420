//! The figures that are derived from the totals, and all of them as one JSON object.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::group::ratio;
use super::{Best, Counts, Totals};
use crate::chess::rules::{Bitboard, Color, Wing};
use crate::query::classify::opening::family;

pub(crate) const LENGTH_BIN: u32 = 20;
pub(crate) const RATING_BIN: u32 = 200;

/// How often each number occurs.
#[derive(Clone, Copy)]
pub(crate) struct Distribution<'a>(pub &'a BTreeMap<u32, u64>);

impl Distribution<'_> {
    pub fn count(self) -> u64 {
        self.0.values().sum()
    }

    pub fn mean(self) -> Option<f64> {
        ratio(self.0.iter().map(|(&value, &count)| f64::from(value) * count as f64).sum(), self.count())
    }

    /// The value in a place of the sorted list, counted from 1.
    fn nth(self, place: u64) -> Option<u32> {
        let mut reached = 0;
        self.0.iter().find_map(|(&value, &count)| {
            reached += count;
            (reached >= place).then_some(value)
        })
    }

    /// A percentile, by the nearest rank.
    pub fn percentile(self, percent: u64) -> Option<u32> {
        self.nth((self.count() * percent).div_ceil(100))
    }

    pub fn median(self) -> Option<f64> {
        let count = self.count();
        Some((f64::from(self.nth(count.div_ceil(2))?) + f64::from(self.nth(count / 2 + 1)?)) / 2.0)
    }

    /// The counts by the lower end of each bin that is not empty.
    pub fn bins(self, width: u32) -> BTreeMap<u32, u64> {
        let mut bins = BTreeMap::new();
        for (&value, &count) in self.0 {
            *bins.entry(value / width * width).or_default() += count;
        }
        bins
    }

    fn json(self, width: u32) -> Value {
        let histogram: Map<_, _> = self
            .bins(width)
            .into_iter()
            .map(|(low, count)| (format!("{low}-{}", low + width - 1), count.into()))
            .collect();
        json!({
            "count": self.count(), "mean": self.mean().map(rounded), "median": self.median(),
            "min": self.0.keys().next(), "p10": self.percentile(10), "p25": self.percentile(25),
            "p75": self.percentile(75), "p90": self.percentile(90), "p99": self.percentile(99),
            "max": self.0.keys().next_back(), "histogram": histogram,
        })
    }
}

pub(crate) fn rounded(value: f64) -> f64 {
    (value * 10_000.0).round() / 10_000.0 + 0.0
}

impl Totals {
    /// The games of chess, with Chess960, and those of each other variant.
    pub fn games_by_variant(&self) -> Counts {
        let mut counts = self.variants.clone();
        if self.games > counts.total() {
            counts.add("chess", self.games - counts.total());
        }
        counts
    }

    pub fn white_score(&self) -> Option<f64> {
        ratio(self.white_wins as f64 + self.draws as f64 / 2.0, self.white_wins + self.draws + self.black_wins)
    }

    pub fn captures(&self) -> u64 {
        self.capture_squares.as_flattened().iter().sum()
    }

    pub fn opening_families(&self) -> Counts {
        let mut families = Counts::default();
        for (name, count) in self.openings.iter() {
            families.add(family(name), count);
        }
        families
    }

    pub fn json(&self) -> Map<String, Value> {
        let ranked = |counts: &Counts| {
            counts.ranked().into_iter().map(|(name, count)| (name.into(), count.into())).collect::<Map<_, _>>()
        };
        let squares = |board: &[[u64; 8]; 8]| {
            Bitboard::ALL
                .into_iter()
                .map(|square| (square.to_string(), board.as_flattened()[square.index()].into()))
                .collect::<Map<_, _>>()
        };
        let castling = |color: Color| {
            Wing::BOTH
                .into_iter()
                .map(|wing| (wing.name().into(), self.castles[color as usize][wing as usize].into()))
                .collect::<Map<_, _>>()
        };
        let record = |best: &Option<Best>, figure: &str| {
            let Best { rank, file, game, line, white, black, result } = best.as_ref()?;
            Some(json!({
                figure: rank.abs(), "file": file, "game": game, "line": line,
                "white": white, "black": black, "result": result,
            }))
        };
        let sections = [
            json!({
                "games": self.games, "skipped": self.skipped, "plies": self.plies,
                "white_wins": self.white_wins, "draws": self.draws, "black_wins": self.black_wins,
                "unfinished": self.unfinished, "forfeits": self.forfeits,
                "white_score": self.white_score().map(rounded),
                "checkmates": self.ends.get("checkmate"), "stalemates": self.ends.get("stalemate"),
                "captures": self.captures(), "checks": self.checks,
                "castles": self.castles.as_flattened().iter().sum::<u64>(),
                "promotions": self.promotions.total(), "en_passants": self.en_passants,
            }),
            json!({
                "length": Distribution(&self.lengths.sorted()).json(LENGTH_BIN),
                "ratings": Distribution(&self.ratings.sorted()).json(RATING_BIN),
                "ends": ranked(&self.ends), "terminations": ranked(&self.terminations), "speeds": ranked(&self.speeds),
                "first_moves": ranked(&self.first_moves), "openings": ranked(&self.openings),
                "castling": { "white": castling(Color::White), "black": castling(Color::Black) },
                "promotion_pieces": ranked(&self.promotions),
                "destination_squares": squares(&self.destinations), "capture_squares": squares(&self.capture_squares),
            }),
            json!({
                "mates": {
                    "pieces": ranked(&self.mate_pieces), "checks": ranked(&self.mate_checks),
                    "moves": ranked(&self.mate_moves), "patterns": ranked(&self.mate_patterns),
                    "squares": squares(&self.mate_squares),
                },
                "records": {
                    "longest_game": record(&self.longest_game, "plies"),
                    "quickest_mate": record(&self.quickest_mate, "plies"),
                    "biggest_upset": record(&self.biggest_upset, "rating_gap"),
                },
                "variants": ranked(&self.games_by_variant()),
            }),
        ];
        sections
            .into_iter()
            .filter_map(|section| if let Value::Object(fields) = section { Some(fields) } else { None })
            .flatten()
            .collect()
    }
}
