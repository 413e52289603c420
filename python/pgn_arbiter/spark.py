"""Runs a command on each partition of a Spark DataFrame. The workers need this package and pyarrow."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal

import pyarrow
import pyarrow.compute
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import from_arrow_schema
from pyspark.sql.types import StructType

from . import Option, Source, Table, check, games, moves

Command = Literal["games", "moves", "check"]
_COMMANDS: dict[str, Callable[..., Table]] = {"games": games, "moves": moves, "check": check}


def map_in_arrow(frame: DataFrame, command: Command, *, paths: str | None = None, keep: Sequence[str] = (), **options: Option) -> DataFrame:
    """The rows of `games`, `moves` or `check` for a table of games, or for the files that the column `paths` names.

    Each row starts with the columns `keep` of the row that it comes from, so a game keeps its identity. `options` are
    those of the command. Each task takes one thread, unless `threads` says otherwise.
    """
    options = {"threads": 1, **options}
    own = pyarrow.schema(_COMMANDS[command](b"", **options))
    taken = {name.lower() for name in keep}
    # Spark has no type for a fixed number of bytes, and tells no names apart by their case.
    fields = [field.with_type(pyarrow.binary()) if pyarrow.types.is_fixed_size_binary(field.type) else field for field in own]
    shown = pyarrow.schema([field for field in fields if field.name.lower() not in taken])
    if keep and paths is None and "game" not in own.names:
        options["columns"] = [*_listed(options["columns"]), "game"]

    def read(source: Source) -> pyarrow.RecordBatchReader:
        return pyarrow.RecordBatchReader.from_stream(_COMMANDS[command](source, **options))

    def beside(rows: pyarrow.RecordBatch, kept: pyarrow.RecordBatch, places: pyarrow.Array) -> pyarrow.RecordBatch:
        columns = [*kept.take(places).columns, *rows.select(shown.names).cast(shown).columns]
        return pyarrow.RecordBatch.from_arrays(columns, names=[*keep, *shown.names])

    def of_games(batch: pyarrow.RecordBatch) -> Iterator[pyarrow.RecordBatch]:
        kept = batch.select(keep)
        for rows in read(pyarrow.table(batch)):
            places = pyarrow.compute.subtract(rows["game"], 1) if keep else pyarrow.array([], pyarrow.int64())
            yield beside(rows, kept, places)

    def of_files(batch: pyarrow.RecordBatch) -> Iterator[pyarrow.RecordBatch]:
        for place, path in enumerate(batch[paths].to_pylist()):
            for rows in read(path):
                yield beside(rows, batch.select(keep), pyarrow.repeat(place, rows.num_rows))

    def partition(batches: Iterable[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
        for batch in batches:
            yield from of_games(batch) if paths is None else of_files(batch)

    schema = StructType([*(frame.schema[name] for name in keep), *from_arrow_schema(shown)])
    return frame.mapInArrow(partition, schema)


def _listed(columns: Option) -> list[str]:
    return [str(name) for name in columns] if isinstance(columns, list | tuple) else [str(columns)]
