"""The sentence encoders, which give texts of like meaning like vectors."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from gistline.domain.arrays import Floats
from gistline.domain.errors import ModelError
from gistline.models.checkpoint import Checkpoint
from gistline.models.hub import TOKENIZER, WEIGHTS, hub_folder
from gistline.models.int8 import Int8Bert
from gistline.models.recent import RecentTexts

_LONGEST_INPUT = 64
_REMEMBERED = 4096


class SentenceEncoder:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_LONGEST_INPUT)
        checkpoint = Checkpoint(folder / WEIGHTS, positions=_LONGEST_INPUT)
        self._network, self._last_layer = Int8Bert(checkpoint), checkpoint.shape.layers
        self._recent = RecentTexts(self._read, remembered=_REMEMBERED)

    def encode(self, texts: Sequence[str]) -> Floats:
        """A unit row for each text, from its first tokens. Recent texts cost nothing."""
        return np.array(self._recent(texts), np.float32)

    def _read(self, texts: Sequence[str]) -> list[Floats]:
        tokens = [self._tokenizer.encode(text).ids for text in texts]
        sums = [states.sum(0) for states in self._network.read(tokens, [self._last_layer])]
        return [row / np.linalg.norm(row) for row in sums]


@cache
def load_encoder(repository: str) -> SentenceEncoder:
    """`repository` is a language's `encoder`."""
    folder = hub_folder(repository)
    try:
        return SentenceEncoder(folder)
    except Exception as error:  # The tokenizer raises no narrower type.
        raise ModelError(f"Cannot read {folder}: {error}. Remove it, and run `gistline fetch`.") from error
