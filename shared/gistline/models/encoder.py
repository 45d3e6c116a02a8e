"""The sentence encoders, which give texts of like meaning like vectors."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from gistline.domain.arrays import Floats
from gistline.domain.errors import ModelError
from gistline.models.checkpoint import Checkpoint
from gistline.models.hub import TOKENIZER, WEIGHTS, hub_folder
from gistline.models.int8 import Int8Bert
from gistline.models.recent import RecentTexts
from gistline.models.tokens import read_tokenizer

_LONGEST_INPUT = 64
_REMEMBERED = 4096


class SentenceEncoder:
    def __init__(self, folder: Path) -> None:
        self._tokens = read_tokenizer(folder / TOKENIZER, _LONGEST_INPUT)
        self._network = Int8Bert(Checkpoint(folder / WEIGHTS, positions=_LONGEST_INPUT))
        self._recent = RecentTexts(self._read, remembered=_REMEMBERED)

    def encode(self, texts: Sequence[str]) -> Floats:
        """A unit row for each text, from its first tokens. Recent texts cost nothing."""
        return np.array(self._recent(texts), np.float32)

    def _read(self, texts: Sequence[str]) -> list[Floats]:
        sums = [states.sum(0) for states in self._network.read(list(map(self._tokens, texts)))]
        return [row / np.linalg.norm(row) for row in sums]


@cache
def load_encoder(repository: str) -> SentenceEncoder:
    """`repository` is a language's `encoder`."""
    folder = hub_folder(repository)
    try:
        return SentenceEncoder(folder)
    except Exception as error:  # The tokenizer raises no narrower type.
        raise ModelError(f"Cannot read {folder}: {error}. Remove it, and run `gistline fetch`.") from error
