"""The weights of a published BERT or RoBERTa, under the names that `Bert` gives them."""

import os
import re
import weakref
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
from safetensors import safe_open

from gistline.domain.arrays import Floats

_WORDS = "embeddings.word_embeddings.weight"
_LAYER_PARTS = {
    "attention": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "mix": ("attention.output.dense",),
    "mix_norm": ("attention.output.LayerNorm",),
    "expand": ("intermediate.dense",),
    "contract": ("output.dense",),
    "norm": ("output.LayerNorm",),
}
_KINDS = ("weight", "bias")
_TYPES = {"F32": "<f4", "F16": "<f2"}
_ROBERTA_FIRST_POSITION = 2


@dataclass(frozen=True, slots=True, kw_only=True)
class Shape:
    vocabulary: int
    positions: int
    """The most tokens in one input."""
    layers: int = 6
    width: int = 384
    heads: int = 12


class _Stored(msgspec.Struct):
    """A tensor's entry in the header of a safetensors file."""

    dtype: str = ""
    shape: tuple[int, ...] = ()
    data_offsets: tuple[int, int] = (0, 0)


class Checkpoint:
    """Reads only what it is asked for. A mapped file would add hundreds of megabytes to the process."""

    def __init__(self, path: Path, *, positions: int, layers: int | None = None) -> None:
        """Only the first `positions` and `layers` are used."""
        safe_open(path, "np")  # It refuses a damaged file.
        self._file = os.open(path, os.O_RDONLY)
        weakref.finalize(self, os.close, self._file)
        length = int.from_bytes(os.pread(self._file, 8, 0), "little")
        header = msgspec.json.decode(os.pread(self._file, length, 8), type=dict[str, _Stored])
        self._data, self._stored = 8 + length, {_plain_name(name): stored for name, stored in header.items()}
        self._first_position = _ROBERTA_FIRST_POSITION if f"roberta.{_WORDS}" in header else 0
        vocabulary, width = self._stored[_WORDS].shape
        layers = layers or sum(name.endswith("intermediate.dense.bias") for name in header)
        self.shape = Shape(vocabulary=vocabulary, positions=positions, layers=layers, width=width)

    def words(self, tokens: Iterable[int]) -> Floats:
        return np.concatenate([self._read(_WORDS, token, 1) for token in tokens])

    def embeddings(self) -> dict[str, Floats]:
        """All that comes before the layers, but for the words."""
        positions = self._read("embeddings.position_embeddings.weight", self._first_position, self.shape.positions)
        parts = np.resize(self._read("embeddings.token_type_embeddings.weight"), (2, self.shape.width))
        norm = {f"norm.{kind}": self._read(f"embeddings.LayerNorm.{kind}") for kind in _KINDS}
        return {"positions.weight": positions, "parts.weight": parts, **norm}

    def layer(self, number: int) -> dict[str, Floats]:
        return {
            f"{own}.{kind}": np.concatenate([self._read(f"encoder.layer.{number}.{part}.{kind}") for part in parts])
            for own, parts in _LAYER_PARTS.items()
            for kind in _KINDS
        }

    def weights(self) -> dict[str, Floats]:
        weights = {"words.weight": self._read(_WORDS), **self.embeddings()}
        for number in range(self.shape.layers):
            weights |= {f"layers.{number}.{name}": array for name, array in self.layer(number).items()}
        return weights

    def _read(self, name: str, first_row: int = 0, rows: int | None = None) -> Floats:
        stored = self._stored[name]
        start, end = stored.data_offsets
        row_bytes, rows = (end - start) // stored.shape[0], rows or stored.shape[0]
        content = os.pread(self._file, rows * row_bytes, self._data + start + first_row * row_bytes)
        return np.frombuffer(content, _TYPES[stored.dtype]).reshape(rows, *stored.shape[1:]).astype(np.float32)


def _plain_name(name: str) -> str:
    return re.sub(r"^(bert|roberta)\.", "", name).replace(".gamma", ".weight").replace(".beta", ".bias")
