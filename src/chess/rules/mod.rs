//! Squares, pieces, positions, legal moves and endings, and why a move or a position is illegal.
//!
//! Article numbers are those of the FIDE Laws of Chess in force since 2023.

pub(crate) mod attacks;
mod bitboard;
mod castling;
mod coordinates;
mod end;
mod ending;
mod generate;
mod illegal;
mod intent;
mod mailbox;
mod moves;
mod piece;
mod placement;
mod ply;
mod position;
mod reach;
mod setup;
mod square;
mod unwinnable;
mod variant;

pub(crate) use bitboard::Bitboard;
pub(crate) use castling::CastlingFault;
pub(crate) use coordinates::{File, Rank};
pub(crate) use end::{CannotMate, End};
pub(crate) use ending::{Repetitions, may_stand_five_times};
pub(crate) use illegal::Illegal;
pub(crate) use intent::{Intent, Step};
pub(crate) use mailbox::Mailbox;
pub(crate) use moves::{Move, MoveKind, Wing};
pub(crate) use piece::{Color, Piece, Role};
pub(crate) use placement::{Follower, Placement};
pub(crate) use ply::Ply;
pub(crate) use position::Position;
pub(crate) use setup::Flaw;
pub(crate) use square::Square;
pub(crate) use variant::{Breach, CHECKS_TO_WIN, Ending, Pockets, Variant};
