//! Small databases for the tests.

use crate::chess::game::Game;
use crate::chess::rules::Color;

/// The files of a database, each with its ending.
pub(crate) type Sample = Vec<(&'static str, Vec<u8>)>;

/// Games with all that a database can hold. The tag `Deleted` marks a game as deleted.
pub(crate) const GAMES: [&str; 6] = [
    r#"[Event "Zürich open"][Site "Zürich"][Date "2024.03.09"][Round "3"][White "Müller, Jörg"][Black "Ash"][Result "1-0"]
    [WhiteElo "2101"][Annotator "Birch"]
    {Über die Eröffnung} 1. e4 $1 {gut} c5 ({oder} 1... c6 2. d4 (2. Nc3 d5) 2... d5) (1... Nf6 2. e5 d5 3. exd6) 2. Nf3 $14 d6
    3. Bb5+ Nc6 4. O-O Bg4 (4... -- 5. Bxc6+ bxc6) 5. Qe2 Qd7 6. Bxc6 O-O-O 7. Bxd7+ 1-0"#,
    r#"[Event "?"][Site "?"][Date "????.??.??"][Round "?"][White "Gone"][Black "?"][Result "*"][Deleted "yes"] 1. d4 *"#,
    r#"[Event "Promotions"][Site "?"][Date "1999.??.??"][Round "?"][White "?"][Black "?"][Result "1/2-1/2"][SetUp "1"]
    [FEN "1r4n1/P1P2P1P/4k3/8/8/4K3/p1p2p1p/1R4N1 w - - 0 40"]
    40. axb8=Q (40. a8=R a1=B) 40... axb1=R 41. c8=B+ Kf6 42. hxg8=N+ Kg7 43. Qe5+ Kh7 44. Bf5# 1/2-1/2"#,
    r#"[Event "Queens"][Site "?"][Date "????.??.??"][Round "?"][White "?"][Black "?"][Result "0-1"][SetUp "1"]
    [FEN "r3k3/8/8/8/4pP2/8/1QQQ4/2Q3K1 b q f3 0 53"] 53... exf3 54. Qdd1 Ra2 55. Qxa2 f2+ 56. Qxf2 Ke7 57. Qfe2+ 0-1"#,
    r#"[Event "960"][Site "?"][Date "????.??.??"][Round "?"][White "?"][Black "?"][Result "*"][Variant "Chess960"][SetUp "1"]
    [FEN "1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb - 0 1"] 1. O-O O-O-O 2. Rfe1 Rde8 3. Kf1 *"#,
    r#"[Event "Forfeit"][Site "?"][Date "????.??.??"][Round "1"][White "Ash"][Black "Birch"][Result "0-1"] 0-1"#,
];

pub(super) fn tag(game: &Game, name: &str) -> String {
    game.header().named(name).unwrap_or_default().into()
}

pub(super) fn is_deleted(game: &Game) -> bool {
    !tag(game, "Deleted").is_empty()
}

pub(super) fn rating(game: &Game, color: Color) -> u32 {
    tag(game, color.pick("WhiteElo", "BlackElo")).parse().unwrap_or(0)
}

pub(super) fn packed_date(game: &Game) -> u32 {
    let date = game.header().date().unwrap_or_default();
    u32::from(date.year) << 9 | u32::from(date.month) << 5 | u32::from(date.day)
}
