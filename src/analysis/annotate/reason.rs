//! Says in one sentence why a move is an error. It says only what the board and the two lines show.

use crate::chess::notation::{Notation, write};
use crate::chess::rules::{Bitboard, Move, Position, Role, Square};
use crate::query::classify::accuracy::win_chance;
use crate::query::classify::comment::{Eval, Swing};
use crate::query::classify::motif::{self, Found, Line, Motif};
use crate::query::classify::review::Review;
use crate::support::text::listed;

/// The plies of a line that are given where it shows no motif.
const PLAIN_PLIES: usize = 3;

pub(super) struct Error<'a> {
    pub review: &'a Review,
    pub played: Move,
    pub swing: Swing,
    /// The tablebase's results before and after the move, for the mover.
    pub wdl: Option<[i8; 2]>,
}

/// The first moves of a line in SAN, without numbers.
pub(super) fn words(line: &Line, plies: usize) -> String {
    write::words(&line.positions[0], &line.moves[..plies.min(line.moves.len())])
}

fn piece_on(position: &Position, square: Square) -> String {
    format!("the {} on {square}", position.role_at(square).map_or("piece", Role::name))
}

/// The kinds of some pieces, from the greatest down.
fn roles_on(position: &Position, squares: Bitboard) -> Vec<Role> {
    let mut roles: Vec<Role> = squares.into_iter().filter_map(|square| position.role_at(square)).collect();
    roles.sort_by_key(|&role| std::cmp::Reverse(role as usize));
    roles
}

/// `the queen`, `a rook and two pawns`.
fn material(roles: &[Role]) -> String {
    let groups = roles.chunk_by(PartialEq::eq).map(|same| match (same[0], same.len()) {
        (Role::Queen, 1) => "the queen".into(),
        (role, 1) => format!("a {role}"),
        (role, count) => {
            format!("{} {role}s", ["two", "three"].get(count - 2).map_or(count.to_string(), |it| it.to_string()))
        }
    });
    listed(groups, "and")
}

/// What a line wins, counted from the position `base`: `a knight`, or `the queen for a rook`. Equal trades are left out.
/// `None` if a promotion makes the count, since that is no capture.
fn spoils(line: &Line, base: &Position) -> Option<String> {
    let last = &line.positions[line.moves.len()];
    let has_promotion = line.moves.iter().any(|played| played.promotion().is_some());
    let count = |position: &Position, color, role| position.pieces(color, role).len() as i32;
    let lead = |position, role| count(position, line.us(), role) - count(position, !line.us(), role);
    let mut net = Role::ALL.map(|role| lead(last, role) - lead(base, role));
    // A bishop for a knight is an equal trade too.
    let [knights, bishops] = [net[Role::Knight as usize], net[Role::Bishop as usize]];
    let traded = if knights * bishops < 0 { knights.abs().min(bishops.abs()) } else { 0 };
    net[Role::Knight as usize] -= traded * knights.signum();
    net[Role::Bishop as usize] -= traded * bishops.signum();
    let side = |sign: i32| -> Vec<Role> {
        Role::ALL.into_iter().rev().flat_map(|role| vec![role; (sign * net[role as usize]).max(0) as usize]).collect()
    };
    let pawns_promoted = count(base, !line.us(), Role::Queen) < count(&line.positions[0], !line.us(), Role::Queen);
    (!has_promotion && !pawns_promoted).then(|| match (&side(1)[..], &side(-1)[..]) {
        ([Role::Rook], [Role::Bishop | Role::Knight]) => "the exchange".into(),
        (won, []) => material(won),
        (won, lost) => format!("{} for {}", material(won), material(lost)),
    })
}

/// Whether a later move of the line takes one of a motif's targets, wherever that has gone meanwhile.
fn takes_target(line: &Line, found: &Found) -> bool {
    let mut targets = found.targets;
    for (at, played) in line.moves.iter().enumerate().skip(found.at + 1) {
        if at % 2 == 0 && targets.has(played.to()) {
            return true;
        }
        if at % 2 == 1 && targets.has(played.from()) {
            targets = targets & !played.from().bit() | played.to().bit();
        }
    }
    false
}

/// What the move that brings a motif about does, as in "forks king and rook". `None` unless the line wins by that.
fn deed(line: &Line, found: &Found) -> Option<String> {
    let after = &line.positions[found.at + 1];
    let roles = || roles_on(after, found.targets);
    let target = || found.targets.only().map(|square| piece_on(after, square));
    let is_cashed = takes_target(line, found);
    Some(match found.motif {
        Motif::Fork if is_cashed => match roles()[..] {
            [first, second] if first == second => format!("forks both {first}s"),
            _ => format!("forks {}", listed(roles(), "and")),
        },
        Motif::Skewer => format!("skewers {}", listed(roles(), "and")),
        Motif::DiscoveredAttack if roles() == [Role::King] => "gives a discovered check".into(),
        Motif::DiscoveredAttack => format!("uncovers an attack on {}", target()?),
        Motif::TrappedPiece => format!("leaves {} no safe square", target()?),
        Motif::Deflection => format!("draws {} away from {}", target()?, line.moves[found.at + 2].to()),
        Motif::Attraction => format!("lures {} to {}", target()?, line.moves[found.at].to()),
        Motif::Pin => {
            let pinned = found.targets.only()?;
            let was_pinned = line.positions[found.at].is_pinned(pinned, !line.us());
            let guards_capture = line.moves[found.at].is_capture()
                && was_pinned
                && guards(after, pinned.bit(), line.moves[found.at].to());
            match () {
                () if is_cashed && !was_pinned => format!("pins {} to the king", target()?),
                () if is_cashed || guards_capture => format!("uses the pin on {}", target()?),
                () => return None,
            }
        }
        _ => return None,
    })
}

/// Whether one of some pieces of the side to move attacks a square, pinned or not.
fn guards(position: &Position, pieces: Bitboard, square: Square) -> bool {
    (position.attackers(square, position.turn, position.occupied()) & pieces).any()
}

/// A line that wins material, as in "Nc7+, which forks king and rook and wins a rook".
fn tactic(line: &Line, base: &Position) -> String {
    let spoils = spoils(line, base);
    let all = words(line, line.moves.len());
    // A motif late in a long line is no longer what the first move is about.
    let mut early = motif::find(line).into_iter().filter(|found| found.at <= 4);
    let by_motif = early.find_map(|found| Some((found.at, deed(line, &found)?)));
    let by_threat = line.threatened_mate().filter(|_| line.moves.len() > 1).map(|(position, threat)| {
        (0, format!("threatens {} mate", Notation::STANDARD.format(&position, threat).trim_end_matches('#')))
    });
    match (by_motif.into_iter().chain(by_threat).min_by_key(|&(at, _)| at), spoils) {
        (Some((at, deed)), Some(spoils)) => format!("{}, which {deed} and wins {spoils}", words(line, at + 1)),
        (_, Some(spoils)) => format!("{all}, which wins {spoils}"),
        (_, None) if line.moves.iter().step_by(2).any(|own| own.promotion().is_some()) => {
            format!("{all}, which promotes a pawn")
        }
        (_, None) => format!("{all}, which wins material"),
    }
}

/// A line to mate in so many moves. An engine's line may stop short of the mate that it has found. In a
/// variant, an engine calls any forced win a mate.
fn mate(line: &Line, moves: i64) -> String {
    if !line.positions[0].variant.is_chess() && !line.ends_in_mate() {
        let start = (!line.moves.is_empty()).then(|| format!(", starting with {}", words(line, 1)));
        return format!("a forced win in {moves}{}", start.unwrap_or_default());
    }
    let patterns = motif::find(line);
    let has = |theme| patterns.iter().any(|found| found.motif == Motif::Pattern(theme));
    let kind =
        [("backRankMate", "a back-rank mate"), ("smotheredMate", "a smothered mate")].into_iter().find(|it| has(it.0));
    let kind = kind.map_or("mate", |(_, kind)| kind);
    let plies = line.moves.len();
    match plies {
        1 if line.ends_in_mate() => format!("{} mate", words(line, 1).trim_end_matches('#')),
        ..=7 if line.ends_in_mate() => format!("{kind} in {} by {}", plies / 2 + 1, words(line, plies)),
        0 => format!("mate in {moves}"),
        _ => format!("mate in {moves}, starting with {}", words(line, 1)),
    }
}

impl Error<'_> {
    fn before(&self) -> &Position {
        &self.review.better.positions[0]
    }

    fn after(&self) -> &Position {
        &self.review.refutation.positions[0]
    }

    pub fn reason(&self) -> String {
        let Review { better, refutation } = self.review;
        let fault = match (self.swing.before, self.swing.after) {
            (_, Eval::Mate(..0)) if self.after().ending().is_some() => "Loses at once".into(),
            (_, Eval::Mate(moves @ ..0)) => format!("Allows {}", mate(refutation, -moves)),
            _ if self.after().ending().is_some() => "Ends the game in a draw".into(),
            _ if !self.after().has_moves(1) => format!("Stalemates {}", self.after().turn),
            _ if let Some(verdict) = self.verdict() => verdict,
            (Eval::Mate(moves @ 1..), _) if !better.moves.is_empty() => {
                return format!("Misses {}.", mate(better, moves));
            }
            _ => match self.by_material() {
                Some(Material::Missed(sentence)) => return sentence + ".",
                Some(Material::Lost(sentence)) => sentence,
                None => self.by_chances(),
            },
        };
        match words(better, 1) {
            best if best.is_empty() => fault + ".",
            best => format!("{fault}; {best} was better."),
        }
    }

    fn verdict(&self) -> Option<String> {
        let name = |wdl: i8| ["a loss", "a draw", "a win"][(wdl / 2 + 1) as usize];
        let [before, after] = self.wdl.filter(|[before, after]| before / 2 > after / 2)?;
        let by_rule = if after == 1 { " under the rule of fifty moves" } else { "" };
        Some(format!("Turns {} into {}{by_rule}, by the tablebase", name(before), name(after)))
    }

    /// Whether so many pawns are enough to be the cause of the fall in the evaluation.
    fn explains(&self, pawns: i32) -> bool {
        let [before, after] =
            [self.swing.before, self.swing.after].map(|eval| eval.centipawns().unwrap_or(0).clamp(-600, 600));
        pawns > 0 && 300 * i64::from(pawns) >= before - after
    }

    /// Blames the material that the refutation wins or that the better line would have won, whichever is more.
    fn by_material(&self) -> Option<Material> {
        let base = self.before();
        let gain = |line: &Line| line.lead_in_material(&line.positions[line.moves.len()]) - line.lead_in_material(base);
        // Material that the evaluation does not show was given up on purpose, and has its compensation.
        let is_real = |line: &Line| {
            let [before, after] = [self.swing.before, self.swing.after].map(|eval| eval.centipawns().unwrap_or(0));
            let eval = if line.us() == base.turn { before } else { -after };
            let lead = line.lead_in_material(&line.positions[line.moves.len()]);
            50 * i64::from(gain(line).min(Role::Rook.value())) <= before - after || 100 * i64::from(lead - 1) <= eval
        };
        let [missed, allowed] = [self.review.missed(), self.review.allowed()]
            .map(|it| it.filter(|line| !line.ends_in_mate() && is_real(line)));
        // What happens in the other line too is not this move's doing.
        let at_end = |line: &Line| line.settled_gain(base);
        let difference = at_end(&self.review.better) + at_end(&self.review.refutation);
        let (won, lost) = (missed.as_ref().map_or(0, gain), allowed.as_ref().map_or(0, gain));
        match (missed, allowed) {
            _ if !self.explains(difference.min(won + lost)) => None,
            (_, Some(line)) if lost >= won && self.explains(lost.min(difference)) => {
                Some(Material::Lost(self.loss(&line)))
            }
            (Some(line), _) => Some(Material::Missed(self.miss(&line))),
            (None, line) => line.map(|line| Material::Lost(self.loss(&line))),
        }
    }

    fn loss(&self, line: &Line) -> String {
        let capture = line.moves[0];
        let is_undefended = line.moves.len() == 1 && !guards(&line.positions[1], Bitboard::ALL, capture.to());
        let victim = piece_on(self.after(), capture.to());
        match line.captured(0).filter(|_| is_undefended && self.after().role_at(capture.to()).is_some()) {
            Some(_) if !self.played.is_capture() => format!("Leaves {victim} undefended against {}", words(line, 1)),
            _ => format!("Allows {}", tactic(line, self.before())),
        }
    }

    /// In an exchange that the opponent has begun, only what comes on top of taking back is won.
    fn miss(&self, line: &Line) -> String {
        let base = line.before_exchange().unwrap_or(self.before());
        match line.lead_in_material(&line.positions[line.moves.len()]) > line.lead_in_material(base) {
            true => format!("Misses {}", tactic(line, base)),
            false => format!("Misses {}, which takes back", words(line, line.moves.len())),
        }
    }

    fn by_chances(&self) -> String {
        let [before, after] = [self.swing.before, self.swing.after].map(win_chance);
        let line = words(&self.review.refutation, PLAIN_PLIES);
        let because = if line.is_empty() { line } else { format!(" after {line}") };
        format!("{}'s winning chances fall from {before:.0}% to {after:.0}%{because}", self.before().turn)
    }
}

/// A sentence on material.
enum Material {
    /// It names the better move.
    Missed(String),
    Lost(String),
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    /// The reason for a move from a position, with White's evaluations around it. Its refutation follows it.
    fn reason(fen: &str, better: &str, moves: &str, [before, after]: [Eval; 2]) -> String {
        let [better, moves] = [better, moves].map(|moves| format!("[FEN \"{fen}\"] {moves} *"));
        let [better, game] = [game(&better), game(&moves)];
        assert_eq!([better.first_error(), game.first_error()], [None, None]);
        let played = game.line[0].played();
        let review = Review::new(None, game.start, played, better.moves().collect(), game.moves().skip(1).collect());
        Error { review: &review, played, swing: Swing { before, after }, wdl: None }.reason()
    }

    const fn pawns(before: i64, after: i64) -> [Eval; 2] {
        [Eval::Centipawns(100 * before), Eval::Centipawns(100 * after)]
    }

    #[test]
    fn a_tactic_is_named_with_what_it_wins() {
        let fork = "r3k3/7p/8/3N4/8/8/7P/4K3 w";
        assert_eq!(
            reason(fork, "Nc7+ Kd7 Nxa8 h5", "h3 Kd7", pawns(3, -2)),
            "Misses Nc7+, which forks king and rook and wins a rook."
        );
        let loose = "3rk3/7p/8/3N4/8/8/7P/4K3 w";
        assert_eq!(
            reason(loose, "Ne3 Kf7", "h3 Rxd5 Kf2", pawns(-2, -5)),
            "Leaves the knight on d5 undefended against Rxd5; Ne3 was better."
        );
        let guarded = "4k3/7p/4b3/3R4/4P3/8/7P/4K3 w";
        assert_eq!(
            reason(guarded, "Re5 Kf7", "h3 Bxd5 exd5 Kd7", pawns(3, 1)),
            "Allows Bxd5 exd5, which wins the exchange; Re5 was better."
        );
    }

    #[test]
    fn a_mate_is_named_whether_it_is_allowed_or_missed() {
        let fen = "r5k1/5ppp/8/8/8/8/5PPP/1R4K1 w";
        assert_eq!(
            reason(fen, "h3", "Rb7 Ra1+ Rb1 Rxb1#", [Eval::Centipawns(0), Eval::Mate(-2)]),
            "Allows a back-rank mate in 2 by Ra1+ Rb1 Rxb1#; h3 was better."
        );
        let fen = "6k1/5ppp/8/8/8/8/5PPP/1R4K1 w";
        assert_eq!(reason(fen, "Rb8#", "h3 h6", [Eval::Mate(1), Eval::Centipawns(600)]), "Misses Rb8 mate.");
    }

    #[test]
    fn a_threat_of_mate_explains_what_is_given_up_to_stop_it() {
        let fen = "5r1k/p5pp/8/q1p5/P2PBB2/6P1/1r5P/R2Q2K1 w";
        assert_eq!(
            reason(fen, "Qh5 Rxh2 Kxh2 h6 Qg6", "Bd6 Qc3 Qd3", pawns(9, 3)),
            "Misses Qh5, which threatens Qxh7 mate and wins a rook for a pawn."
        );
    }

    #[test]
    fn a_sacrifice_that_the_evaluation_bears_out_is_no_loss() {
        let fen = "r1b2rk1/pp3pp1/2n2q1p/3p4/2pP4/1QP1PN2/P3BPPP/R4RK1 w";
        let swing = [Eval::Centipawns(22), Eval::Centipawns(-59)];
        let sentence = reason(fen, "Qb2 Rb8", "Qc2 b5 Bxc4 dxc4 e4", swing);
        assert!(sentence.starts_with("White's winning chances fall"), "{sentence}");
    }

    #[test]
    fn a_loose_rook_is_blamed_though_the_game_was_already_bad() {
        let fen = "rnR5/pp4pk/3P1p1p/1p6/6q1/5N2/PPP2PPP/1K1R4 w";
        let swing = [Eval::Centipawns(-122), Eval::Centipawns(-491)];
        assert_eq!(
            reason(fen, "d7 Nxd7 Rxa8 Qxg2 Nd4", "a3 Qxc8 Rd3 Nd7", swing),
            "Leaves the rook on c8 undefended against Qxc8; d7 was better."
        );
    }

    #[test]
    fn material_that_is_lost_in_both_lines_is_not_blamed() {
        let fen = "4k3/7p/8/8/8/1n6/7P/R3K2R w";
        let sentence = reason(fen, "h4 Nxa1 h5", "h3 Nxa1 Kd2", pawns(3, 1));
        assert_eq!(sentence, "White's winning chances fall from 75% to 59% after Nxa1 Kd2; h4 was better.");
    }
}
