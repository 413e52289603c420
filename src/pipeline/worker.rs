//! One thread's way from a block of bytes to judged games.

use std::cell::OnceCell;

use super::chain::{Guessed, Joined};
use super::split::{Entry, Form, Segment, Splitter};
use super::{Block, Chain, Needs, Place, Record};
use crate::input::{Source, convert};
use crate::pgn::{Game, Header, Outcome, Span, reader};
use crate::replay::{self, Code, Finding, Judgement, Options};
use crate::tuned::{Engine, Isa};

pub(crate) struct Worker {
    engine: Option<Engine>,
    options: Options,
    needs: Needs,
    /// Games judged so far, and how many of them by the plain path.
    pub judged: u64,
    pub plain: u64,
}

/// The parse of a game that the tuned path scanned but could not vouch for, with its text if that was converted.
type Redone = OnceCell<Box<(Option<Vec<u8>>, Game)>>;

impl Worker {
    pub fn new(isa: Isa, options: Options, needs: Needs) -> Self {
        Self { engine: Engine::new(isa, &options), options, needs, judged: 0, plain: 0 }
    }

    /// Judges the games that end in a block, and hands them to `work`.
    ///
    /// `in_turn` must call its argument once, with the source's chain, after the block before has done so. A game
    /// for whose tags and number `screen` says no is dropped without being replayed.
    pub fn process<T>(
        &mut self,
        source: &Source,
        block: Block,
        in_turn: impl FnOnce(&mut dyn FnMut(&mut Chain)),
        screen: impl Fn(Header, u64) -> bool,
        work: impl FnOnce(Vec<Record>) -> T,
    ) -> T {
        self.engine.iter_mut().for_each(Engine::clear);
        let mut splitter =
            Splitter { source, engine: self.engine.as_mut(), needs_text: self.needs.text, is_guessing: true };
        let (mut guessed, mut joined) = (Guessed::scan(&mut splitter, block), None);
        splitter.is_guessing = false;
        in_turn(&mut |chain| joined = Some(chain.join(&mut splitter, block, guessed.take())));
        let Some(Joined { seam_text, seam, body }) = &joined else { return work(Vec::new()) };
        let body = body.as_ref().map(|(guessed, place)| (&block.text[guessed.start..], &guessed.segment, *place));
        let parts: Vec<_> = [(&seam_text[..], &seam.0, seam.1)].into_iter().chain(body).collect();

        let count = parts.iter().map(|(_, segment, _)| segment.entries.len()).sum();
        let (mut records, mut origins) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for &(text, segment, first) in &parts {
            for entry in &segment.entries {
                let (header, place) = (header(text, segment, entry), first.moved(entry.place));
                if matches!(entry.form, Form::StrayMoves) || screen(header, place.game) {
                    records.push(unjudged(source, header, entry, place));
                    origins.push(entry);
                }
            }
        }
        let redone: Vec<Redone> = vec![OnceCell::new(); records.len()];
        self.judge(&mut records, &origins, &redone);
        work(records)
    }

    fn judge<'a>(&mut self, records: &mut [Record<'a>], origins: &[&Entry], redone: &'a [Redone]) {
        let mut pending: Vec<bool> = records.iter().map(|record| !record.is_stray).collect();
        self.judged += pending.iter().filter(|&&pending| pending).count() as u64;
        if let Some(engine) = &mut self.engine {
            let (mut games, mut judged) = (Vec::with_capacity(records.len()), Vec::with_capacity(records.len()));
            let mut flags = Vec::with_capacity(records.len());
            for ((entry, record), pending) in origins.iter().zip(&mut *records).zip(&mut pending) {
                if let Form::Tuned(scanned, _) = &entry.form {
                    games.push(scanned);
                    judged.push(&mut record.judged);
                    flags.push(pending);
                }
            }
            let quiet = engine.replay(&games, &mut judged, self.needs.line);
            flags.into_iter().zip(quiet).for_each(|(pending, quiet)| *pending = !quiet);
        }
        for ((record, redone), _) in records.iter_mut().zip(redone).zip(pending).filter(|&(_, pending)| pending) {
            let game = record.parsed.unwrap_or_else(|| {
                let (converted, game) = &**redone.get_or_init(|| {
                    let converted = convert(record.text, record.source.code_page);
                    let game = reader::reparse(converted.as_deref().unwrap_or(record.text), false);
                    Box::new((converted, game))
                });
                record.text = converted.as_deref().unwrap_or(record.text);
                game
            });
            (record.parsed, record.tags, record.judged) =
                (Some(game), &game.tags, replay::judge(record.text, game, &self.options));
            self.plain += 1;
        }
    }
}

#[inline]
fn header<'a>(text: &'a [u8], segment: &'a Segment, entry: &'a Entry) -> Header<'a> {
    let tags = match &entry.form {
        Form::Tuned(_, tags) => &segment.tags[tags.clone()],
        Form::Plain(game) => &game.tags[..],
        Form::StrayMoves => &[],
    };
    Header { text: entry.converted.as_deref().unwrap_or(&text[entry.range.clone()]), tags }
}

#[inline(always)]
fn unjudged<'a>(source: &'a Source, Header { text, tags }: Header<'a>, entry: &'a Entry, place: Place) -> Record<'a> {
    let (parsed, findings) = match &entry.form {
        Form::Tuned(..) => (None, Vec::new()),
        Form::Plain(game) => (Some(&**game), Vec::new()),
        Form::StrayMoves => {
            let finding = Finding::new(
                Code::SkippedText,
                Span::new(0..text.len()),
                "this line holds moves but belongs to no game, and is skipped",
            );
            (None, vec![finding.help("a game starts with its tags, or with `1.` at the start of a line")])
        }
    };
    let is_stray = !findings.is_empty();
    let judged = Judgement { findings, ..Judgement::unplayed(Outcome::Unknown) };
    Record { source, place, text, tags, parsed, judged, is_stray, is_duplicate: false }
}
