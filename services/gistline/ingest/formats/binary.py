"""Formats that are not text. Each is known by its first bytes, and is read from its end, so it needs a real file."""

import tempfile
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import IO

from gistline.domain.article import Reject
from gistline.domain.errors import GistlineError
from gistline.ingest.formats.parquet import read_parquet
from gistline.ingest.formats.text_stream import ByteStream
from gistline.ingest.formats.workbook import read_workbook
from gistline.ingest.limits import UNPACKED_BYTES
from gistline.ingest.records import Record, reject

BinaryReader = Callable[[str, IO[bytes]], Iterator[Record | Reject]]

OLD_WORKBOOK = "is an old .xls workbook, or one with a password. Save it as .xlsx or CSV, with no password."


def binary_reader(source: ByteStream) -> BinaryReader | None:
    """None for text. Raises for a format that cannot be read."""
    if source.head.startswith(b"\xd0\xcf\x11\xe0"):
        raise GistlineError(f"{source.name} {OLD_WORKBOOK}")
    if source.head.startswith(b"PAR1"):
        if not find_spec("pyarrow"):
            raise GistlineError(f"{source.name} is Parquet, which needs an extra: pip install 'gistline[parquet]'")
        return read_parquet
    return read_workbook if source.head.startswith(b"PK\x03\x04") else None


def read_binary(source: ByteStream, reader: BinaryReader) -> Iterator[Record | Reject]:
    if source.plain_file:
        yield from reader(source.name, source.plain_file)
        return
    with tempfile.TemporaryFile() as copy:
        while copy.tell() <= UNPACKED_BYTES and (piece := source.bytes.read(1 << 20)):
            copy.write(piece)
        if source.fault or copy.tell() > UNPACKED_BYTES:
            too_large = f"gzipped or piped, the file is past the limit of {UNPACKED_BYTES:,} bytes"
            yield reject(source.name, source.fault or too_large)
        else:
            yield from reader(source.name, copy)
