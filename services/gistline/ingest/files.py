"""Files, folders and standard input."""

import codecs
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from zoneinfo import ZoneInfo

from gistline.domain.article import Article, Reject, Retraction
from gistline.domain.errors import GistlineError
from gistline.ingest.formats.json_lines import read_json_lines
from gistline.ingest.formats.stream import Stream
from gistline.ingest.records import Record, reject
from gistline.ingest.validation import validate
from gistline.runtime.settings import Settings

_SUFFIXES = (".jsonl", ".ndjson", ".jl", ".json", ".csv", ".tsv", ".rss", ".atom", ".xml")


def read_files(
    paths: Sequence[Path], settings: Settings, *, encoding: str = "utf-8"
) -> Iterator[Article | Retraction | Reject]:
    """Every record, validated, in order. Raises at once, before any is read, if a path cannot be."""
    try:
        encoding = codecs.lookup(encoding).name
    except LookupError:
        raise GistlineError(f"--encoding {encoding} is not known. Use a name such as gb18030 or cp1252.") from None
    files = [file for path in paths for file in _expand(path)]
    for file in files:
        if str(file) != "-" and not (file.is_fifo() or file.is_char_device()):  # a pipe can be read only once
            with _open(file, encoding):
                pass
    zone = ZoneInfo(settings.timezone)
    return (validate(record, zone) for file in files for record in _records(file, encoding))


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
        if path.name.startswith("."):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _files_under(path)
        elif _suffix(path.name) in _SUFFIXES:
            yield path


def _suffix(name: str) -> str:
    return Path(name.lower().removesuffix(".gz")).suffix


@contextmanager
def _open(path: Path, encoding: str) -> Iterator[Stream]:
    piped = str(path) == "-"
    try:
        with open(sys.stdin.fileno() if piped else path, "rb", closefd=not piped) as file:
            yield Stream("stdin" if piped else str(path), file, encoding)
    except OSError as error:
        raise GistlineError(f"Cannot read {path}: {error.strerror}.") from error


def _records(path: Path, encoding: str) -> Iterator[Record | Reject]:
    with _open(path, encoding) as stream:
        yield from _reader(stream)(stream)
        if stream.fault:
            yield reject(f"{stream.name}:{stream.line}", stream.fault)


def _reader(stream: Stream) -> Callable[[Stream], Iterator[Record | Reject]]:
    return read_json_lines
