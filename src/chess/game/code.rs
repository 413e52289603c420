//! The catalogue of findings. `arbiter explain`, the findings page and the tests all read this one table.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) enum Severity {
    Error,
    Warning,
    /// A warning that only `--pedantic` asks for.
    Form,
}

impl Severity {
    pub fn name(self) -> &'static str {
        if self == Self::Error { "error" } else { "warning" }
    }
}

/// What the manual says of a finding.
pub(crate) struct Explanation {
    pub name: &'static str,
    pub severity: Severity,
    /// The article of the FIDE Laws; empty where none applies.
    pub article: &'static str,
    pub rule: &'static str,
    /// A game that raises the finding, and one close to it that does not. Empty where no short one exists.
    pub example: &'static str,
    pub near_miss: &'static str,
}

macro_rules! codes {
    ($($code:ident $name:literal $severity:ident $article:literal $rule:literal $example:literal $near_miss:literal;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
        pub(crate) enum Code { $($code),* }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$code),*];

            pub fn entry(self) -> &'static Explanation {
                match self {$(Self::$code => &Explanation {
                    name: $name,
                    severity: Severity::$severity,
                    article: $article,
                    rule: $rule,
                    example: $example,
                    near_miss: $near_miss,
                }),*}
            }
        }
    };
}

impl Code {
    pub fn name(self) -> &'static str {
        self.entry().name
    }

    pub fn severity(self) -> Severity {
        self.entry().severity
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }

    /// Whether it marks a written move that could not be played.
    pub fn is_bad_move(self) -> bool {
        self <= Self::UnreadableMove
    }
}

codes! {
    OwnPieceOnTarget "own-piece-on-target" Error "3.1"
        "A piece cannot move to a square that a piece of its own side holds."
        "1. Nd2 *" "1. d4 d5 2. Nd2 *";
    NoSuchPiece "no-such-piece" Error "3.10.2"
        "The move names a piece that the player does not have, or not on the file, rank or square given."
        "1. Ndf3 *" "1. Ngf3 *";
    UnreachableSquare "unreachable-square" Error "3.2 to 3.8"
        "No piece of the kind named moves in a way that leads to the square."
        "1. Nf3 d5 2. Ne6 *" "1. Nf3 d5 2. Ne5 *";
    PathBlocked "path-blocked" Error "3.5"
        "A bishop, rook or queen cannot pass over another piece."
        "1. Bc4 *" "1. e4 e5 2. Bc4 *";
    PawnBlocked "pawn-blocked" Error "3.7.1"
        "A pawn advances only onto and over empty squares."
        "1. e4 e5 2. e5 *" "1. e4 e6 2. e5 *";
    PawnDoubleStep "pawn-double-step" Error "3.7.2"
        "A pawn may advance two squares only on its first move."
        "1. e3 a6 2. e5 *" "1. e3 a6 2. d4 *";
    NothingToCapture "nothing-to-capture" Error "3.7.3"
        "A pawn moves diagonally only to capture."
        "1. e4 e6 2. exd5 *" "1. e4 d5 2. exd5 *";
    EnPassantExpired "en-passant-expired" Error "3.7.3.2"
        "A capture en passant is open only on the move right after the pawn's double step."
        "1. e4 a6 2. e5 d5 3. h3 h6 4. exd6 *" "1. e4 a6 2. e5 d5 3. exd6 *";
    PromotionMissing "promotion-missing" Error "3.7.3.3"
        "A pawn that reaches the last rank must become a queen, rook, bishop or knight, and the record must say which."
        "[FEN \"8/P6k/8/8/8/8/8/4K3 w - - 0 1\"]\n1. a8 *" "[FEN \"8/P6k/8/8/8/8/8/4K3 w - - 0 1\"]\n1. a8=R *";
    PromotionInvalid "promotion-invalid" Error "3.7.3.3"
        "Only a pawn on the last rank is promoted, and never to a king or a pawn."
        "[FEN \"8/P6k/8/8/8/8/8/4K3 w - - 0 1\"]\n1. a8=K *" "[FEN \"8/P6k/8/8/8/8/8/4K3 w - - 0 1\"]\n1. a8=Q *";
    CastlingRightLost "castling-right-lost" Error "3.8.2.1"
        "The right to castle is lost once the king or that rook has moved, or the rook is captured."
        "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. Rg1 d6 5. Rh1 c6 6. O-O *" "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. Rg1 d6 5. Rh1 O-O *";
    CastlingBlocked "castling-blocked" Error "3.8.2.2"
        "Every square that the king or the rook crosses or lands on must be free of other pieces."
        "1. d4 d5 2. Bf4 Bf5 3. Qd2 Qd7 4. O-O-O *" "1. d4 d5 2. Bf4 Bf5 3. Qd2 Qd7 4. Nc3 Nc6 5. O-O-O *";
    CastlingOutOfCheck "castling-out-of-check" Error "3.8.2.2"
        "A king in check cannot castle."
        "[FEN \"4k3/4r3/8/8/8/8/8/4K2R w K - 0 1\"]\n1. O-O *" "[FEN \"4k3/7r/8/8/8/8/8/4K2R w K - 0 1\"]\n1. O-O *";
    CastlingThroughCheck "castling-through-check" Error "3.8.2.2"
        "A castling king cannot cross an attacked square. The rook may."
        "[FEN \"4k3/8/b7/8/8/8/8/4K2R w K - 0 1\"]\n1. O-O *" "[FEN \"1r2k3/8/8/8/8/8/8/R3K3 w Q - 0 1\"]\n1. O-O-O *";
    CastlingIntoCheck "castling-into-check" Error "3.8.2.2"
        "A castling king cannot land on an attacked square."
        "[FEN \"4k1r1/8/8/8/8/8/8/4K2R w K - 0 1\"]\n1. O-O *" "[FEN \"4k2r/8/8/8/8/8/8/4K2R w K - 0 1\"]\n1. O-O *";
    KingIntoCheck "king-into-check" Error "3.9.2"
        "A king cannot move to an attacked square, even if the attacker is pinned."
        "[FEN \"3rk3/8/8/8/8/8/8/4K3 w - - 0 1\"]\n1. Kd2 *" "[FEN \"3rk3/8/8/8/8/8/8/4K3 w - - 0 1\"]\n1. Ke2 *";
    PiecePinned "piece-pinned" Error "3.9.2"
        "No move may open a line to the player's own king."
        "1. d4 e6 2. c4 Bb4+ 3. Nc3 a6 4. Ne4 *" "1. d4 e6 2. c4 Bb4+ 3. Nc3 Be7 4. Ne4 *";
    CheckIgnored "check-ignored" Error "3.9.2"
        "A check must be met: by moving the king, capturing the checking piece or blocking its line."
        "1. d4 e6 2. c4 Bb4+ 3. Nf3 *" "1. d4 e6 2. c4 Bb4+ 3. Nd2 *";
    MoveAfterEnd "move-after-end" Error "5.1.1"
        "Checkmate and stalemate end the game at once, and so does the end by a variant's own rule."
        "1. f3 e5 2. g4 Qh4# 3. a3 0-1" "1. f3 e5 2. h3 Qh4+ 3. g3 *";
    CaptureCompulsory "capture-compulsory" Error ""
        "In antichess, a player who can capture must."
        "[Variant \"Antichess\"]\n1. e4 d5 2. Nf3 *" "[Variant \"Antichess\"]\n1. e4 d5 2. exd5 *";
    OwnKingExplodes "own-king-explodes" Error ""
        "In atomic, no capture may blow up the player's own king. So a king never captures, and nothing is captured beside it."
        "[Variant \"Atomic\"]\n1. e4 Nf6 2. a3 Nd5 3. a4 Nf4 4. a5 Ne2 5. Qxe2 *" "[Variant \"Atomic\"]\n1. e4 Nf6 2. a3 Nd5 3. exd5 *";
    CheckForbidden "check-forbidden" Error ""
        "In racing kings, no move may give check."
        "[Variant \"Racing Kings\"]\n1. Nc3 *" "[Variant \"Racing Kings\"]\n1. Nd4 *";
    NotInHand "not-in-hand" Error ""
        "In crazyhouse, a player can drop only a piece that they have captured and not yet dropped."
        "[Variant \"Crazyhouse\"]\n1. e4 d5 2. exd5 Qxd5 3. N@f3 *" "[Variant \"Crazyhouse\"]\n1. e4 d5 2. exd5 Qxd5 3. P@f3 *";
    IllegalDrop "illegal-drop" Error ""
        "In crazyhouse, a piece is dropped on an empty square, and a pawn never on the first or last rank."
        "[Variant \"Crazyhouse\"]\n1. e4 d5 2. exd5 Qxd5 3. P@d8 *" "[Variant \"Crazyhouse\"]\n1. e4 d5 2. exd5 Qxd5 3. P@d6 *";
    AmbiguousMove "ambiguous-move" Error "C.10"
        "Where two pieces of a kind can legally go to a square, the record must say which did."
        "1. d4 d5 2. Nf3 Nf6 3. Nd2 *" "1. d4 e6 2. c4 Bb4+ 3. Nc3 Nf6 4. e3 b6 5. Ne2 *";
    UnreadableMove "unreadable-move" Error ""
        "A word among the moves is not a move in any spelling that arbiter reads."
        "1. e4 e5 2. Nf9 *" "1. e4 e5 2. Ng1-f3 *";
    AmbiguousLanguage "ambiguous-language" Error ""
        "The game is legal in two languages that give its letters different meanings. `--language` settles it."
        "1. e4 e5 2. Se2 *"
        "1. e4 e5 2. Sf3 Sc6 *";
    InvalidFen "invalid-fen" Error ""
        "A FEN cannot be read. The message names the rank or the field."
        "[FEN \"4k3/8/9/8/8/8/8/4K3 w - - 0 1\"]\n*" "[FEN \"4k3/8/8/8/8/8/8/4K3\"]\n*";
    ImpossiblePosition "impossible-position" Error "3.10.3"
        "No game can reach the position: a side has not exactly one king, a pawn stands on the first or last rank, or the side that has just moved is in check. In a file of positions, also the faults under `composed-position`."
        "[FEN \"4k3/8/8/8/8/8/4R3/4K3 w - - 0 1\"]\n*" "[FEN \"4k3/8/8/8/8/8/4R3/4K3 b - - 0 1\"]\n*";
    WrongSideToMove "wrong-side-to-move" Error ""
        "The `FEN` tag gives one side the move, but the movetext starts with a move of the other."
        "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]\n1... Kd7 2. e4 *" "[FEN \"4k3/8/8/8/8/8/4P3/4K3 b - - 0 1\"]\n1... Kd7 2. e4 *";
    UnclosedComment "unclosed-comment" Error ""
        "A `{` has no `}` before the next game or the end of the input."
        "1. e4 {best by test e5 *" "1. e4 {best by test} e5 *";
    UnclosedVariation "unclosed-variation" Error ""
        "A `(` has no `)` before the game ends."
        "1. e4 (1. d4 d5 *" "1. e4 (1. d4 d5) *";
    UnclosedTag "unclosed-tag" Error ""
        "A tag pair has no closing `]`."
        "[White \"Morphy\"\n[Black \"Anderssen\"]\n1. e4 *" "[White \"Morphy]\n[Black \"Anderssen\"]\n1. e4 *";
    TruncatedGame "truncated-game" Error ""
        "The input ends inside a tag or right after a move number."
        "1. e4 e5 2." "1. e4 e5 2. Nf3 *";
    LimitExceeded "limit-exceeded" Error ""
        "The game is larger than 32 MiB, or has over 8 million tokens, 10,000 tags, a tag of 64 KiB or variations 10,000 deep."
        "" "";
    WrongResult "wrong-result" Warning "5.1.1"
        "The result contradicts a checkmate, a stalemate or a dead position on the board, or since July 2014 a fivefold repetition or 75 moves; or the end by a variant's own rule. `*` contradicts nothing."
        "1. f3 e5 2. g4 Qh4# 1-0" "1. f3 e5 2. g4 Qh4# *";
    ResultMismatch "result-mismatch" Warning ""
        "The `Result` tag and the movetext give different results. The tag counts."
        "[Result \"1-0\"]\n1. e4 e5 0-1" "[Result \"1-0\"]\n1. e4 e5 1:0";
    WinnerCannotMate "winner-cannot-mate" Warning "5.1.2 and 6.9"
        "A loss on time or by resignation is a draw if the winner could not mate by any series of legal moves."
        "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 90\"]\n90. Ra2 0-1" "[FEN \"4k3/7p/8/8/8/8/8/R3K3 w - - 0 90\"]\n90. Ra2 0-1";
    PlayAfterEnd "play-after-end" Warning "9.6"
        "Moves follow a position that ends the game by itself: too little material, locked pawns, and since July 2014 a fivefold repetition or 75 moves without a capture or pawn move."
        "[FEN \"4k3/8/8/8/8/8/4r3/4K3 w - - 0 60\"]\n60. Kxe2 Ke7 1/2-1/2" "[FEN \"4k3/8/8/8/8/8/4r3/4K3 w - - 0 60\"]\n60. Kxe2 1/2-1/2";
    FalseCheck "false-check" Warning "C.13"
        "A move marked `+` gives no check."
        "1. e4 e5 2. Qh5+ *" "1. e4 f5 2. Qh5+ *";
    FalseMate "false-mate" Warning "C.13"
        "A move marked `#` is not checkmate."
        "1. e4 f5 2. Qh5# *" "1. e4 f5 2. d4 g5 3. Qh5# *";
    FalseCapture "false-capture" Warning "C.9"
        "A move marked `x` captures nothing."
        "1. Nxf3 *" "1. Nf3 e5 2. Nxe5 *";
    WrongMoveNumber "wrong-move-number" Warning ""
        "The move numbers skip or repeat, which often means that moves were lost or copied twice."
        "1. e4 e5 3. Nf3 *" "1. e4 1... e5 2. Nf3 *";
    WrongPlyCount "wrong-ply-count" Warning ""
        "The `PlyCount` tag differs from the number of half-moves in the main line."
        "[PlyCount \"3\"]\n1. e4 e5 *" "[PlyCount \"2\"]\n1. e4 e5 *";
    ImpossibleDate "impossible-date" Warning ""
        "`Date` or `UTCDate` names a day that no calendar has."
        "[Date \"2023.02.29\"]\n1. e4 *" "[Date \"2024.02.29\"]\n1. e4 *";
    RepeatedTag "repeated-tag" Warning ""
        "A tag stands twice in one game. The last value counts."
        "[Round \"1\"]\n[Round \"2\"]\n1. e4 *" "[Round \"1\"]\n[Board \"2\"]\n1. e4 *";
    NullMove "null-move" Warning "1.2"
        "The main line holds a pass. In a variation, a pass is an ordinary way to show a threat."
        "1. e4 -- 2. d4 *" "1. e4 e5 (1... -- 2. d4) *";
    MissingResult "missing-result" Warning ""
        "The movetext does not end with a result, so the game may be incomplete."
        "1. e4 e5\n" "1. e4 e5 *";
    StaleCastlingRight "stale-castling-right" Warning "3.8.2.1"
        "A FEN gives a castling right whose king or rook is not in place. The right is dropped."
        "[FEN \"4k3/8/8/8/8/8/8/4KR2 w K - 0 1\"]\n*" "[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"]\n*";
    StaleEnPassant "stale-en-passant" Warning "3.7.3.1"
        "A FEN names an en passant square that no pawn can just have crossed. The square is dropped."
        "[FEN \"4k3/8/8/8/8/8/4P3/4K3 b - e3 0 1\"]\n*" "[FEN \"4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1\"]\n*";
    ComposedPosition "composed-position" Warning "3.10.3"
        "A game starts from a position with more pieces than promotions explain, or with checks that no single move gives. Teachers and composers do this on purpose, so the game is replayed."
        "[FEN \"4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - - 0 1\"]\n*" "[FEN \"4k3/8/8/8/8/P7/1PPPPPPP/4K3 w - - 0 1\"]\n*";
    IllegalOperand "illegal-operand" Warning ""
        "A move in an EPD operation, `bm`, `am`, `sm` or `pv`, cannot be played in its position."
        "" "";
    MovesInComment "moves-in-comment" Warning ""
        "A comment runs over the game's next moves and into a `{`, so its own `}` was probably lost."
        "1. e4 {open) 1... e5 2. Nf3 {attack} *" "1. e4 {open} 1... e5 2. Nf3 {attack} *";
    SkippedText "skipped-text" Warning ""
        "A line between games holds moves, but does not start a game; or a row of a table has no position. It is skipped."
        "1. e4 e5 1-0 2. Nf3 Nc6" "1. e4 e5 1-0 White was late";
    TagRoster "tag-roster" Form ""
        "The export format starts with `Event`, `Site`, `Date`, `Round`, `White`, `Black` and `Result`, in that order."
        "[White \"?\"]\n\n1. e4 *"
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n[Black \"?\"]\n[Result \"*\"]\n\n1. e4 *";
    NonCanonicalMove "non-canonical-move" Form ""
        "The export format has one spelling for each move: the shortest English SAN."
        "1. Ngf3 *" "1. Nf3 *";
    MissingCheckMark "missing-check-mark" Form ""
        "The export format marks every check with `+` and every mate with `#`."
        "1. e4 f5 2. Qh5 *" "1. e4 f5 2. Qh5+ *";
    NonStandardSyntax "non-standard-syntax" Form ""
        "A tag, date, result, sign, move number, space or stray character is not written as the export format asks."
        "1. e4! e5 *" "1. e4 $1 1... e5 *";
    LongLine "long-line" Form ""
        "Lines of movetext in the export format have at most 79 characters. A single longer word is let pass."
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O *"
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3\nO-O *";
}
