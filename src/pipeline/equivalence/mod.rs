//! Holds every instruction set and block size equal to the plain path. The tests and the fuzz targets share this.

#[cfg(test)]
mod games;
#[cfg(test)]
mod tests;

use super::{Block, Chain, Needs, Place, Record, Worker};
use crate::input::Source;
use crate::pgn::{Element, Tag};
use crate::replay::{Judgement, Options};
use crate::tuned::Isa;

/// All that a job can learn of a game.
#[derive(PartialEq, Debug)]
struct Seen {
    place: Place,
    judged: Judgement,
    /// Only what was asked for is compared.
    text: Option<(String, Vec<Tag>, Vec<Element<'static>>)>,
}

impl Seen {
    fn new(record: &Record, whole: bool) -> Self {
        let elements = || {
            if record.is_stray { Vec::new() } else { record.elements().into_iter().map(Element::into_owned).collect() }
        };
        let text = whole.then(|| (String::from_utf8_lossy(record.text).into(), record.tags.into(), elements()));
        Self { place: record.place, judged: record.judged.clone(), text }
    }

    fn brief(&self) -> Self {
        Self { place: self.place, judged: Judgement { line: Vec::new(), ..self.judged.clone() }, text: None }
    }
}

/// The games of an input, and how many of them took the plain path.
fn read(input: &[u8], isa: Isa, options: Options, whole: bool, block: usize) -> (Vec<Seen>, u64) {
    let Ok(source) = Source::sniff(String::new(), input, None) else { return (Vec::new(), 0) };
    let (mut text, mut seen) = (input[source.preamble..].to_vec(), Vec::new());
    source.mend_line_ends(&mut text);
    let (mut worker, mut chain) =
        (Worker::new(isa, options, Needs { text: whole, line: whole }), Chain::new(source.preamble_lines));
    for (number, piece) in text.chunks(block).enumerate() {
        let block =
            Block { text: piece, is_first: number == 0, is_last: (number + 1) * block >= text.len(), is_broken: false };
        let keep = |records: Vec<Record>| seen.extend(records.iter().map(|record| Seen::new(record, whole)));
        worker.process(&source, block, |join| join(&mut chain), |_, _| true, keep);
    }
    (seen, worker.plain)
}

/// The first lines in which two games differ when they are printed.
fn difference(ours: &Seen, theirs: &Seen) -> String {
    let (ours, theirs) = (format!("{ours:#?}"), format!("{theirs:#?}"));
    let differing = ours.lines().zip(theirs.lines()).filter(|(ours, theirs)| ours != theirs);
    differing.take(4).map(|(ours, theirs)| format!("- {}\n+ {}\n", ours.trim(), theirs.trim())).collect()
}

fn assert_same(expected: &[Seen], found: &[Seen], path: &str) {
    for (expected, found) in expected.iter().zip(found) {
        let (ours, theirs) = if found.text.is_some() { (expected, found) } else { (&expected.brief(), &found.brief()) };
        assert!(
            ours == theirs,
            "{path} differs on {:?}:\n{}",
            expected.text.as_ref().map(|it| &it.0),
            difference(ours, theirs)
        );
    }
    assert_eq!(expected.len(), found.len(), "{path} finds another number of games");
}

fn agreed(input: &[u8], options: Options, block: usize) -> Vec<Seen> {
    let (expected, _) = read(input, Isa::Plain, options, true, input.len().max(1));
    for (isa, whole) in Isa::available().into_iter().flat_map(|isa| [(isa, true), (isa, false)]).skip(1) {
        assert_same(
            &expected,
            &read(input, isa, options, whole, block).0,
            &format!("{} in blocks of {block}", isa.name()),
        );
    }
    expected
}

/// Panics unless every path gives the same games for this input.
pub fn assert_all_paths_agree(input: &[u8], block: usize) {
    agreed(input, Options { main_line: block.is_multiple_of(5), ..Options::default() }, block);
}

/// The findings that every path raises for a text.
#[cfg(test)]
pub(crate) fn codes(text: &str, options: Options) -> Vec<crate::replay::Code> {
    agreed(text.as_bytes(), options, text.len())
        .iter()
        .flat_map(|seen| &seen.judged.findings)
        .map(|finding| finding.code)
        .collect()
}
