"""Parquet in and out, a batch of rows at a time."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from typing import IO, Any

from synwmd_core.errors import InputError
from synwmd_core.files.tables.cells import Typed
from synwmd_core.files.tables.sources import Source
from synwmd_core.support.spool import Spool

_BATCH_ROWS = 4096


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
            size, line = 0, 0
            for batch in table.iter_batches(64, use_threads=False):
                if (size := size + batch.nbytes) > max(source.limits.unpacked_bytes, source.limits.file_bytes):
                    raise InputError(f"{source.name} unpacks to over {size >> 20:,} MB. {source.limits.remedy}")
                yield from enumerate(batch.to_pylist(), start=line + 1)
                line += len(batch)
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(f"{source.name} is a damaged Parquet file, or is cut off. Copy or export it again.") from error


def write_parquet(file: IO[bytes], columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A column's type is known only after its last row, so the rows wait on the disk. Mixed types become text."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    def widened(kind: Any, cells: Sequence[object]) -> Any:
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

    stream, kinds = iter(rows), [pa.null()] * len(columns)
    with closing(Spool(iter(lambda: list(zip(*islice(stream, _BATCH_ROWS), strict=True)), []))) as batches:
        for batch in batches:
            kinds = list(map(widened, kinds, batch))
        schema = pa.schema(zip(columns, kinds, strict=True))
        with pq.ParquetWriter(file, schema) as writer:
            for batch in batches:
                writer.write_batch(pa.record_batch(list(map(array, kinds, batch)), schema))


def _stored(cell: object) -> object:
    return cell.value if isinstance(cell, Typed) else None if cell == "" else cell
