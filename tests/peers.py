"""Checks of arbiter's output by other programs: python-chess, DuckDB, pandas and Chromium.

Run with `python3 tests/peers.py`, with `arbiter` on the path and `ARBITER_CORPUS` set.
"""

import collections
import csv
import io
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import chess.pgn
import chess.polyglot
import duckdb
import pandas

CORPUS = Path(os.environ["ARBITER_CORPUS"]).resolve()
LICHESS, TWIC = CORPUS / "online/lichess.pgn", CORPUS / "tournament/twic1599.pgn"


def run(*command):
    return subprocess.run(command, capture_output=True, check=True).stdout


def games(text):
    stream = io.StringIO(text)
    return list(iter(lambda: chess.pgn.read_game(stream), None))


def decoded(data):
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252")


def text_of(path):
    """Line by line, since archives that were joined mix their encodings."""
    return "".join(map(decoded, path.read_bytes().splitlines(keepends=True)))


def content(game):
    """Every move with its depth and NAGs, and the words of every comment."""
    found, stack = [], [(game, 0)]
    while stack:
        node, depth = stack.pop()
        before, after = (" ".join(getattr(node, name, [])).split() for name in ["starting_comments", "comments"])
        found.append((depth, node.move, sorted(node.nags), before, after))
        stack += [(child, depth + 1) for child in node.variations]
    return found


class Peers(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_python_chess_finds_everything_in_what_fix_writes(self):
        with open(CORPUS / "expected.tsv", encoding="utf-8") as table:
            paths = [row["path"] for row in csv.DictReader(table, delimiter="\t") if row["kind"] != "messy"]
        for path in paths:
            before, after = games(text_of(CORPUS / path)), games(run("arbiter", "fix", CORPUS / path).decode())
            with self.subTest(path):
                self.assertEqual(len(before), len(after))
                for old, new in zip(before, after, strict=False):
                    tags = dict(old.headers)
                    if tags.get("Date") == "?":
                        tags["Date"] = "????.??.??"
                    self.assertEqual(tags.items() - dict(new.headers).items(), set())
                    self.assertEqual(content(old), content(new))

    def test_python_chess_finds_in_our_book_the_moves_that_it_counts_itself(self):
        weights, boards = collections.defaultdict(collections.Counter), {}
        for game in games(text_of(TWIC)):
            board, met = game.board(), set()
            for move in list(game.mainline_moves())[:12]:
                key, result = chess.polyglot.zobrist_hash(board), game.headers["Result"]
                if key not in met:
                    weights[key][move] += 2 * (result == ("1-0" if board.turn else "0-1")) + (result == "1/2-1/2")
                met.add(key)
                boards[key] = board.copy(stack=False)
                board.push(move)
        run("arbiter", "tree", TWIC, "--depth", "12", "-o", self.folder / "book.bin")
        with chess.polyglot.open_reader(self.folder / "book.bin") as book:
            self.assertEqual(len(book), sum(len(+moves) for moves in weights.values()))
            for key, board in boards.items():
                self.assertEqual({entry.move: entry.weight for entry in book.find_all(board)}, +weights[key])

    def test_duckdb_and_pandas_load_the_rows_with_their_types(self):
        wanted = {
            "games": (438, {"game": "BIGINT", "white": "VARCHAR", "white_elo": "BIGINT", "result": "VARCHAR"}),
            "moves": (28538, {"ply": "BIGINT", "san": "VARCHAR", "check": "BOOLEAN", "clock": "DOUBLE"}),
        }
        for command, (count, types) in wanted.items():
            for extension, load in [("parquet", pandas.read_parquet), ("csv", pandas.read_csv)]:
                path = self.folder / f"{command}.{extension}"
                run("arbiter", command, LICHESS, "-o", path)
                table, frame = duckdb.sql(f"from '{path}'"), load(path)
                self.assertEqual([len(table), len(frame)], [count, count])
                self.assertEqual({name: str(table[name].types[0]) for name in types}, types)
                kinds = {"BIGINT": "i", "VARCHAR": "O", "BOOLEAN": "b", "DOUBLE": "f"}
                self.assertEqual([frame[name].dtype.kind for name in types], [kinds[kind] for kind in types.values()])

    def test_the_report_fits_a_phone_and_follows_the_colour_scheme(self):
        hostile, page = self.folder / "hostile.pgn", self.folder / "page.html"
        hostile.write_text('[White "<img src=x onerror=document.write(1)>"]\n\n1. e4 1-0\n\n' * 30)
        report = run("arbiter", "stats", LICHESS, hostile, "--by", "player", "--format", "html").decode()
        probe = """<iframe width=360 height=700></iframe><script>
            const frame = document.querySelector("iframe");
            frame.onload = () => { const page = frame.contentDocument; document.title = JSON.stringify([
                page.documentElement.scrollWidth <= 360, page.images.length, page.querySelector("td.key").textContent,
                page.querySelectorAll(".board span").length, frame.contentWindow.getComputedStyle(page.body).backgroundColor]) };
            frame.srcdoc = REPORT;</script>"""
        page.write_text(probe.replace("REPORT", json.dumps(report).replace("<", "\\u003c")))
        flags = ["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
        flags += [f"--user-data-dir={self.folder / 'profile'}", "--dump-dom"] + ["--no-sandbox"] * (os.geteuid() == 0)
        for scheme, background in [(1, "rgb(245, 243, 238)"), (0, "rgb(22, 24, 25)")]:
            dom = run("chromium", *flags, f"--blink-settings=preferredColorScheme={scheme}", page.as_uri()).decode()
            seen = json.loads(re.search("<title>(.*?)</title>", dom)[1])
            self.assertEqual(seen, [True, 0, "&lt;img src=x onerror=document.write(1)&gt;", 192, background])


if __name__ == "__main__":
    unittest.main()
