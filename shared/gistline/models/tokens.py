"""From a text to the numbers of its first tokens, by a published tokenizer's file."""

import math
from array import array
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from tokenizers import Tokenizer

_UNKNOWN_PENALTY = 10


def read_tokenizer(path: Path, longest: int) -> Callable[[str], list[int]]:
    layout = msgspec.json.decode(path.read_bytes()) | {"padding": None, "truncation": None}
    if layout["model"].get("type") == "Unigram":
        return _Unigram(layout, longest).tokens
    tokenizer = _tokenizer(layout)
    tokenizer.enable_truncation(longest)
    return lambda text: tokenizer.encode(text).ids


def _tokenizer(layout: dict[str, Any]) -> Tokenizer:
    return Tokenizer.from_buffer(msgspec.json.encode(layout))


class _Unigram:
    """Gives the library's tokens. For a multilingual vocabulary, the library's own index takes 280 MB."""

    def __init__(self, layout: dict[str, Any], longest: int) -> None:
        pieces, self._unknown, self._longest = layout["model"]["vocab"], layout["model"]["unk_id"], longest
        self._numbers = {piece: number for number, (piece, _) in enumerate(pieces)}
        self._scores = array("d", (score for _, score in pieces))
        self._scores[self._unknown] = min(self._scores) - _UNKNOWN_PENALTY
        self._longest_from = {piece[0]: len(piece) for piece in sorted(self._numbers, key=len)}
        # With next to no vocabulary, the library still prepares the text and knows what goes round it.
        self._bare = _tokenizer(layout | {"model": layout["model"] | {"vocab": pieces[: self._unknown + 1]}})
        self._first, self._last = self._bare.encode("").ids

    def tokens(self, text: str) -> list[int]:
        tokens = [self._first]
        for word, _ in self._bare.pre_tokenizer.pre_tokenize_str(self._bare.normalizer.normalize_str(text)):
            if len(tokens) < self._longest:
                tokens += self._likeliest_pieces(word)
        return [*tokens[: self._longest - 1], self._last]

    def _likeliest_pieces(self, word: str) -> list[int]:
        # For each length of the word's start: the best score, where its last piece starts, and that piece.
        best = [(0.0, 0, 0)] + [(-math.inf, 0, 0)] * len(word)
        for start, letter in enumerate(word):
            for end in range(start + 1, min(start + self._longest_from.get(letter, 1), len(word)) + 1):
                piece = self._numbers.get(word[start:end], self._unknown if end == start + 1 else None)
                if piece is not None and (score := best[start][0] + self._scores[piece]) > best[end][0]:
                    best[end] = score, start, piece
        pieces: list[int] = []
        end = len(word)
        while end:
            _, end, piece = best[end]
            if [piece] != pieces[-1:] or piece != self._unknown:  # A run of unknown letters is one token.
                pieces.append(piece)
        return pieces[::-1]
