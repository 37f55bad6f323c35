"""Parquet in and out, a batch of rows at a time."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from synwmd_core.errors import InputError
from synwmd_core.support.spool import Spool
from synwmd_core.tables.cells import Typed
from synwmd_core.tables.sources import Source

_BATCH_ROWS = 4096
# Spark and Avro trust their own lists of the columns, which would hide ours.
_OTHER_SCHEMAS = (b"org.apache.spark.sql.parquet.row.metadata", b"parquet.avro.schema", b"avro.schema")


class Original(NamedTuple):
    """The Parquet file that the rows came from, one for one. Its columns are copied, and not made from their text."""

    source: Source
    width: int
    """How many cells at the start of each row it stands for."""
    renamed: Callable[[Sequence[str]], Sequence[str]]
    """From its columns' names to those in the output."""


def is_parquet(source: Source) -> bool:
    with source.open() as file:
        return file.read(5) == b"PAR1\x15"


def parquet_records(source: Source) -> Iterator[tuple[int, object]]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        # A few stored strings can stand for gigabytes, so the batches are small and counted.
        with source.open() as file, pq.ParquetFile(file) as table:
            if table.metadata.num_rows > source.limits.rows:
                raise source.too_many_rows()
            size = line = 0
            for batch in _batches(table, size=64):
                size += batch.nbytes
                if size > max(source.limits.unpacked_bytes, source.limits.file_bytes):
                    raise InputError(f"{source.name} unpacks to over {size >> 20:,} MB. {source.limits.remedy}")
                yield from enumerate(_records(batch), start=line + 1)
                line += len(batch)
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(f"{source.name} is a damaged Parquet file, or is cut off. Copy or export it again.") from error


def _records(batch: Any) -> list[dict[str, object]]:
    def values(column: Any) -> Any:
        try:
            return column.to_pylist()
        except (OverflowError, ValueError):
            # Python has no date past the year 9999, and no time of day in nanoseconds.
            return column.cast("string").to_pylist()

    return [dict(zip(batch.schema.names, row, strict=True)) for row in zip(*map(values, batch.columns), strict=True)]


def _batches(table: Any, size: int) -> Iterator[Any]:
    # Group by group, since pyarrow cannot join the categories inside a list or an object across groups.
    for group in range(table.num_row_groups):
        yield from table.iter_batches(size, [group], use_threads=False)


def write_parquet(
    file: IO[bytes], columns: Sequence[str], rows: Iterable[Sequence[object]], original: Original | None = None
) -> None:
    """A column's type is known only after its last row, so the rows wait on the disk. Mixed types become text."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    def widened(kind: Any, cells: Sequence[object]) -> Any:
        """The type that holds both ``kind`` and these cells."""
        try:
            found = pa.array(list(map(_stored, cells))).type
            schemas = [pa.schema([("", kind)]), pa.schema([("", found)])]
            kind = pa.unify_schemas(schemas, promote_options="permissive").types[0]
        except (pa.ArrowException, OverflowError):
            return pa.string()
        return pa.string() if "struct<>" in str(kind) else kind

    def array(kind: Any, cells: Sequence[object]) -> Any:
        if kind == pa.string():
            return pa.array([None if cell is None else str(cell) for cell in cells], kind)
        return pa.array(list(map(_stored, cells)), kind)

    if original:
        columns = columns[original.width :]
        rows = (row[original.width :] for row in rows)
    kinds = [pa.null()] * len(columns)
    with closing(Spool(_by_column(rows))) as batches:
        for batch in batches:
            kinds = list(map(widened, kinds, batch))
        schema = pa.schema(zip(columns, kinds, strict=True))

        def record_batch(cells: Iterable[Sequence[object]]) -> Any:
            return pa.record_batch(list(map(array, kinds, cells)), schema)

        if original is None:
            with pq.ParquetWriter(file, schema) as writer:
                for batch in batches:
                    writer.write_batch(record_batch(batch))
            return
        added = chain.from_iterable(zip(*batch, strict=True) for batch in batches)
        with original.source.open() as opened, pq.ParquetFile(opened) as table:
            joined = _extended(table.schema_arrow, original.renamed(table.schema_arrow.names), schema)
            with pq.ParquetWriter(file, joined) as writer:
                for theirs in _batches(table, _BATCH_ROWS):
                    ours = record_batch(zip(*islice(added, len(theirs)), strict=True))
                    writer.write_batch(pa.record_batch([*theirs.columns, *ours.columns], joined))


def _by_column(rows: Iterable[Sequence[object]]) -> Iterator[list[tuple[object, ...]]]:
    """The rows in batches, each as a list of columns."""
    stream = iter(rows)
    while batch := list(zip(*islice(stream, _BATCH_ROWS), strict=True)):
        yield batch


def _extended(schema: Any, names: Sequence[str], added: Any) -> Any:
    """The original's schema under these ``names``, and then the ``added`` fields."""
    import pyarrow as pa

    metadata = {key: value for key, value in (schema.metadata or {}).items() if key not in _OTHER_SCHEMAS}
    if described := schema.pandas_metadata:
        new = {old: name for old, name in zip(schema.names, names, strict=True) if name != old}
        for column in described["columns"]:
            if name := new.get(column.get("field_name")):
                column.update(name=name, field_name=name)
        described["index_columns"] = [
            new.get(index, index) if isinstance(index, str) else index for index in described["index_columns"]
        ]
        # pandas would try to read the names of our columns as numbers, dates or tuples too.
        if [level["pandas_type"] for level in described.get("column_indexes", [])] not in (["unicode"], ["object"]):
            described["column_indexes"] = []
        metadata[b"pandas"] = json.dumps(described)
    return pa.schema([*(field.with_name(name) for field, name in zip(schema, names, strict=True)), *added], metadata)


def _stored(cell: object) -> object:
    if isinstance(cell, Typed):
        return cell.value
    return None if cell == "" else cell
