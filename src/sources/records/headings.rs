//! What the usual names of columns mean.

use crate::chess::pgn::Key;
use crate::chess::rules::Color;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Meaning {
    /// A whole game, its movetext or a list of its moves.
    Game,
    /// A position that may be the game's first or its last.
    Fen,
    StartFen,
    /// What a tag of this key would say.
    Tag(Key),
    /// A result as anybody may see it.
    Result,
    /// A result as one side sees it.
    ResultOf(Color),
    Winner,
    /// How the game ended, which tells a draw where there is no winner.
    Status,
    // A table of one person's games has these five.
    Player,
    Opponent,
    PlayerRating,
    OpponentRating,
    PlayersColor,
    /// One of two players, without a word on who had White.
    Either,
}

/// What stands between the name of a nested object and that of its member, in the name of their column.
pub(crate) const NESTING: char = '\u{1F}';

/// Each meaning with its names, from the surest on. A name is in lower case and without punctuation. `{}` stands for
/// `white` or `black`.
const NAMES: &[(Meaning, &str)] = &[
    (
        Meaning::Game,
        "pgn movetext moves sanmoves movessan san movespgn pgnmoves an movelist moveslist ucimoves movesuci uci lan notation transcript gametext",
    ),
    (Meaning::Fen, "fen"),
    (
        Meaning::StartFen,
        "startfen startingfen initialfen fenstart setupfen initialsetup startposition startingposition initialposition",
    ),
    (Meaning::Tag(Key::White), PLAYER),
    (Meaning::Tag(Key::Black), PLAYER),
    (Meaning::Tag(Key::WhiteElo), RATING),
    (Meaning::Tag(Key::BlackElo), RATING),
    (
        Meaning::Tag(Key::Date),
        "date utcdate gamedate dateplayed playedon playedat datetime createdat starttime startedat timestamp endtime",
    ),
    (Meaning::Tag(Key::Event), "event eventname tournamentname tournament"),
    (Meaning::Tag(Key::Site), "site"),
    (Meaning::Tag(Key::Round), "round roundnumber"),
    (Meaning::Tag(Key::Eco), "eco ecocode openingeco openingcode"),
    (Meaning::Tag(Key::Opening), "opening openingname openingfullname"),
    (Meaning::Tag(Key::Link), "link url gameurl gamelink"),
    (Meaning::Tag(Key::Variant), "variant rules"),
    (Meaning::Result, "result gameresult outcome gameoutcome ergebnis resultat resultado risultato"),
    (Meaning::Winner, "winner winnercolor winningside winnername winnerid"),
    (Meaning::ResultOf(Color::White), SIDES_RESULT),
    (Meaning::ResultOf(Color::Black), SIDES_RESULT),
    (Meaning::Result, "myresult playerresult userresult score points"),
    (Meaning::Status, "status victorystatus"),
    (Meaning::Player, "player playername username user"),
    (Meaning::Opponent, "opponent opponentname opponentusername"),
    (Meaning::PlayerRating, "myrating myelo playerrating playerelo userrating rating elo"),
    (Meaning::OpponentRating, "opponentrating opponentelo opprating oppelo"),
    (Meaning::PlayersColor, "mycolor mycolour playercolor playercolour usercolor playedas color colour side"),
    (Meaning::Either, "player1 player2 playera playerb playerone playertwo p1 p2 home away"),
];

const PLAYER: &str = "{} {}name {}player {}playername player{} name{} {}username {}user players{}username players{}name \
    {}id {}userid {}playerid players{}userid";
const RATING: &str = "{}elo {}rating elo{} rating{} {}rtg {}playerrating {}playerelo players{}rating";
const SIDES_RESULT: &str = "{}result result{} {}score score{} {}points points{}";

/// A column's name in lower case and without punctuation, so that `white_elo` and `White Elo` are one.
pub(super) fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Meaning {
    /// What a column's name means, and its rank: of two columns for one thing, the lower rank is the surer.
    pub fn of(name: &str) -> Option<(Self, usize)> {
        let name = plain(name);
        let all = NAMES.iter().flat_map(|&(meaning, names)| names.split(' ').map(move |known| (meaning, known)));
        let is_it = |meaning: Self, known: &str| match known.split_once("{}") {
            Some((before, after)) => {
                name.strip_prefix(before).and_then(|rest| rest.strip_suffix(after)) == Some(meaning.side().name())
            }
            None => name == known,
        };
        all.zip(0..).find(|&((meaning, known), _)| is_it(meaning, known)).map(|((meaning, _), rank)| (meaning, rank))
    }

    fn side(self) -> Color {
        match self {
            Self::Tag(Key::Black | Key::BlackElo) | Self::ResultOf(Color::Black) => Color::Black,
            _ => Color::White,
        }
    }
}

/// A known tag in its own spelling, also for `white_elo` or `White Elo`. Any other name stays.
pub(super) fn tag_name(column: &str) -> &str {
    let letters = || column.bytes().filter(|byte| !b"_ ".contains(byte)).map(|byte| byte.to_ascii_lowercase());
    let is_it = |name: &&str| name.bytes().map(|byte| byte.to_ascii_lowercase()).eq(letters());
    Key::KNOWN.iter().map(|key| key.name()).find(is_it).unwrap_or(column)
}

/// The names of a table's columns, with their meanings.
pub(super) struct Headings {
    pub names: Vec<String>,
    meanings: Vec<Option<(Meaning, usize)>>,
}

impl Headings {
    pub fn new(names: Vec<String>) -> Self {
        Self { meanings: names.iter().map(|name| Meaning::of(name)).collect(), names }
    }

    /// The columns that have one of some meanings, from the surest on.
    pub fn matching(&self, is_wanted: impl Fn(Meaning) -> bool) -> Vec<usize> {
        let is_it = |column: &usize| self.meaning(*column).is_some_and(&is_wanted);
        let mut columns: Vec<usize> = (0..self.names.len()).filter(is_it).collect();
        columns.sort_by_key(|&column| self.meanings[column].map(|(_, rank)| rank));
        columns
    }

    pub fn all(&self, meaning: Meaning) -> Vec<usize> {
        self.matching(|other| other == meaning)
    }

    pub fn first(&self, meaning: Meaning) -> Option<usize> {
        self.all(meaning).first().copied()
    }

    pub fn meaning(&self, column: usize) -> Option<Meaning> {
        self.meanings[column].map(|(meaning, _)| meaning)
    }

    pub fn is_named(&self, column: usize, names: &[&str]) -> bool {
        names.contains(&plain(&self.names[column]).as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_known_in_any_case_and_a_name_beats_an_id() {
        let names = ["white_id", "White Player", "blackRating", "players.black.user.name", "white_rating_diff"];
        let headings = Headings::new(names.map(String::from).into());
        assert_eq!(headings.all(Meaning::Tag(Key::White)), [1, 0]);
        let others = [2, 3, 4].map(|column| headings.meaning(column));
        assert_eq!(others, [Some(Meaning::Tag(Key::BlackElo)), Some(Meaning::Tag(Key::Black)), None]);
    }
}
