"""Holds each row of docs/pgn-extract.md to the program itself. It is run as peers.py is."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from peers import CORPUS, LICHESS, TWIC, content, decoded, games

PROGRAM = shutil.which("pgn-extract", path=os.environ["PATH"] + ":/usr/games")
PROJECT = Path(__file__).resolve().parent.parent
NAJDORF = "rnbqkb1r/1p2pppp/p2p1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R"
SHUFFLE = " ".join(f"Kb{rank} Kg{rank}" for rank in [2, 3, 4, 5, 6, 5, 4, 3] * 7)
RARE = f"""
[Site "contradicted"]\n[Round "1"]\n[White "A"]\n[Black "B"]\n[Result "1-0"]\n\n1. d4 d5 0-1\n
[Site "mated"]\n[Round "1"]\n[White "A"]\n[Black "B"]\n[Result "1-0"]\n\n1. f3 e5 2. g4 Qh4# 1-0\n
[Site "quiet"]\n[Round "1"]\n[White "A"]\n[Black "B"]\n[Result "*"]\n[SetUp "1"]\n[FEN "4r3/8/8/8/8/8/8/K6k w - - 0 1"]\n\n{SHUFFLE} *\n
"""


def identities(text):
    """The site, round and players of each game."""
    return list(zip(*[iter(re.findall(r'(?m)^\[(?:Site|Round|White|Black) "(.*)"\]', text))] * 4, strict=False))


def trees(text):
    return [content(game) for game in games(text)]


def lines(text):
    return sorted([move.uci() for move in game.mainline_moves()] for game in games(text))


def words(text):
    return re.sub(r"(?m)^\[.*|\d+\.+|[+#]", "", text).split()


def matches(pattern):
    return lambda text: re.findall(pattern, text)


BOARDS = matches(r"((?:\w+/){7}\w+)\s+([wb])")
PLAIN = "--strip comments,variations,nags"

# Their flags, ours, and the text of the file that FILE stands for. Both must select the same games.
SELECTIONS = [
    ("-TpPraggnanandhaa", "--player Praggnanandhaa", ""),
    ("-TwKramnik", "--white Kramnik", ""),
    ("-TbKramnik", "--black Kramnik", ""),
    ("-Tr0-1", "--result 0-1", ""),
    ("-TeB2", "--eco B2", ""),
    ("-Tda2011", "--since 2012", ""),
    ("-Tdb2000", "--until 1999", ""),
    ("-tFILE", "--min-elo 2200", 'WhiteElo >= "2200"\nBlackElo >= "2200"\n'),
    ("-tFILE", "--min-elo 2700 --either", 'Elo >= "2700"\n'),
    ("-tFILE", "--tag 'WhiteTitle = WGM'", 'WhiteTitle "WGM"\n'),
    ("-tFILE", f"--position {NAJDORF}", f'FENPattern "{NAJDORF}"\n'),
    ("-xFILE", "--lines FILE", "e4 c5 Nf3 d6\nd4 Nf6 c4 g6\n"),
    ("-vFILE -P", "--moves '1. e4 c5'", "e4 c5\n"),
    ("-zFILE", "--material KRPvKR", "0 rp r\n"),
    ("-pl40 -pu60", "--min-plies 40 --max-plies 60", ""),
    ("-bu30 -bl20", "--min-plies 39 --max-plies 60", ""),
    ("--checkmate", "--end checkmate", ""),
    ("--stalemate", "--end stalemate", ""),
    ("--fifty", "--has fifty-moves", ""),
    ("--repetition", "--has repetition", ""),
    ("--underpromotion", "--has underpromotion", ""),
    ("--nobadresults", "--finding result-mismatch --invert", ""),
    ("--selectonly 3:5", "--skip 2 --limit 3", ""),
    ("--stopafter 7", "--limit 7", ""),
    ("-D -pl1", "--unique=moves --min-plies 1", ""),
    ("-pl1 -dFILE -o/dev/null; cat FILE", "--min-plies 1 --unique=moves --duplicates FILE >/dev/null; cat FILE", ""),
    ("-Tr1-0 -nFILE -o/dev/null; cat FILE", "--result 1-0 --invert", ""),
    ("-oFILE; cat FILE", "-o FILE; cat FILE", ""),
]
# pgn-extract misses material that Black holds only after the last move, and the repetition of a position that a pawn's
# double step first brought about.
OVERLOOKED = {"-zFILE": {"Kramnik, Vladimir"}, "--repetition": {"Choubey,Saurabh", "Velpula,Sarayu", "Slim,Nadim"}}

# Their flags, our command, and what must be equal in the outputs.
REWRITES = [
    ("-C", "filter --strip comments", trees),
    ("-N", "filter --strip nags", trees),
    ("-V", "filter --strip variations", trees),
    ("--notags -C -N -V", f"filter {PLAIN},tags", str.split),
    ("-7", "filter --keep-tags roster", matches(r'(?m)^\[\w+ ".*')),
    ("-e/usr/share/pgn-extract/eco.pgn", "filter --add-opening", matches(r'\[ECO "(.)')),
    ("--plylimit 9", "filter --cut 9", lines),
    ("--splitvariants", "filter --split-variations", lines),
    ("-w1000 -C -N -V", f"filter {PLAIN} --width 1000", matches(r"(?m)^1\..*")),
    ("-Wsan -C -N -V", f"filter {PLAIN} --notation san", words),
    ("-Wxolalg -C -N -V | sed 's/\\([18]\\)Q/\\1=Q/'", f"filter {PLAIN} --notation long", words),
    ("-Wuci", "filter --format uci", matches(r"\b(?:[a-h][1-8]){2}")),
    ("-WsanBSLTDK -C -N -V", f"filter {PLAIN} --to-language de", words),
    ("-Wepd -V", "filter --format epd", BOARDS),
    ("-F -C -V", "filter --format fen", BOARDS),
    ("--fencomments -C -V", "moves --columns fen", BOARDS),
    ("--plycount | grep PlyCount", "filter --compute-tag PlyCount=plies | grep PlyCount", str.split),
    ("-#3; grep -c Event [0-9].pgn", "filter --split-every 3 -o '{}.pgn'; grep -c Event 0*.pgn", matches(r":\d+")),
]


class PgnExtract(unittest.TestCase):
    def shell(self, script, side=""):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "FILE").write_text(side)
            done = subprocess.run(script, shell=True, cwd=folder, capture_output=True)
            self.assertLess(done.returncode, 2, done.stderr)
            return "".join(map(decoded, done.stdout.splitlines(keepends=True))).replace("\r", "")

    def outputs(self, archive, theirs, ours, side=""):
        """The archive goes before what follows a command."""
        commands = [f"{PROGRAM} -s {theirs}", f"arbiter {ours}"]
        return [self.shell(re.sub(r"$|(?=;| \|)", f" {shlex.quote(str(archive))} ", it, count=1), side) for it in commands]

    def test_both_select_the_same_games(self):
        archive = Path(self.enterContext(tempfile.TemporaryDirectory()), "archive.pgn")
        parts = [path.read_bytes() for path in [LICHESS, TWIC, TWIC, CORPUS / "tournament/dortmund.pgn"]]
        archive.write_bytes(b"\n\n".join([*parts, RARE.encode()]))
        for theirs, ours, side in SELECTIONS:
            peers, mine = map(identities, self.outputs(archive, theirs, f"filter {ours}", side))
            with self.subTest(ours):
                self.assertTrue(peers)
                extra = [game for game in mine if game not in peers]
                self.assertEqual({game[2] for game in extra}, OVERLOOKED.get(theirs, set()))
                self.assertEqual([game for game in peers if game not in mine], [])
                self.assertTrue([game for game in mine if game not in extra] == peers)

    def test_both_write_the_same(self):
        for theirs, ours, view in REWRITES:
            peers, mine = map(view, self.outputs(PROJECT / "fixtures/games.pgn", theirs, ours))
            with self.subTest(ours):
                self.assertTrue(peers)
                self.assertEqual(mine, peers)

    def test_both_report_the_same_games_split_by_the_same_codes_and_write_json(self):
        peers, mine = self.outputs(PROJECT / "fixtures/scoresheets.pgn", "-r 2>&1", "check")
        self.assertEqual([peers.count("Failed to make move"), mine.count("--> ")], [2, 2])
        peers, mine = self.outputs(TWIC, "-E3; ls", "filter --split-by ECO; ls")
        self.assertEqual(*(re.findall(r"[A-E]\d\d\.pgn", names) for names in [peers, mine]))
        peers, mine = self.outputs(PROJECT / "fixtures/games.pgn", "--json -C -N -V", "filter --format jsonl")
        self.assertEqual(re.findall(r'"White" : "(.*)"', peers), [json.loads(line)["tags"]["White"] for line in mine.splitlines()])

    def test_each_flag_of_the_table_is_tried(self):
        tried = " ".join([row[0] for row in SELECTIONS + REWRITES] + ["-r -E3 --json"]).split()
        for row in re.findall(r"(?m)^\| (.*?) \|", (PROJECT / "docs/pgn-extract.md").read_text()):
            for flag in re.findall(r"`(-[^` ]+?)N?[` ]", row):
                self.assertTrue(any(word.startswith(flag) for word in tried), flag)


if __name__ == "__main__":
    unittest.main()
