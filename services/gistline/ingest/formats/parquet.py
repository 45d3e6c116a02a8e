"""Parquet, through the optional pyarrow."""

from collections.abc import Iterator
from typing import IO, Any

from gistline.domain.article import Reject
from gistline.ingest.details import is_detail_name
from gistline.ingest.fields import fields_named
from gistline.ingest.limits import EXTRA_VALUE_CHARACTERS, PARQUET_ROWS, UNPACKED_BYTES, Refused
from gistline.ingest.records import Record, reject

_BATCH_ROWS = 64


def read_parquet(name: str, file: IO[bytes]) -> Iterator[Record | Reject]:
    import pyarrow as pa
    from pyarrow.parquet import ParquetFile

    number = 0
    try:
        table = ParquetFile(file, coerce_int96_timestamp_unit="us", buffer_size=1 << 20, pre_buffer=False)
        # A value that is stored once may stand in every row, so a batch can be that many times its group's size.
        rows = min(_BATCH_ROWS, UNPACKED_BYTES // _checked_size(table))
        for batch in table.iter_batches(rows, columns=_columns(table), use_threads=False):
            for row in zip(*map(_values, batch.columns), strict=True):
                number += 1
                if any(value is not None for value in row):
                    yield Record(f"{name} row {number}", dict(zip(batch.schema.names, row, strict=True)))
    except Refused as refusal:
        yield reject(name, str(refusal))
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        yield reject(f"{name} row {number + 1}", f"the Parquet file cannot be read from here on ({error})")


def _checked_size(table: Any) -> int:
    """The unpacked bytes of the largest row group."""
    about = table.metadata
    largest = max([1, *(about.row_group(group).total_byte_size for group in range(about.num_row_groups))])
    if about.num_rows > PARQUET_ROWS or largest > UNPACKED_BYTES:
        limit = f"{PARQUET_ROWS:,} rows, or {UNPACKED_BYTES:,} bytes to a row group"
        raise Refused(f"the Parquet file is past the limit of {limit}")
    return int(largest)


def _columns(table: Any) -> list[str]:
    """Our fields, and short values, which may be the publisher's own. Not pages' HTML, images or embeddings."""
    names = table.schema_arrow.names
    if not fields_named(names) & {"title", "text", "description", "retracted"}:
        raise Refused("no column of the Parquet file is named `title` or `text`")
    short, binary = set(), set()
    if table.num_row_groups:
        group = table.metadata.row_group(0)
        for number, column in enumerate(table.schema):
            if "BYTE_ARRAY" in column.physical_type and column.logical_type.type != "STRING":
                binary.add(column.path.partition(".")[0])
            elif group.column(number).total_uncompressed_size < EXTRA_VALUE_CHARACTERS * (group.num_rows + 2):
                short.add(column.path)
    short |= set(filter(is_detail_name, names)) - binary
    return [name for name in names if name in short or fields_named([name], loosely=True)]


def _values(column: Any) -> list[object]:
    """Times and bytes as text: Python has no nanoseconds and no year 0, and old writers mark no column as text."""
    import pyarrow as pa

    if pa.types.is_timestamp(column.type):
        column = column.cast(pa.timestamp("us", column.type.tz and "UTC"), safe=False)
    if pa.types.is_temporal(column.type) or pa.types.is_binary(column.type) or pa.types.is_large_binary(column.type):
        column = column.cast(pa.large_string())
    return list(column.to_pylist())
