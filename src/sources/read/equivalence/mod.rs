//! Holds every instruction set and block size equal to the plain path. The tests and the fuzz targets share this.

#[cfg(test)]
mod games;
#[cfg(test)]
mod properties;
#[cfg(test)]
mod tests;

use super::source::Layout;
use super::{Block, Chain, CleanGames, Source, Worker};
use crate::chess::game::{Game, Kind, Needs, Verdict};
use crate::chess::replay::Options;
use crate::chess::tuned::Isa;

/// Each makes the tuned path work in another way.
const NEEDS: [Needs; 4] = [Needs::MOVETEXT, Needs::MOVES, Needs::VERDICT.and(Needs::TAGS), Needs::VERDICT];

/// The games of an input, and how many of them took the plain path.
pub(crate) fn read(input: &[u8], isa: Isa, options: Options, needs: Needs, block: usize) -> (Vec<Game<'static>>, u64) {
    let mut worker = Worker::new(isa, options, needs);
    (read_with(&mut worker, input, block), worker.plain)
}

/// An input that would be refused for its first bytes is read as PGN, so that there is always something to compare.
fn read_with(worker: &mut Worker, input: &[u8], block: usize) -> Vec<Game<'static>> {
    let source = Source::sniff(String::new(), input, None, &Default::default())
        .unwrap_or_else(|_| Source::new(String::new(), Layout::Games));
    let (mut text, mut seen) = (input[source.preamble..].to_vec(), Vec::new());
    source.mend_line_ends(&mut text);
    let mut chain = Chain::new(source.preamble_lines);
    for (number, piece) in text.chunks(block).enumerate() {
        let block =
            Block { text: piece, is_first: number == 0, is_last: (number + 1) * block >= text.len(), is_broken: false };
        let keep = |games: &mut [Game]| seen.extend(games.iter().map(|game| game.clone().into_owned()));
        worker.process(&source, block, |join| join(&mut chain), |_| true, keep);
    }
    seen
}

/// The first lines in which two games differ when they are printed.
fn difference(ours: &Game, theirs: &Game) -> String {
    let (ours, theirs) = (format!("{ours:#?}"), format!("{theirs:#?}"));
    let differing = ours.lines().zip(theirs.lines()).filter(|(ours, theirs)| ours != theirs);
    differing.take(4).map(|(ours, theirs)| format!("- {}\n+ {}\n", ours.trim(), theirs.trim())).collect()
}

fn agreed(input: &[u8], options: Options, block: usize) -> Vec<Game<'static>> {
    let (whole, _) = read(input, Isa::Plain, options, Needs::MOVETEXT, input.len().max(1));
    for (isa, needs) in
        Isa::available().into_iter().flat_map(|isa| NEEDS.map(|needs| (isa, needs))).skip(NEEDS.len() - 1)
    {
        let (found, _) = read(input, isa, options, needs, block);
        let path = format!("{} in blocks of {block} with {needs:?}", isa.name());
        for (whole, found) in whole.iter().zip(&found) {
            let mut expected = whole.clone();
            expected.trim(needs);
            assert!(expected == *found, "{path} differs on {:?}:\n{}", whole.text, difference(&expected, found));
        }
        assert_eq!(whole.len(), found.len(), "{path} finds another number of games");
    }
    assert_same_frames(input, options, block);
    assert_only_clean_games_are_counted(&whole, input, options, block);
    whole
}

/// A worker that counts clean games hands over all others as they are, and in their order.
fn assert_only_clean_games_are_counted(whole: &[Game], input: &[u8], options: Options, block: usize) {
    let mut worker = Worker::new(Isa::best(), options, Needs::VERDICT);
    worker.count_clean_games();
    let mut handed_over = read_with(&mut worker, input, block).into_iter().peekable();
    let mut clean = CleanGames::default();
    for game in whole {
        let mut expected = game.clone();
        expected.trim(Needs::VERDICT);
        if handed_over.next_if_eq(&expected).is_none() {
            let is_clean = game.kind == Kind::Game && game.verdict == Verdict::Valid && game.findings.is_empty();
            assert!(is_clean, "{:?} is not handed over as it is", game.text);
            clean.add(game.plies, game.mate, game.language);
        }
    }
    assert_eq!((handed_over.next(), worker.clean), (None, Some(clean)), "in blocks of {block}");
}

/// Games that are not replayed are cut and framed alike too.
fn assert_same_frames(input: &[u8], options: Options, block: usize) {
    let frames = |isa, block| {
        let games = read(input, isa, options, Needs::TAGS, block).0.into_iter();
        games
            .map(|game| (game.place, game.text, game.tags, game.movetext, game.result, game.marker, game.damage))
            .collect::<Vec<_>>()
    };
    let (expected, found) = (frames(Isa::Plain, input.len().max(1)), frames(Isa::best(), block));
    for (expected, found) in expected.iter().zip(&found) {
        assert_eq!(expected, found, "in blocks of {block}");
    }
    assert_eq!(expected.len(), found.len(), "blocks of {block} give another number of games");
}

/// Panics unless every path gives the same games for this input, and counts those games.
pub fn assert_all_paths_agree(input: &[u8], block: usize) -> usize {
    agreed(input, Options { main_line: block.is_multiple_of(5), ..Options::default() }, block).len()
}
