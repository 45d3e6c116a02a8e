"""Reads the files that hold the right answers."""

from pathlib import Path
from typing import TypeVar

import msgspec

from gistline.domain.errors import GistlineError

_T = TypeVar("_T")


def read_answers(path: Path, kind: type[list[_T]], shape: str) -> list[_T]:
    """`shape` shows one entry, for the error."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except OSError as error:
        raise GistlineError(f"Cannot read {path}: {error.strerror}.") from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise GistlineError(f"{path} is not a JSON list of {shape}: {error}.") from error
