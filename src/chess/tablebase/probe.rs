//! A folder of tables, and the short searches that complete them.
//!
//! Tables compress better because they leave out what a search of one ply finds: results that a capture reaches, the
//! right to take en passant, and the distances of one of the two sides to move.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fmt, io};

use super::material::{MOST_PIECES, Material};
use super::table::{Kind, Table};
use crate::chess::rules::{Move, Position, Role};

/// Article 9.3: after so many plies without a capture or a pawn move, a draw can be claimed.
const FIFTY_MOVES: i32 = 100;

/// A result for the side to move: 2 for a win, 1 for one that the fifty moves spoil, 0 for a draw, and the same below
/// zero for losses.
pub(crate) type Wdl = i8;

struct Entry {
    path: PathBuf,
    table: OnceLock<Option<Table>>,
}

pub(crate) struct Tablebase {
    entries: HashMap<(Material, Kind), Entry>,
    /// The first table that could not be read, and why.
    failure: OnceLock<String>,
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Tablebase of {} files", self.entries.len())
    }
}

impl PartialEq for Tablebase {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

fn resets_clock(played: Move) -> bool {
    played.is_capture() || played.role() == Role::Pawn
}

/// The distance of a position whose best move resets the clock and keeps this result.
fn distance_of_reset(result: Wdl) -> i32 {
    i32::from(result.signum()) * if result.abs() == 1 { FIFTY_MOVES + 1 } else { 1 }
}

impl Tablebase {
    /// Lists the tables in some folders, and in the folders within those. Nothing is read until a position needs it.
    pub fn open(folders: &[PathBuf]) -> Result<Self, String> {
        let mut tablebase = Self { entries: HashMap::new(), failure: OnceLock::new() };
        for folder in folders {
            tablebase.add_folder(folder, 1).map_err(|error| format!("{}: {error}", folder.display()))?;
        }
        if !tablebase.entries.keys().any(|&(_, kind)| kind == Kind::Results) {
            return Err("there is no table such as KQvK.rtbw in the folder".into());
        }
        Ok(tablebase)
    }

    fn add_folder(&mut self, folder: &Path, depth: usize) -> io::Result<()> {
        let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        for path in paths {
            let name = path.file_name().and_then(|name| name.to_str()?.split_once('.'));
            match name.and_then(|(stem, ending)| Material::named(stem).zip(Kind::of_ending(ending))) {
                Some(key) => drop(self.entries.entry(key).or_insert(Entry { path, table: OnceLock::new() })),
                // A disk of tables has folders such as `lost+found`, which cannot be read.
                None if depth > 0 && path.is_dir() => drop(self.add_folder(&path, depth - 1)),
                None => {}
            }
        }
        Ok(())
    }

    /// What has gone wrong with a table that a position needed. Such a position was given as unknown.
    pub fn failure(&self) -> Option<&str> {
        self.failure.get().map(String::as_str)
    }

    /// The result for the side to move. A win is spoilt if the position's own clock leaves too few moves for it, as far
    /// as there is a table of distances to tell.
    pub fn wdl(&self, position: &Position) -> Option<Wdl> {
        let result = self.search(covered(position)?, Move::is_capture)?.0;
        if result.abs() < 2 || position.clock == 0 || position.is_checkmate() {
            return Some(result);
        }
        let is_late = |distance: i32| i64::from(distance.abs()) + i64::from(position.clock) > FIFTY_MOVES.into();
        Some(if self.distance(position).is_some_and(is_late) { result.signum() } else { result })
    }

    /// The plies until the next capture, pawn move or mate with best play: positive for a win of the side to move, and
    /// zero for a draw. Over 100, the fifty moves spoil the result. A table may give one ply too few.
    pub fn dtz(&self, position: &Position) -> Option<i32> {
        self.distance(covered(position)?)
    }

    /// The move that keeps the best result, and wins soonest or loses latest.
    pub fn best_move(&self, position: &Position) -> Option<Move> {
        let mut ranked = Vec::new();
        for played in covered(position)?.legal_moves() {
            let after = position.after(played);
            let result = -self.wdl(&after)?;
            let distance = if resets_clock(played) { 0 } else { self.distance(&after).map_or(0, i32::abs) };
            ranked.push(((after.is_checkmate(), result, -i32::from(result.signum()) * distance), played));
        }
        ranked.into_iter().max_by_key(|&(rank, _)| rank).map(|(_, played)| played)
    }

    /// Reads something from a position's table, if there is such a table.
    fn read<T>(&self, position: &Position, kind: Kind, read: impl FnOnce(&Table) -> io::Result<T>) -> Option<T> {
        let own = Material::of(position);
        let (material, entry) =
            [own, own.swapped()].into_iter().find_map(|it| Some((it, self.entries.get(&(it, kind))?)))?;
        let note = |error: io::Error| drop(self.failure.set(format!("{}: {error}", entry.path.display())));
        let table = entry.table.get_or_init(|| Table::open(&entry.path, kind, material).map_err(note).ok());
        read(table.as_ref()?).map_err(note).ok()
    }

    /// A position's result with a clock at zero, and whether one of the moves that are tried is the way to it.
    fn search(&self, position: &Position, is_tried: fn(Move) -> bool) -> Option<(Wdl, bool)> {
        if position.occupied().len() == 2 {
            return Some((0, false));
        }
        let moves = position.legal_moves();
        let mut best = None;
        for &played in moves.iter().filter(|&&played| is_tried(played)) {
            best = best.max(Some(-self.search(&position.after(played), Move::is_capture)?.0));
            if best == Some(2) {
                return Some((2, true));
            }
        }
        if let Some(best) = best.filter(|_| moves.iter().all(|&played| is_tried(played))) {
            return Some((best, true));
        }
        let stored = self.read(position, Kind::Results, |table| table.result(position))?;
        Some(best.filter(|&best| best >= stored).map_or((stored, false), |best| (best, best > 0)))
    }

    fn distance(&self, position: &Position) -> Option<i32> {
        self.stored_distance(position)?.or_else(|| self.distance_by_moves(position))
    }

    /// The inner `None` says that the table has only the positions with the other side to move.
    fn stored_distance(&self, position: &Position) -> Option<Option<i32>> {
        let (result, is_by_reset) = self.search(position, resets_clock)?;
        if result == 0 || is_by_reset {
            return Some(Some(distance_of_reset(result)));
        }
        let stored = self.read(position, Kind::Distances, |table| table.distance(position, result))?;
        Some(stored.map(|plies| distance_of_reset(result) + i32::from(result.signum()) * (plies - 1)))
    }

    fn distance_by_moves(&self, position: &Position) -> Option<i32> {
        let sign = i32::from(self.search(position, Move::is_capture)?.0.signum());
        let mut best = None;
        for played in position.legal_moves() {
            let after = position.after(played);
            let distance = if after.is_checkmate() {
                1
            } else if resets_clock(played) {
                distance_of_reset(-self.search(&after, Move::is_capture)?.0)
            } else {
                let theirs = self.stored_distance(&after)??;
                -theirs - theirs.signum()
            };
            if distance.signum() == sign && best.is_none_or(|best| distance < best) {
                best = Some(distance);
            }
        }
        Some(best.unwrap_or(-1))
    }
}

/// A position, if it is of the kind that tables have: possible, with few pieces, and without a right to castle.
fn covered(position: &Position) -> Option<&Position> {
    let is_small = position.occupied().len() as usize <= MOST_PIECES;
    (is_small && position.variant.is_chess() && position.castling.is_empty() && position.is_playable())
        .then_some(position)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::fen;

    /// Tables of KQvK in which White to move always wins, in so many moves, and Black to move always loses.
    fn constant_tables(moves: u8) -> (tempfile::TempDir, Tablebase) {
        let folder = tempfile::tempdir().unwrap();
        let results = [0x71, 0xE8, 0x23, 0x5D, 1, 0, 0x66, 0x55, 0xEE, 0, 0x80, 4, 0x80, 0];
        let distances = [0xD7, 0x66, 0x0C, 0xA5, 0, 0, 6, 5, 14, 0, 0x80, moves];
        for (name, header) in [("KQvK.rtbw", &results[..]), ("KQvK.rtbz", &distances), ("KRvK.rtbw", &results[..9])] {
            let mut bytes = header.to_vec();
            bytes.resize(if name.starts_with("KQ") { 80 } else { header.len() }, 0);
            std::fs::write(folder.path().join(name), bytes).unwrap();
        }
        let tablebase = Tablebase::open(&[folder.path().into()]).unwrap();
        (folder, tablebase)
    }

    #[test]
    fn a_search_adds_the_captures_and_the_other_side_to_move() {
        let (_folder, tablebase) = constant_tables(4);
        let probe =
            |text: &str| [tablebase.wdl(&fen::position(text)).map(i32::from), tablebase.dtz(&fen::position(text))];
        assert_eq!(probe("8/8/8/4k3/8/8/8/KQ6 w - - 0 1"), [Some(2), Some(9)]);
        assert_eq!(probe("kq6/8/8/8/4K3/8/8/8 w - - 0 1"), [Some(-2), Some(-10)]);
        assert_eq!(probe("8/8/8/4k3/4Q3/8/8/K7 b - - 0 1"), [Some(0), Some(0)]);
        assert_eq!(probe("8/8/8/4k3/8/8/8/KB6 w - - 0 1"), [None, None]);
        assert_eq!(tablebase.failure(), None);
    }

    #[test]
    fn a_win_is_spoilt_if_the_clock_leaves_too_few_moves() {
        let (_folder, tablebase) = constant_tables(4);
        let wdl = |clock| tablebase.wdl(&Position { clock, ..fen::position("8/8/8/4k3/8/8/8/KQ6 w - - 0 1") });
        assert_eq!([91, 92].map(wdl), [Some(2), Some(1)]);
    }

    #[test]
    fn a_table_that_cannot_be_read_is_named() {
        let (_folder, tablebase) = constant_tables(4);
        assert_eq!(tablebase.wdl(&fen::position("8/8/8/4k3/8/8/8/KR6 w - - 0 1")), None);
        assert!(tablebase.failure().unwrap().contains("KRvK.rtbw: the table is"));
    }
}
