"""Finds, reads and writes trained files. A user's own wins over the shipped one of the same name."""

import gzip
import hashlib
import logging
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
import platformdirs

from gistline.domain.errors import ModelError
from gistline.models.manifest import checksum, manifest
from gistline.runtime.logs import log
from gistline.runtime.settings import Settings

Model = TypeVar("Model")

_RETIRED = ("ranker-*.json", "shortener-*.safetensors", "vectors-*.safetensors")


def own_folder() -> Path:
    """Where `gistline train` writes. It is outside the home, so that every home uses it and none takes it along."""
    return Settings.from_environment().model_dir or platformdirs.user_data_path("gistline-models")


def download_folder() -> Path:
    return Settings.from_environment().model_dir or platformdirs.user_cache_path("gistline")


def find_own(name: str) -> Path | None:
    """Version 0.1.0 wrote a user's models among the downloads."""
    return next((path for folder in (own_folder(), download_folder()) if (path := folder / name).exists()), None)


def warn_of_retired() -> None:
    """Names each of the user's files that is of a kind that Gistline no longer has."""
    for folder in dict.fromkeys((own_folder(), download_folder())):
        for path in sorted(path for pattern in _RETIRED for path in folder.glob(pattern)):
            log(
                "model.ignored",
                level=logging.WARNING,
                path=path,
                advice="Another model has taken its place. Delete it.",
            )


def find(name: str) -> Path | None:
    return find_own(name) or (manifest()[name].path if name in manifest() else None)


@cache
def version(name: str) -> str:
    """Of the model in use, to store beside what is made from it: the manifest's, or a digest of the user's own."""
    entry, own = manifest().get(name), find_own(name)
    if not own:
        return entry.version if entry else "none"
    sums: str | dict[str, str]
    if entry and isinstance(entry.sha256, dict):
        sums = read(own, lambda folder: {file: checksum(folder / file) for file in entry.sha256})
    else:
        sums = read(own, checksum)
    return entry.version if entry and sums == entry.sha256 else digest(sums)


def digest(facts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(facts, order="sorted")).hexdigest()[:12]


def load(name: str, reader: Callable[[Path], Model]) -> Model:
    """What `reader` makes of the file that is in use. Callers keep the result."""
    if not (path := find(name)):
        raise ModelError(f"There is no {name}. Make it with `gistline train`, or put it in {own_folder()}.")
    if path.parent == download_folder() != own_folder():
        log("model.in_cache", level=logging.WARNING, path=path, move_to=own_folder())
    return read(path, reader)


def read(path: Path, reader: Callable[[Path], Model]) -> Model:
    try:
        return reader(path)
    except Exception as error:  # Each format's library has errors of its own.
        cause = str(error).partition("\n")[0].rstrip(".:")
        raise ModelError(f"Cannot read {path}: {cause}. Remove it, or train it again.") from error


def write(path: Path, content: bytes) -> None:
    """A process that starts meanwhile, or after a run that was killed, never meets half a file."""
    partial = path.with_suffix(".partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(content)
        partial.replace(path)
    except OSError as error:
        raise ModelError(f"Cannot write {path}: {error.strerror}. Give another --out.") from error


def load_table(name: str, kind: type[Model]) -> Model:
    """From gzipped JSON."""
    return load(name, lambda path: msgspec.json.decode(gzip.decompress(path.read_bytes()), type=kind))


def write_table(path: Path, table: object) -> None:
    write(path, gzip.compress(msgspec.json.encode(table, order="sorted"), mtime=0))
