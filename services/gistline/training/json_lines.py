"""The one reader of the files that training takes."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import msgspec

from gistline.domain.errors import GistlineError

_Line = TypeVar("_Line")
_GZIP = b"\x1f\x8b"


def numbered_lines(path: Path, kind: type[_Line], shape: str = "") -> Iterator[tuple[int, _Line]]:
    """The file may be gzipped. `shape` is what an error says that each line must be."""
    decoder = msgspec.json.Decoder(kind)
    try:
        with path.open("rb") as file:
            for number, line in enumerate(gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP) else file, 1):
                if line.strip():
                    yield number, decoder.decode(line)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        advice = f" Each line must be {shape}." if shape else ""
        raise GistlineError(f"Cannot read {path}:{number}: {error}.{advice}") from error
    except (OSError, EOFError, zlib.error) as error:
        raise GistlineError(f"Cannot read {path}: {error}.") from error


def read_lines(path: Path, kind: type[_Line], shape: str = "") -> list[_Line]:
    return [line for _, line in numbered_lines(path, kind, shape)]
