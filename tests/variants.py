"""Seeded random games of each variant, against python-chess.

Run with `python3 tests/variants.py`, with `arbiter` on the path.
"""

import json
import random
import subprocess
import unittest

import chess.variant

NAMES = ["Crazyhouse", "Atomic", "Antichess", "Giveaway", "Suicide", "Horde", "Racing Kings", "Three-check", "King of the Hill"]
GAMES = 60


def rows(text, *arguments):
    command = ["arbiter", *arguments, "--format", "jsonl"]
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    return [json.loads(line) for line in done.stdout.splitlines()]


def random_game(name, chance):
    board = chess.variant.find_variant(name)()
    if name == "Suicide":
        board.set_castling_fen("-")
    while len(board.move_stack) < 200 and (moves := list(board.legal_moves)):
        board.push(chance.choice(moves))
    return board


def result(board):
    """Only what the board itself has decided; the other draws are not those of every site."""
    return board.result() if board.is_variant_end() or not any(board.legal_moves) else "*"


def pgn(name, board):
    return f'[Variant "{name}"]\n\n{board.root().variation_san(board.move_stack)} {result(board)}\n\n'


def plain(san):
    """The two differ in the pawn's letter in a drop, and in the mark for a win that is no mate."""
    return san.removeprefix("P").rstrip("+#")


def state(board):
    """In crazyhouse, a pawn's drop resets the clock on Lichess and not in python-chess."""
    has_drops = isinstance(board, chess.variant.CrazyhouseBoard)
    return board.epd(promoted=has_drops), board.fullmove_number, has_drops or board.halfmove_clock


class Variants(unittest.TestCase):
    def test_each_position_has_the_same_fen_and_the_same_legal_moves(self):
        for name in NAMES:
            with self.subTest(name):
                chance = random.Random(name)
                games = [random_game(name, chance) for _ in range(GAMES)]
                text = "".join(pgn(name, game) for game in games)
                *findings, summary = rows(text, "check")
                self.assertEqual((findings, summary["valid"]), ([], GAMES))
                moves = rows(text, "moves", "--columns", "san,uci,check,fen")
                fens = "".join(move["fen"] + "\n" for move in moves)
                described = subprocess.run(
                    ["arbiter", "position", "--variant", name, "--format", "json"],
                    input=fens, capture_output=True, text=True, check=True,
                ).stdout.splitlines()
                ours = zip(moves, map(json.loads, described), strict=True)
                for game in games:
                    self.compare(game, ours)
                self.assertIsNone(next(ours, None))

    def compare(self, game, ours):
        board = game.root()
        for played in game.move_stack:
            san = board.san_and_push(played)
            move, position = next(ours)
            self.assertEqual((plain(move["san"]), move["uci"], move["check"]), (plain(san), played.uci(), board.is_check()))
            self.assertEqual(state(type(board)(move["fen"])), state(board))
            self.assertEqual(sorted(position["uci"]), sorted(legal.uci() for legal in board.legal_moves), move["fen"])


if __name__ == "__main__":
    unittest.main()
