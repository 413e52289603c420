//! What kind of checkmate a game ends in.

use crate::chess::game::Game;
use crate::chess::rules::{Bitboard, Color, File, Move, MoveKind, Position, Rank, Role, Square, attacks};

type Test = fn(&Net) -> bool;

const PATTERNS: [(&str, Test); 10] = [
    ("back-rank", Net::back_rank),
    ("smothered", Net::smothered),
    ("arabian", Net::arabian),
    ("anastasia", Net::anastasia),
    ("boden", Net::boden),
    ("epaulette", Net::epaulette),
    ("dovetail", Net::dovetail),
    ("hook", Net::hook),
    ("scholars", Net::scholars),
    ("fools", Net::fools),
];

pub(crate) fn pattern_names() -> impl Iterator<Item = &'static str> {
    PATTERNS.into_iter().map(|(name, _)| name)
}

pub(crate) struct Mate {
    /// The checking piece; of two, the one that moved.
    pub piece: Role,
    pub square: Square,
    /// `direct`, `discovered` or `double`.
    pub check: &'static str,
    /// `castling`, `promotion` or `en-passant`.
    pub special: Option<&'static str>,
    pub patterns: Vec<&'static str>,
}

pub(crate) fn of(game: &Game) -> Option<Mate> {
    let moves = if game.start == Position::START { game.plies.div_ceil(2) } else { u32::MAX };
    in_position(game.mate.then_some(&game.last)?, game.line.last().map(|ply| ply.played()), moves)
}

/// The mate that a move has given. `moves` are the winner's since the usual start position.
pub(super) fn in_position(position: &Position, played: Option<Move>, moves: u32) -> Option<Mate> {
    let checkers = position.checkers();
    let landing = |played: Move| played.wing().map_or(played.to(), |wing| wing.targets(played.to().rank()).1);
    let moved = played.map(landing).filter(|&square| checkers.has(square));
    let square = moved.or(checkers.first())?;
    let net = Net {
        position: *position,
        loser: position.turn,
        king: position.king(position.turn),
        piece: position.role_at(square)?,
        square,
        moves,
    };
    let check = match moved {
        _ if checkers.several() => "double",
        None if played.is_some() => "discovered",
        _ => "direct",
    };
    let special = played.and_then(|played| match played.kind() {
        MoveKind::Castle => Some("castling"),
        MoveKind::EnPassant => Some("en-passant"),
        _ => played.promotion().map(|_| "promotion"),
    });
    let patterns = PATTERNS
        .into_iter()
        .filter(|(_, fits)| position.variant.is_chess() && fits(&net))
        .map(|(name, _)| name)
        .collect();
    Some(Mate { piece: net.piece, square, check, special, patterns })
}

/// A mated king and the piece that mates it.
struct Net {
    position: Position,
    loser: Color,
    king: Square,
    piece: Role,
    square: Square,
    /// The winner's moves since the usual start position.
    moves: u32,
}

impl Net {
    fn own(&self) -> Bitboard {
        self.position.side(self.loser)
    }

    fn winners(&self, role: Role) -> Bitboard {
        self.position.pieces(!self.loser, role)
    }

    fn attackers(&self, square: Square) -> Bitboard {
        self.position.attackers(square, !self.loser, self.position.occupied())
    }

    fn is_heavy(&self) -> bool {
        matches!(self.piece, Role::Rook | Role::Queen)
    }

    /// The files and ranks between a square and the king.
    fn offset(&self, square: Square) -> (u8, u8) {
        (square.file().distance(self.king.file()), square.rank().distance(self.king.rank()))
    }

    fn back_rank(&self) -> bool {
        let home = Bitboard::rank(self.loser.rank(Rank::First));
        let shut = |square| self.own().has(square) && self.attackers(square).is_empty();
        home.has(self.king)
            && (self.position.checkers() & home).any()
            && (attacks::king(self.king) & !home).into_iter().all(shut)
    }

    fn smothered(&self) -> bool {
        self.piece == Role::Knight && (attacks::king(self.king) & !self.own()).is_empty()
    }

    fn arabian(&self) -> bool {
        let guards = attacks::knight(self.square) & self.winners(Role::Knight);
        let rook_beside = self.piece == Role::Rook && self.square.distance(self.king) == 1;
        Bitboard::CORNERS.has(self.king)
            && rook_beside
            && guards.into_iter().any(|knight| self.offset(knight) == (2, 2))
    }

    fn anastasia(&self) -> bool {
        let on_side = matches!(self.king.file(), File::A | File::H) && !Bitboard::BACK_RANKS.has(self.king);
        let knight = self.winners(Role::Knight).into_iter().any(|knight| self.offset(knight) == (3, 0));
        on_side
            && self.is_heavy()
            && self.square.file() == self.king.file()
            && knight
            && (self.king.bit().beside() & self.own()).any()
    }

    fn boden(&self) -> bool {
        let (bishops, zone) = (self.winners(Role::Bishop), attacks::king(self.king) | self.king.bit());
        let attackers = zone.into_iter().fold(Bitboard::EMPTY, |all, square| all | self.attackers(square));
        let on_side =
            |west: bool| (attackers & bishops).into_iter().any(|bishop| (bishop.file() < self.king.file()) == west);
        self.piece == Role::Bishop && (attackers & !bishops).is_empty() && on_side(true) && on_side(false)
    }

    fn epaulette(&self) -> bool {
        let shoulders = match self.offset(self.square) {
            (0, _) => self.king.bit().beside(),
            (_, 0) => attacks::king(self.king) & Bitboard::file(self.king.file()),
            _ => return false,
        };
        self.is_heavy()
            && (shoulders & self.own()).several()
            && (self.piece == Role::Rook || self.square.distance(self.king) == 2)
    }

    fn dovetail(&self) -> bool {
        let around = attacks::king(self.king);
        let tail = around & !attacks::diagonals(self.square) & !attacks::straights(self.square) & !self.square.bit();
        self.piece == Role::Queen
            && self.offset(self.square) == (1, 1)
            && around.len() == 8
            && around & self.own() == tail
    }

    fn hook(&self) -> bool {
        let knights = attacks::knight(self.square) & attacks::king(self.king) & self.winners(Role::Knight);
        let guarded = |knight| (self.attackers(knight) & self.winners(Role::Pawn)).any();
        self.piece == Role::Rook && self.square.distance(self.king) == 1 && knights.into_iter().any(guarded)
    }

    fn is_queen_against_unmoved_king(&self) -> bool {
        self.piece == Role::Queen && self.king == Square::at(File::E, self.loser.rank(Rank::First))
    }

    fn scholars(&self) -> bool {
        let weak_square = self.square == Square::at(File::F, self.loser.rank(Rank::Second));
        self.moves <= 8
            && self.is_queen_against_unmoved_king()
            && weak_square
            && (self.attackers(self.square) & self.winners(Role::Bishop)).any()
    }

    fn fools(&self) -> bool {
        let from_afar = self.square.file() > File::F && attacks::diagonals(self.king).has(self.square);
        self.moves <= 5 && self.is_queen_against_unmoved_king() && from_afar
    }
}
