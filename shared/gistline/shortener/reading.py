"""What a published encoder of base size makes of a sentence. It is never changed, so it need not be shipped."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor

from gistline.languages import LANGUAGES
from gistline.languages.punctuation import with_plain_marks
from gistline.languages.units import Units, units_of
from gistline.models.bert import Bert
from gistline.models.checkpoint import Checkpoint
from gistline.models.hub import TOKENIZER, WEIGHTS
from gistline.models.int8 import Int8Bert
from gistline.models.tensors import best_device

_LAYERS = (4, 7, 10)
"""Those whose states are kept. The last ones know little that helps, and are not run."""
_WIDTH = 768
STATE_WIDTH = len(_LAYERS) * _WIDTH
UNIT_KINDS = 8

_LONGEST_INPUT = 96
_BATCH = {"cpu": 32, "cuda": 256}
_SMALL = {capital: capital + 32 for capital in range(ord("A"), ord("Z") + 1)}


class Sentence(NamedTuple):
    tokens: tuple[int, ...]
    units: Units
    """Of a very long sentence, those that the encoder cannot see are left out."""
    places: list[tuple[int, int, int]]
    """For the start, each unit and the end: its first token, its last token and its kind."""


class Reader:
    def __init__(self, folder: Path, language: str) -> None:
        self._tokenizer, self._language = Tokenizer.from_file(str(folder / TOKENIZER)), language
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_LONGEST_INPUT)
        self._has_capitals = self._tokenizer.token_to_id("A") is not None
        self.device = best_device()
        checkpoint = Checkpoint(folder / WEIGHTS, positions=_LONGEST_INPUT, layers=_LAYERS[-1])
        on_gpu = self.device.type == "cuda"
        self._encoder = Bert.published(checkpoint).to(self.device) if on_gpu else Int8Bert(checkpoint)

    def sentence(self, text: str) -> Sentence:
        said = with_plain_marks(LANGUAGES[self._language].normalize(text))
        # A space comes first, so that a word has the same tokens at the start as elsewhere.
        encoding = self._tokenizer.encode(" " + (said if self._has_capitals else said.translate(_SMALL)))
        units, ends = units_of(text, self._language), [end - 1 for _, end in encoding.offsets[1:-1]]
        spans = [span for span in units.spans if ends and span[1] <= ends[-1]]
        tokens = [(bisect_right(ends, start) + 1, bisect_right(ends, stop - 1) + 1) for start, stop in spans]
        edges = [(0, 0), *tokens, (len(ends) + 1,) * 2]
        # A token may hold several units, which would look alike but for their kinds.
        kinds = [
            4 * text[slice(*span)].isspace() + 2 * (before[1] == own[0]) + (own[1] == after[0])
            for span, before, own, after in zip(spans, edges, tokens, edges[2:], strict=False)
        ]
        places = [(*own, kind) for own, kind in zip(edges, [0, *kinds, 0], strict=True)]
        return Sentence(tuple(encoding.ids), replace(units, spans=spans, sizes=units.sizes[: len(spans)]), places)

    def states(self, sentences: Sequence[Sentence]) -> Iterator[Tensor]:
        """For each sentence, a row for each token. Sentences of like length are read fastest."""
        size = _BATCH[self.device.type]
        for start in range(0, len(sentences), size):
            texts = [sentence.tokens for sentence in sentences[start : start + size]]
            yield from (torch.as_tensor(states).half() for states in self._encoder.read(texts, _LAYERS))
