//! The findings of an earlier run, and the ids by which they are known again.

use arrayvec::ArrayString;
use foldhash::HashMap;
use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::chess::game::{Finding, Game};
use crate::chess::notation::fen;
use crate::chess::pgn::Key;
use crate::support::text::trimmed;

/// A finding's id, which depends on no place in a file. Users keep ids, so the way they are made must never change.
pub(super) fn id(game: &Game, finding: &Finding, scratch: &mut Vec<u8>) -> u64 {
    let header = game.header();
    scratch.clear();
    for tag in header.find_each([Key::Event, Key::Site, Key::Round, Key::White, Key::Black]) {
        if let Some(value) = tag.and_then(|tag| header.known_value(tag)) {
            scratch.extend_from_slice(trimmed(&value).as_bytes());
        }
        scratch.push(b'\n');
    }
    scratch.extend_from_slice(finding.code.name().as_bytes());
    scratch.push(b'\n');
    scratch.extend(finding.span.text(&game.text).bytes().filter(|byte| !byte.is_ascii_whitespace()));
    if let Some(position) = &finding.position {
        scratch.extend_from_slice(fen::to_string(position).as_bytes());
    }
    let date = header.date().unwrap_or_default();
    scratch.extend_from_slice(&date.year.to_le_bytes());
    scratch.extend_from_slice(&[date.month, date.day]);
    scratch.extend_from_slice(&finding.ply.unwrap_or(0).to_le_bytes());
    xxh3_64(scratch)
}

/// An id as reports have it.
pub(super) fn formatted(id: u64) -> ArrayString<16> {
    let digits = std::array::from_fn(|place| b"0123456789abcdef"[(id >> (60 - 4 * place)) as usize % 16]);
    ArrayString::from_byte_string(&digits).unwrap_or_default()
}

/// How often each id stood in it.
#[derive(Clone)]
pub(crate) struct Baseline(HashMap<u64, u64>);

#[derive(Deserialize)]
struct Record {
    r#type: String,
    id: Option<String>,
}

impl Baseline {
    /// Reads a baseline from what `check --format jsonl` wrote.
    pub fn read(text: &str) -> Result<Self, String> {
        let mut ids = HashMap::default();
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            let wrong =
                |cause: &str| format!("line {number} {cause}; write the baseline with `arbiter check --format jsonl`");
            let record: Record = serde_json::from_str(line).map_err(|_| wrong("is no finding and no summary"))?;
            if record.r#type == "finding" {
                let id =
                    record.id.and_then(|id| u64::from_str_radix(&id, 16).ok()).ok_or_else(|| wrong("has no id"))?;
                *ids.entry(id).or_default() += 1;
            }
        }
        Ok(Self(ids))
    }

    pub(super) fn has(&self, id: u64) -> bool {
        self.0.contains_key(&id)
    }

    /// Strikes off a finding, if it is known. Each excuses only one, so a further copy of a bad game is new.
    pub(super) fn excuses(&mut self, id: u64) -> bool {
        self.0.get_mut(&id).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
    }

    /// The findings that have not been met.
    pub(super) fn left(&self) -> u64 {
        self.0.values().sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    fn id_of(text: &str) -> u64 {
        let game = game(text);
        id(&game, &game.findings[0], &mut Vec::new())
    }

    #[test]
    fn an_id_follows_the_game_and_the_fault_and_not_the_layout() {
        let known = id_of("[White \"Xu\"]\n\n1. e4 e5 2. Ke3 *");
        assert_eq!(known, 4_285_937_838_246_756_045);
        assert_eq!(id_of("[Event \"?\"][White \"Xu\"][ECO \"C20\"] 1.e4 {best}\r\ne5 2.Ke3 *"), known);
        assert_ne!(id_of("[White \"Li\"]\n\n1. e4 e5 2. Ke3 *"), known);
        assert_ne!(id_of("[White \"Xu\"]\n\n1. e4 e6 2. Ke3 *"), known);
    }

    #[test]
    fn an_id_is_spelt_in_sixteen_hexadecimal_digits() {
        assert_eq!(&formatted(0x0123_4567_89AB_CDEF), "0123456789abcdef");
    }
}
