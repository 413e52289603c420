"""Times boards, moves, clocks and evaluations on their way to NumPy, on one thread, beside rust_pgn_reader_python_binding.

Run with `python3 python/tests/race.py GAMES.pgn GAMES.parquet`. The table has the same games, with a column `movetext`.
"""

import sys
import time
from pathlib import Path

import numpy
import pgn_arbiter
import pyarrow
import pyarrow.parquet
import rust_pgn_reader_python_binding as peer

ROUNDS = 5


def ours(path):
    count = 0
    moves = pgn_arbiter.moves(path, ["board", "move_code", "clock", "eval"], threads=1, quiet=True)
    for batch in pyarrow.RecordBatchReader.from_stream(moves):
        boards = numpy.frombuffer(batch["board"].buffers()[1], numpy.uint8).reshape(-1, 8, 8)
        others = [batch[name].to_numpy(zero_copy_only=False) for name in ["move_code", "clock", "eval"]]
        count += min(map(len, [boards, *others]))
    return count


def theirs(path):
    if path.endswith(".parquet"):
        parsed = peer.parse_games(pyarrow.parquet.read_table(path, columns=["movetext"], use_threads=False)["movetext"], num_threads=1)
    else:
        first, *later = Path(path).read_text(encoding="utf-8").split("\n\n[")
        parsed = peer.parse_games_from_strings([first, *("[" + game for game in later)], num_threads=1)
    return sum(min(map(len, [chunk.boards, chunk.to_squares, chunk.clocks, chunk.evals])) for chunk in parsed.chunks)


def timed(work, path):
    start = time.perf_counter()
    count = work(path)
    return time.perf_counter() - start, count


if __name__ == "__main__":
    for path in sys.argv[1:]:
        rounds = [(timed(ours, path), timed(theirs, path)) for _ in range(ROUNDS)]
        (our_time, our_moves), (their_time, their_moves) = map(min, zip(*rounds, strict=True))
        print(f"{path}: {our_moves} moves in {our_time:.2f} s, against {their_moves} in {their_time:.2f} s; ratio {their_time / our_time:.2f}")
