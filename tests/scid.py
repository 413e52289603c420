"""Has Scid write databases from our fixtures, which arbiter must read as it reads the PGN. It is run as peers.py is."""

import os
import shutil
import tempfile
import unittest
from pathlib import Path

from peers import content, games, run

SCID = shutil.which("tkscid", path=os.environ["PATH"] + ":/usr/games")
FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
IMPORT = """
set base [sc_base create SCID4 [lindex $argv 0]]
sc_base import $base [lindex $argv 1]
foreach game [lrange $argv 2 end] { sc_base gameflag $base $game set D }
sc_base close $base
exit
"""
TAGS = ["Event", "Site", "Date", "Round", "White", "Black", "Result", "WhiteElo", "BlackElo", "WhiteUSCF", "ECO", "FEN"]
RARE = """
[Event "Passes"] [Site "Zürich"] [Date "2024.??.??"] [Round "1.2"] [White "Müller, Jörg"] [Black "Карякин"] [Result "*"]
[WhiteUSCF "1900"] [BlackElo "2101"] [ECO "B90a"]

{Before} 1. e4 $1 -- 2. d4 {Белые} ({Or} 2. Nf3 d5 3. e5 (3. exd5) f5 4. exf6) 2... e6 3. Qh5 $14 $36 *

[Event "Promotions"] [Site "?"] [Date "1999.01.20"] [Round "?"] [White "A"] [Black "B"] [Result "1/2-1/2"] [SetUp "1"]
[FEN "1r4n1/P1P2P1P/4k3/8/8/4K3/p1p2p1p/1R4N1 w - - 0 40"]

40. axb8=Q (40. a8=R a1=B) axb1=R 41. c8=B+ Kf6 42. hxg8=N+ Kg7 1/2-1/2

[Event "Castling"] [Site "?"] [Date "1851.06.21"] [Round "?"] [White "A"] [Black "B"] [Result "0-1"] [SetUp "1"]
[FEN "r3k2r/8/8/8/4pP2/8/8/R3K2R b KQkq f3 0 53"]

53... exf3 54. O-O-O (54. O-O O-O-O 55. Rxf3 Rd1+) O-O 55. Rd7 Rfe8 0-1
"""


def read(*arguments):
    found = games(run("arbiter", "filter", *arguments).decode())
    return [([game.headers.get(tag) for tag in TAGS], content(game)) for game in found]


class Scid(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def database(self, pgn, *deleted):
        (self.folder / "import.tcl").write_text(IMPORT)
        run(SCID, self.folder / "import.tcl", self.folder / pgn.stem, pgn, *deleted)
        return self.folder / f"{pgn.stem}.si4"

    def test_a_database_has_the_games_that_it_was_made_from(self):
        rare = self.folder / "rare.pgn"
        rare.write_text(RARE.replace("] [", "]\n["), encoding="utf-8")
        for pgn in [FIXTURES / "games.pgn", FIXTURES / "club.pgn", rare]:
            with self.subTest(pgn.name):
                self.assertGreater(len(read(pgn)), 2)
                self.assertEqual(read(self.database(pgn)), read(pgn))

    def test_deleted_games_are_left_out_and_the_others_keep_their_numbers(self):
        database = self.database(FIXTURES / "games.pgn", "2", "5")
        numbers = run("arbiter", "games", "--columns", "game", "--format", "csv", database).split()
        self.assertEqual(numbers, [b"game", b"1", b"3", b"4", b"6", b"7"])


if __name__ == "__main__":
    unittest.main()
