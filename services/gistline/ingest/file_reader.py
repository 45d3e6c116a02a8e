"""Files, folders and standard input."""

import codecs
import re
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from gistline.domain.article import Item, Reject
from gistline.domain.errors import GistlineError
from gistline.ingest.file_validation import validate_file
from gistline.ingest.formats.binary import OLD_WORKBOOK, binary_reader, read_binary
from gistline.ingest.formats.csv_file import find_header, read_csv
from gistline.ingest.formats.feed import read_feed
from gistline.ingest.formats.json_document import read_json_document
from gistline.ingest.formats.json_lines import read_json_lines
from gistline.ingest.formats.text_stream import ByteStream, TextStream
from gistline.ingest.records import Record, reject
from gistline.runtime.settings import Settings

_LINE_SUFFIXES = (".jsonl", ".ndjson", ".jl")
_SUFFIXES = (*_LINE_SUFFIXES, ".json", ".csv", ".tsv", ".rss", ".atom", ".xml", ".xlsx", ".parquet")
_DOCUMENT = re.compile(r'\[\s*\{|\{\s*\n\s*"|[^\n]*:\s?\[ *\r?\n')  # a list, or an object that spans lines
_OPENING_LINE = re.compile(r"^[{\[]\r?$", re.MULTILINE)  # after a comment or a line of log
_OBJECT_LINE = re.compile(r'^\{"', re.MULTILINE)


def read_files(paths: Sequence[Path], settings: Settings, *, encoding: str = "utf-8") -> Iterator[Item]:
    """Every record, validated, in order. Raises at once, before any is read, if a path cannot be."""
    try:
        encoding = codecs.lookup(encoding).name
    except LookupError:
        raise GistlineError(f"--encoding {encoding} is not known. Use a name such as gb18030 or cp1252.") from None
    files = [file for path in paths for file in _expand(path)]
    for file in files:
        if str(file) != "-" and not (file.is_fifo() or file.is_char_device()):  # a pipe can be read only once
            with _open(file) as source:
                if not binary_reader(source):
                    TextStream(source, encoding)
    return (item for file in files for item in validate_file(_name(file), _records(file, encoding), settings))


def _expand(path: Path) -> list[Path]:
    try:
        if str(path) == "-" or not path.is_dir():
            return [path]
        files = sorted(_files_under(path))
    except OSError as error:
        raise GistlineError(f"Cannot read {error.filename}: {error.strerror}.") from error
    if not files:
        raise GistlineError(f"{path} holds no file that ends in {', '.join(_SUFFIXES)}, gzipped or not.")
    return files


def _files_under(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.name.startswith((".", "~$")):  # hidden, or the lock on a workbook that is open
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _files_under(path)
        elif _suffix(path.name) in _SUFFIXES:
            yield path
        elif _suffix(path.name) == ".xls":
            warnings.warn(f"{path} was left out: it {OLD_WORKBOOK}", stacklevel=1)


def _suffix(name: str) -> str:
    return Path(name.lower().removesuffix(".gz")).suffix


def _name(path: Path) -> str:
    return "stdin" if str(path) == "-" else str(path)


@contextmanager
def _open(path: Path) -> Iterator[ByteStream]:
    piped = str(path) == "-"
    try:
        with open(sys.stdin.fileno() if piped else path, "rb", closefd=not piped) as file:
            yield ByteStream(_name(path), file)
    except OSError as error:
        raise GistlineError(f"Cannot read {path}: {error.strerror}.") from error


def _records(path: Path, encoding: str) -> Iterator[Record | Reject]:
    with _open(path) as source:
        if reader := binary_reader(source):
            yield from read_binary(source, reader)
            return
        stream = TextStream(source, encoding)
        yield from _reader(stream)(stream)
        if stream.fault:
            yield reject(f"{stream.name}:{stream.line}", stream.fault)


def _reader(stream: TextStream) -> Callable[[TextStream], Iterator[Record | Reject]]:
    """The name settles JSON Lines and CSV, whose first line may be anything. Otherwise the content decides."""
    start = stream.head.lstrip()
    suffix = _suffix(stream.name)
    if not start and len(stream.head) < 1000:
        return _read_nothing
    if suffix in (".csv", ".tsv") and find_header(stream.head):
        return read_csv
    if start.startswith("<") and suffix not in _LINE_SUFFIXES:
        return read_feed
    if _DOCUMENT.match(start):
        return read_json_document
    if suffix in _LINE_SUFFIXES or _OBJECT_LINE.search(start, 1):
        return read_json_lines
    is_json = start.startswith(("{", "[")) or not start or _OPENING_LINE.search(start)
    return read_json_document if is_json else read_csv


def _read_nothing(stream: TextStream) -> Iterator[Reject]:
    if not stream.fault:
        yield reject(stream.name, "the file is empty")
