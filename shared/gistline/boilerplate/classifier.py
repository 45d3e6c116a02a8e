"""A logistic model of whether a title or a short text is a site speaking to its visitor. See MODEL_CARD.md.

A text's runs of characters, words and pairs of words are hashed into buckets, and each bucket has a learned weight.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save

from gistline.languages.punctuation import MARKS
from gistline.languages.scripts import plain
from gistline.lexicon.hashing import hashed
from gistline.models.files import load, write

CLASSIFIER_FILE = "block_pages.safetensors"
READ_CHARACTERS = 400
_BUCKET_BITS = 17
BUCKETS = 1 << _BUCKET_BITS
_LONGEST_RUN = 5
_MIX = np.uint32(0x9E3779B1)
"""Multiplying by it spreads any change of a number over the product's high bits."""


def features(text: str) -> NDArray[np.uint32]:
    """The buckets that the text's opening falls in, each once."""
    words = plain(MARKS.sub(" ", text[:READ_CHARACTERS])).split()
    hashes = np.concatenate([*_runs_of_characters(f" {' '.join(words)} "), *_words_and_pairs(words)])
    buckets = np.sort(hashes * _MIX >> np.uint32(32 - _BUCKET_BITS))
    return buckets.compress(np.append(True, buckets[1:] != buckets[:-1]))  # a few times faster than np.unique


def _runs_of_characters(text: str) -> list[NDArray[np.uint32]]:
    """The hashes of all runs of each length. A run's is made from that of the run which is one character shorter."""
    characters = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    runs = [characters * _MIX]
    for length in range(1, _LONGEST_RUN):
        runs.append((runs[-1][:-1] ^ characters[length:]) * _MIX)
    return runs


def _words_and_pairs(words: list[str]) -> list[NDArray[np.uint32]]:
    hashes = np.array(hashed(words), np.uint32)
    return [hashes, hashes[:-1] * _MIX + hashes[1:]]


@dataclass(frozen=True, slots=True, eq=False)
class Classifier:
    """Each table has a weight for each bucket, and then the bias."""

    title_weights: NDArray[np.float32]
    text_weights: NDArray[np.float32]

    def title_score(self, title: str) -> float:
        """The log-odds that `title` is no headline."""
        return _score(self.title_weights, title)

    def text_score(self, text: str) -> float:
        """The log-odds that `text` is no news."""
        return _score(self.text_weights, text)

    def save(self, path: Path) -> None:
        write(
            path, save({"title": self.title_weights.astype(np.float16), "text": self.text_weights.astype(np.float16)})
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        tables = load_file(path)
        return cls(tables["title"].astype(np.float32), tables["text"].astype(np.float32))


def _score(weights: NDArray[np.float32], text: str) -> float:
    """The root keeps a long text from scoring high by its length alone."""
    buckets, bias = features(text), weights[-1]
    return float(weights.take(buckets).sum() / len(buckets) ** 0.5 + bias)


@cache
def classifier() -> Classifier:
    return load(CLASSIFIER_FILE, Classifier.load)
