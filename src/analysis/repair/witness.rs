//! One copy of a game as evidence: what it may have for the next ply, and what each move would then cost.

use arrayvec::ArrayVec;

use super::alignment::{Alignment, Cell, Cursor, Step};
use super::hand::Hand;
use super::lattice::Record;
use super::sheet::{Entry, Sheet};
use super::slip::LOST_HINT;
use crate::chess::notation::Language;
use crate::chess::rules::{Move, Position};

/// Where a word is wrong anyway, its marks are less to be trusted.
const MARK_OF_A_SLIP: f32 = 0.65;

pub(super) struct Witness<'a> {
    pub sheet: &'a Sheet<'a>,
    pub alignment: Alignment,
    pub hand: Hand,
}

/// A step in some position, with the move that its entry names there.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub step: Step,
    pub named: Option<Move>,
}

/// The straight one comes first.
pub(super) type Offers = ArrayVec<Offer, 8>;

/// One way in which a copy can be the record of a move.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    pub record: Record,
    pub next: Cursor,
    pub cost: f32,
}

impl<'a> Witness<'a> {
    /// A gap of more than `longest_gap` plies is taken for wrong numbers.
    pub fn new(sheet: &'a Sheet, longest_gap: u8) -> Self {
        Self { sheet, alignment: Alignment::new(sheet, longest_gap), hand: sheet.careful_hand() }
    }

    #[inline]
    pub fn entry(&self, at: u16) -> &Entry {
        &self.sheet.entries[usize::from(at)]
    }

    #[inline]
    fn offer(&self, step: Step, position: &Position) -> Offer {
        let named = match step.cell {
            Cell::Entry(at) => self.sheet.as_written(self.entry(at), position),
            Cell::Parted(at) => self.sheet.joined(at.into()).and_then(|it| it.resolve(position, Language::ENGLISH)),
            Cell::Empty(_) | Cell::Ended => None,
        };
        Offer { step, named }
    }

    #[inline]
    pub fn straight(&self, cursor: Cursor, position: &Position) -> Offer {
        self.offer(self.alignment.straight(cursor), position)
    }

    /// The straight step, and those others that cost at most `room` and whose entries can be played.
    pub fn offers(&self, cursor: Cursor, position: &Position, room: f32, offers: &mut Offers) {
        offers.clear();
        offers.push(self.straight(cursor, position));
        for &step in self.alignment.detours(cursor).iter().filter(|step| step.cost <= room) {
            let offer = self.offer(step, position);
            if offer.named.is_some() || matches!(step.cell, Cell::Empty(_) | Cell::Ended) {
                offers.push(offer);
            }
        }
    }

    /// Whether this copy may be the record of any move but the one that its next entry names.
    pub fn has_choice(&self, offers: &Offers, room: f32) -> bool {
        let Cell::Entry(at) = offers[0].step.cell else { return true };
        let is_open = self.entry(at).is_illegible() || self.entry(at).described.is_some();
        is_open || offers.len() > 1 || room > self.hand.slip + LOST_HINT
    }

    /// An offer as the record of a move, if that costs at most `room`. `slip` weighs an entry that does not name it.
    pub fn fit(
        &self,
        &Offer { step, named }: &Offer,
        position: &Position,
        played: Move,
        room: f32,
        slip: impl FnOnce(u16) -> f32,
    ) -> Option<Fit> {
        let is_named = named == Some(played);
        let (cost, marked) = match step.cell {
            Cell::Empty(_) | Cell::Ended => (0.0, None),
            Cell::Entry(at) if is_named => (self.entry(at).needless_hint(position, played, &self.hand), Some(at)),
            Cell::Parted(at) if is_named => (0.0, Some(at + 1)),
            Cell::Entry(at) if step.is_straight => (slip(at), Some(at)),
            _ => return None,
        };
        (step.cost + cost <= room).then_some(())?;
        let misfit = marked.map_or(0.0, |at| self.entry(at).misfit(played, &position.after(played), &self.hand));
        let cost = step.cost + cost + if is_named { misfit } else { MARK_OF_A_SLIP * misfit };
        (cost <= room).then_some(Fit { record: Record { cell: step.cell, is_named }, next: step.next, cost })
    }
}
