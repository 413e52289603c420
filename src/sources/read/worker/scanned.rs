//! What a worker does with the games that its scanner has read: it counts them, fills them in, or has them judged.

use std::borrow::Cow;

use super::{Batch, Waiting, Worker, reparse_scanned};
use crate::chess::game::{Game, Needs};
use crate::chess::pgn::{Tag, reader};
use crate::chess::replay;
use crate::chess::tuned::{Scanned, Status};
use crate::sources::read::source::Source;
use crate::sources::read::split::Segment;
use crate::sources::records::RecordBatch;
use crate::support::text::decode;

impl Worker {
    /// The indices of a batch's records that have to be read. Where clean games are counted, those that are clean when
    /// abridged are counted now.
    pub fn sift_records(&mut self, source: &Source, records: &dyn RecordBatch) -> Vec<usize> {
        let mut is_clean = vec![false; records.len()];
        self.begin_block();
        if let (Some(clean), Some(scanner)) = (&mut self.clean, &mut self.scanner)
            && self.framed == self.needs
        {
            self.judged += clean.take_abridged(records, scanner, &mut is_clean);
        }
        if is_clean.contains(&true) {
            source.harvest.note(true);
        }
        (0..records.len()).filter(|&index| !is_clean[index]).collect()
    }

    /// Where clean games are counted, replays the scanned games of a block at once, and takes the clean ones out.
    pub(super) fn sift(&mut self, segments: &mut [&mut Segment]) {
        let (Some(clean), Some(scanner)) = (&mut self.clean, &mut self.scanner) else { return };
        scanner.replay(segments.iter().flat_map(|segment| segment.scans()));
        for segment in &mut *segments {
            self.judged += clean.take_from(segment, scanner);
        }
        let flawed = segments.iter().flat_map(|segment| segment.scans()).count() as u64;
        self.framed = if flawed > clean.games { self.needs | Needs::TAGS } else { self.needs };
    }

    /// Gives a game what its scan has found.
    #[inline(always)]
    pub(super) fn frame_scanned<'a>(
        &mut self,
        game: &mut Game<'a>,
        bytes: &'a [u8],
        mut scan: Scanned,
        tags: &[Tag],
        source: &Source,
    ) -> Option<Scanned> {
        scan.frame(game);
        if self.needs.includes(Needs::TAGS) {
            self.give_text(game, bytes, &mut scan, tags, source)?;
        }
        Some(scan)
    }

    /// Gives a game its text and its tags, which are read now unless its scan has kept them. Text that is not UTF-8 is
    /// scanned again once it is.
    #[inline(always)]
    fn give_text<'a>(
        &mut self,
        game: &mut Game<'a>,
        bytes: &'a [u8],
        scan: &mut Scanned,
        tags: &[Tag],
        source: &Source,
    ) -> Option<()> {
        let scanner = self.scanner.as_mut()?;
        game.set_text(decode(bytes, source.code_page));
        match (&game.text, tags) {
            (Cow::Borrowed(_), []) => scanner.read_tags(bytes, &mut game.tags)?,
            (Cow::Borrowed(_), _) => game.tags.extend_from_slice(tags),
            (Cow::Owned(text), _) => *scan = scanner.scan(text.as_bytes(), true, Some(&mut game.tags))?,
        }
        game.movetext = scan.marker.outcome().map(|_| scan.movetext);
        Some(())
    }

    /// Replays and judges the games that wait.
    pub(super) fn replay<S>(&mut self, batch: &mut Batch<S>) {
        let is_wanted = self.needs.includes(Needs::VERDICT) && !batch.waiting.is_empty();
        let Some(scanner) = self.scanner.as_mut().filter(|_| is_wanted) else { return };
        scanner.replay(batch.waiting.iter().map(|waiting| &waiting.scan));
        for Waiting { scan, bytes, index } in batch.waiting.drain(..) {
            self.settle(&mut batch.games[index], bytes, scan, &[], batch.source);
        }
    }

    /// Finishes a game that has been scanned and replayed: by the plain path, unless its lines are proved.
    #[inline]
    pub(super) fn settle<'a>(
        &mut self,
        game: &mut Game<'a>,
        bytes: &'a [u8],
        mut scan: Scanned,
        tags: &[Tag],
        source: &Source,
    ) {
        if self.take_proved(game, bytes, &mut scan, tags, source).is_some() {
            self.judged += 1;
            return;
        }
        *game = Game::new(game.origin, game.place, game.take_buffers());
        // The scan has found the tags in order, so the grammar starts after them.
        let syntax = match self.give_text(game, bytes, &mut scan, tags, source) {
            Some(()) if !game.tags.is_empty() => reader::after_tags(game.text.as_bytes(), game.tags.clone()),
            _ => reparse_scanned(game),
        };
        replay::frame(game, &syntax);
        self.judge(game, &syntax);
    }

    /// Fills in a game whose lines are proved, and has the judge add any findings.
    #[inline]
    fn take_proved<'a>(
        &mut self,
        game: &mut Game<'a>,
        bytes: &'a [u8],
        scan: &mut Scanned,
        tags: &[Tag],
        source: &Source,
    ) -> Option<()> {
        let scanner = self.scanner.as_ref()?;
        let status = Some(scanner.status(scan)).filter(|&status| status != Status::Fallback)?;
        scanner.fill_in(scan, game);
        if status == Status::NeedsReview {
            if !self.needs.includes(Needs::TAGS) {
                self.give_text(game, bytes, scan, tags, source)?;
            }
            replay::review_proved(game, scan.marker, scan.values.odd, &self.options);
            game.trim(self.needs);
        }
        Some(())
    }
}
