import json
import re
from pathlib import Path

import pgn_arbiter
import pyarrow
import pytest
from pgn_arbiter.spark import map_in_arrow

PROJECT = Path(__file__).parents[2]


def test_two_workers_give_the_totals_of_the_command(spark, arbiter):
    totals = json.loads(arbiter("stats", "archive", "--format", "json").stdout)
    files = spark.createDataFrame([("archive/a.pgn", 1), ("archive/b.pgn", 2)], ["path", "part"]).repartition(2)
    moves = map_in_arrow(files, "moves", paths="path", keep=["part"], columns=["game", "capture", "board"]).collect()
    assert (len(moves), sum(move.capture for move in moves)) == (totals["plies"], totals["captures"])
    assert len({(move.part, move.game) for move in moves}) == totals["games"]
    assert {len(move.board) for move in moves} == {64}


def test_each_row_keeps_the_key_of_its_game(spark):
    games = pyarrow.table(pgn_arbiter.games("games.pgn", ["game", "plies", "moves=uci"])).to_pylist()
    rows = [(100 + game["game"], game["moves"]) for game in games] + [(0, "1. e4 e5 2. Ke3 *")]
    table = spark.createDataFrame(rows, ["key", "movetext"]).repartition(2)
    plies = map_in_arrow(table, "games", keep=["key"], columns="plies", verdict="valid").collect()
    assert sorted(map(tuple, plies)) == [(100 + game["game"], game["plies"]) for game in games]
    errors = map_in_arrow(table, "check", keep=["key"]).where("severity = 'error'").collect()
    assert [(error.key, error.code) for error in errors] == [(0, "unreachable-square")]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_examples_run(page, spark, capsys):
    blocks = re.findall(r"```python\n(.*?)```", (PROJECT / page).read_text(), re.DOTALL)
    for block in blocks:
        exec(block, {})
    assert blocks and capsys.readouterr().out
