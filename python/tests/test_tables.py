import gzip
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import chess
import duckdb
import pandas
import pgn_arbiter
import polars
import pyarrow
import pyarrow.parquet
import pytest

MATE, ILLEGAL = "1. f3 e5 2. g4 Qh4# 0-1", "1. e4 e5 2. Ke3 *"


@pytest.mark.filterwarnings("ignore::pgn_arbiter.ArbiterWarning")
@pytest.mark.parametrize("command", ["games", "moves", "check", "stats"])
def test_a_table_is_the_commands_parquet(command, arbiter):
    arbiter(command, "games.pgn", "scoresheets.pgn", "--min-plies", "4", "-o", "table.parquet")
    ours = pyarrow.table(getattr(pgn_arbiter, command)(["games.pgn", Path("scoresheets.pgn")], min_plies=4))
    ours.validate(full=True)
    assert ours.num_rows > 0
    assert ours.equals(pyarrow.parquet.read_table("table.parquet"))


def test_each_library_reads_the_same_table_as_often_as_it_likes():
    games = pgn_arbiter.games("games.pgn", ["white", "plies"])
    plies = sum(pyarrow.table(games)["plies"].to_pylist())
    assert polars.DataFrame(games)["plies"].sum() == plies
    assert pandas.DataFrame.from_arrow(games)["plies"].sum() == plies
    assert duckdb.sql("select sum(plies) from games").fetchall() == [(plies,)]


def test_boards_and_moves_are_those_of_python_chess():
    columns = ["fen_before", "board", "legal_moves", "uci", "move_code"]
    rows = pyarrow.table(pgn_arbiter.moves("games.pgn", columns)).to_pylist()
    assert len(rows) > 200
    for row in rows:
        board, move = chess.Board(row["fen_before"]), chess.Move.from_uci(row["uci"])
        pieces = [board.piece_at(square) for square in chess.SQUARES]
        assert list(row["board"]) == [piece.piece_type + 6 * (not piece.color) if piece else 0 for piece in pieces]
        assert sorted(row["legal_moves"].split()) == sorted(legal.uci() for legal in board.legal_moves)
        assert row["move_code"] == move.to_square + 64 * move.from_square + 4096 * ((move.promotion or 1) - 1)


def sources():
    columns = {"White": ["Ash", "Birch"], "movetext": [MATE, ILLEGAL]}
    table = pyarrow.table(columns)
    yield table
    yield table.to_reader()
    yield pyarrow.table({"White": table["White"].dictionary_encode(), "moves": [MATE.split(), ILLEGAL.split()], "odd": [[1], [2]]})
    yield polars.DataFrame(columns)
    yield pandas.DataFrame(columns)
    yield gzip.compress(f'[White "Ash"]\n\n{MATE}\n\n[White "Birch"]\n\n{ILLEGAL}'.encode())


@pytest.mark.parametrize("source", list(sources()))
def test_any_table_or_the_bytes_of_a_file_go_in(source):
    games = pgn_arbiter.games(source, "game,white,verdict")  # noqa: F841 (DuckDB finds it by its name.)
    assert duckdb.sql("select * from games").fetchall() == [(1, "Ash", "valid"), (2, "Birch", "invalid")]


def test_a_source_is_read_only_as_rows_are_taken():
    taken = []

    def batches():
        for number in range(100_000):
            taken.append(number)
            yield pyarrow.record_batch({"movetext": [MATE] * 256})

    source = pyarrow.RecordBatchReader.from_batches(pyarrow.schema({"movetext": pyarrow.string()}), batches())
    reader = pyarrow.RecordBatchReader.from_stream(pgn_arbiter.games(source, "plies", threads=2))
    assert taken == []
    assert reader.read_next_batch().num_rows == 256
    assert len(taken) < 50


def test_a_dropped_stream_ends_its_threads():
    def threads():
        return set(os.listdir("/proc/self/task"))

    before = threads()
    reader = pyarrow.RecordBatchReader.from_stream(pgn_arbiter.moves(["games.pgn"] * 5000, threads=2))
    reader.read_next_batch()
    ours = threads() - before
    assert ours
    del reader
    for _ in range(600):
        if not ours & threads():
            return
        time.sleep(0.1)
    pytest.fail("the threads go on")


def test_other_threads_run_while_a_command_waits():
    os.mkfifo("pipe.pgn")
    writer = threading.Timer(0.2, lambda: Path("pipe.pgn").write_text(MATE))
    writer.start()
    assert pyarrow.table(pgn_arbiter.games("pipe.pgn")).num_rows == 1


def test_ctrl_c_ends_a_program_that_waits_for_games():
    os.mkfifo("silent.pgn")
    script = "import pgn_arbiter, pyarrow\nwhile True:\n  try: pyarrow.table(pgn_arbiter.games('silent.pgn'))\n  except OSError: pass"
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE, text=True) as program, open("silent.pgn", "w"):
        program.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in program.communicate(timeout=60)[1]


def test_mistakes_are_exceptions_and_notes_are_warnings():
    handler = signal.getsignal(signal.SIGINT)
    for options in [{"where": "knigt"}, {"columns": "whit"}, {"min_elo": "high"}, {"no_such_option": 1}]:
        with pytest.raises(ValueError):
            pgn_arbiter.games("games.pgn", **options)
    with pytest.raises(FileNotFoundError, match="absent.pgn"):
        pgn_arbiter.games("absent.pgn")
    with pytest.raises(TypeError):
        pgn_arbiter.games(7)
    with pytest.raises(OSError, match="<bytes>"):
        pyarrow.table(pgn_arbiter.games(gzip.compress(Path("games.pgn").read_bytes())[:-200]))
    with pytest.warns(pgn_arbiter.ArbiterWarning, match="left out 1 game"):
        pyarrow.table(pgn_arbiter.moves(ILLEGAL.encode()))
    assert signal.getsignal(signal.SIGINT) is handler


def test_a_diagram_shows_itself_and_a_bad_fen_says_why():
    assert pgn_arbiter.diagram("8/8/8/8/8/8/8/K6k", size=200)._repr_svg_().count('width="200"') > 0
    with pytest.raises(ValueError, match="rank 1 has 9 squares"):
        pgn_arbiter.diagram("8/8/8/8/8/8/8/K7k")


def test_the_command_line_keeps_its_exit_status(arbiter):
    assert [arbiter("check", name).returncode for name in ["games.pgn", "scoresheets.pgn", "absent.pgn"]] == [0, 1, 2]
