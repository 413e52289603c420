from collections.abc import Sequence
from typing import final

__version__: str

class ArbiterWarning(UserWarning):
    """What was left out, skipped or assumed."""

@final
class Table:
    """A lazy table that pyarrow, polars, pandas and DuckDB read as an Arrow stream."""

    def __new__(cls, arguments: Sequence[str], source: object) -> Table: ...
    @property
    def columns(self) -> list[str]:
        """The names of the columns."""

    def __arrow_c_schema__(self) -> object: ...
    def __arrow_c_stream__(self, requested_schema: object | None = None) -> object: ...

def main(arguments: Sequence[str]) -> int: ...
def draw(arguments: Sequence[str], fen: str) -> bytes: ...
