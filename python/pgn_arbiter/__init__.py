"""Read, check and count chess games as Arrow tables, at any size.

Each function is a command of `arbiter`, and each option of the command is a keyword: `--min-elo 2200` is
`min_elo=2200`, a flag is `True`, and an option that is given several times is a list.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeAlias

from . import _native
from ._native import ArbiterWarning, Table, __version__

__all__ = ["ArbiterWarning", "Diagram", "Option", "Source", "Table", "__version__", "check", "diagram", "games", "moves", "stats"]


class _ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: object | None = None) -> object: ...


_Path: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = _Path | Iterable[_Path] | bytes | _ArrowStream
"""A path, several paths, the bytes of a file, or any Arrow table of games."""
Option: TypeAlias = _Path | float | Sequence[_Path | float] | None
"""The value of a keyword. `None` and `False` leave the option out."""
_Names: TypeAlias = str | Sequence[str] | None


def _arguments(command: str, kind: str, options: Mapping[str, Option]) -> list[str]:
    arguments = [command, f"--format={kind}"]
    for name, value in options.items():
        if name in ("format", "output"):
            raise TypeError(f"{command}() gives its result back, and takes no {name}")
        flag = "--" + name.replace("_", "-")
        for item in value if isinstance(value, Sequence) and not isinstance(value, str) else [value]:
            if item is True:
                arguments.append(flag)
            elif item is not None and item is not False:
                arguments.append(f"{flag}={os.fspath(item) if isinstance(item, os.PathLike) else item}")
    return arguments


def _table(command: str, source: Source, options: Mapping[str, Option]) -> Table:
    """Asking for the columns raises what is wrong with the call, and reads no game."""
    table = Table(_arguments(command, "parquet", options), source)
    _ = table.columns
    return table


def games(source: Source, columns: _Names = None, where: str | None = None, threads: int | None = None, **selectors: Option) -> Table:
    """A row for each game.

    `columns` are fields, tags and expressions, and `where` is a query. A wrong one raises `ValueError`, and a source
    that cannot be read `OSError`.
    """
    return _table("games", source, {"columns": columns, "where": where, "threads": threads, **selectors})


def moves(source: Source, columns: _Names = None, where: str | None = None, threads: int | None = None, **selectors: Option) -> Table:
    """A row for each move of the valid games, or for each move after which `where` holds."""
    return _table("moves", source, {"columns": columns, "where": where, "threads": threads, **selectors})


def check(source: Source, where: str | None = None, threads: int | None = None, **selectors: Option) -> Table:
    """A row for each error and warning."""
    return _table("check", source, {"where": where, "threads": threads, **selectors})


def stats(
    source: Source,
    by: _Names = None,
    per: str | None = None,
    columns: _Names = None,
    where: str | None = None,
    threads: int | None = None,
    **selectors: Option,
) -> Table:
    """A row for each group of `by`, or one row of totals.

    `per` is what is counted: `game`, `player` or `move`. `columns` are figures such as `mean(plies)`. The games are
    counted when the table or its columns are first asked for.
    """
    options = {"by": by, "per": per, "columns": columns, "where": where, "threads": threads, **selectors}
    return Table(_arguments("stats", "parquet", options), source)


@dataclass(frozen=True)
class Diagram:
    """A picture of a position, which shows itself in a notebook."""

    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg

    def __str__(self) -> str:
        return self.svg


def diagram(fen: str, **options: Option) -> Diagram:
    """Draws a position, with options such as `size=300`, `orientation="black"` or `arrow=["e2e4"]`."""
    return Diagram(_native.draw(_arguments("diagram", "svg", options), fen).decode())
