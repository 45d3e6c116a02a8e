"""The sentence encoders, which give texts of like meaning like vectors."""

from collections.abc import Sequence
from functools import cache
from itertools import chain, islice
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch.nn import functional

from gistline.domain.errors import ModelError
from gistline.models.bert import Bert, Shape, padded, presence, published_weights
from gistline.models.hub import TOKENIZER, WEIGHTS, hub_folder

_LONGEST_INPUT = 64
_BATCH = 16
_REMEMBERED = 4096


class SentenceEncoder:
    def __init__(self, folder: Path) -> None:
        """The word embeddings stay in their mapped file, since a language uses few of a multilingual model's."""
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_LONGEST_INPUT)
        checkpoint = load_file(folder / WEIGHTS)
        shape = Shape(
            vocabulary=len(checkpoint["embeddings.word_embeddings.weight"]),
            positions=_LONGEST_INPUT,
            layers=sum(name.endswith("intermediate.dense.bias") for name in checkpoint),
        )
        with torch.device("meta"):
            self._network = Bert(shape)
        self._network.load_state_dict(published_weights(checkpoint, shape), assign=True)
        self._network.hasten()
        self._recent: dict[str, NDArray[np.float32]] = {}

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A unit row for each text, from its first tokens. Recent texts cost nothing."""
        rows = {text: self._recent.pop(text) for text in texts if text in self._recent}
        new = sorted((text for text in dict.fromkeys(texts) if text not in rows), key=len)
        for batch in (new[start : start + _BATCH] for start in range(0, len(new), _BATCH)):
            rows.update(zip(batch, map(np.copy, self._read(batch)), strict=True))
        self._recent |= rows
        for text in list(islice(self._recent, max(len(self._recent) - _REMEMBERED, 0))):
            del self._recent[text]
        return np.array([rows[text] for text in texts], np.float32)

    @torch.inference_mode()
    def _read(self, texts: Sequence[str]) -> NDArray[np.float32]:
        numbers = [self._tokenizer.encode(text).ids for text in texts]
        tokens = torch.tensor(list(chain(*numbers)))
        present = presence(list(map(len, numbers)), tokens.device)
        states = self._network.states(tokens, torch.zeros_like(tokens), present)
        return functional.normalize(padded(states, present).sum(1)).numpy()


@cache
def load_encoder(repository: str) -> SentenceEncoder:
    """`repository` is a language's `encoder`."""
    folder = hub_folder(repository)
    try:
        return SentenceEncoder(folder)
    except Exception as error:  # The tokenizer raises no narrower type.
        raise ModelError(f"Cannot read {folder}: {error}. Remove it, and run `gistline fetch`.") from error
