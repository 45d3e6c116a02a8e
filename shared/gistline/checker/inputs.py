"""Phrases and their sources, as the network's tokens."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import torch
from tokenizers import Encoding, Tokenizer

from gistline.checker.network import LONGEST_INPUT, Batch
from gistline.languages import LANGUAGES
from gistline.languages.grams import GRAM
from gistline.models.bert import presence

_ROUND = 16
_GAP = " _ "
"""Stands for the phrase's words in its source, so that the network reads only what the phrase leaves out."""


class Input(NamedTuple):
    tokens: list[int]
    in_source: list[int]
    capitals: list[int]


class Encoder:
    def __init__(self, tokenizer: Tokenizer, language: str) -> None:
        self.tokenizer, self.language = tokenizer, language
        self._fold = LANGUAGES[language].normalize

    def phrase(self, text: str, source: str) -> Input:
        text = self._fold(text)
        rest = _left_out(text, self._fold(source))
        return _input(self.tokenizer.encode(text, rest or None), text, rest)


def batch_of(inputs: Sequence[Input], device: torch.device) -> Batch:
    tokens, in_source, capitals = (
        torch.tensor([value for row in rows for value in row], device=device) for rows in zip(*inputs, strict=True)
    )
    return Batch(tokens, in_source, capitals, presence([len(one.tokens) for one in inputs], device), len(inputs))


def training_batch_of(inputs: Sequence[Input], device: torch.device) -> Batch:
    """Filled up to a round number of tokens, since in training torch compiles a kernel for each size that it meets."""
    filler = [0] * (_ROUND - sum(len(one.tokens) for one in inputs) % _ROUND)
    return batch_of([*inputs, Input(filler, filler, filler)], device)._replace(inputs=len(inputs))


def _input(encoding: Encoding, *texts: str) -> Input:
    parts = encoding.sequence_ids[:LONGEST_INPUT]
    capitals = [
        int(part is not None and texts[part][start:end].lstrip()[:1].isupper())
        for part, (start, end) in zip(parts, encoding.offsets, strict=False)
    ]
    own = parts.index(1) if 1 in parts else len(parts)
    return Input(encoding.ids[:LONGEST_INPUT], [int(place >= own) for place in range(len(parts))], capitals)


def _left_out(phrase: str, source: str) -> str:
    """Empty if the phrase has all of the source's words."""
    if phrase in source:
        rest = source.replace(phrase, _GAP, 1)
    else:
        words, rest = list(GRAM.finditer(source)), source
        said = [word[0].lower() for word in words]
        matcher = SequenceMatcher(None, said, [word.lower() for word in GRAM.findall(phrase)], autojunk=False)
        for first, _, count in reversed(matcher.get_matching_blocks()[:-1]):
            rest = rest[: words[first].start()] + _GAP + rest[words[first + count - 1].end() :]
    return rest if GRAM.search(rest) else ""
