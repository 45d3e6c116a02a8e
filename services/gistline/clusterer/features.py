"""All that the clusterer keeps of an article's text."""

import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from enum import IntEnum
from itertools import count, pairwise, repeat
from typing import Self, TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

from gistline.background import background
from gistline.clusterer.cues import CUES
from gistline.domain.reprints import Fingerprint, fingerprint
from gistline.languages import LANGUAGES
from gistline.meaning import Floats, embed_terms

Hashes: TypeAlias = NDArray[np.uint32]
LiveFrequencies: TypeAlias = Callable[[list[int]], tuple[int, Floats]]
"""For some terms: how many articles of those days were counted, and how many of them hold each term."""

_TITLE_BYTES = 400
LEAD_BYTES = 330
_BODY_BYTES = 2700
_COMMON_IDF, _RARE_IDF = 3, 7
_EARLY_TERMS = 60
"""News puts what matters first, so a term counts less the more terms come before it."""
_KEY_TERMS = 20
_MEANING_TERMS = 40
_BACKGROUND_ARTICLES = 400
"""How many live articles general news counts as, in a term's frequency."""


class Field(IntEnum):
    TITLE = 0
    LEAD = 1
    BODY = 2
    NAMES = 3
    NUMBERS = 4
    PLACES = 5
    DAYS = 6
    PHRASES = 7
    """Pairs of terms in the title and the lead."""
    RARE = 8
    """The part of the body that is seldom in the news. It alone is not scaled to full length."""


@dataclass(frozen=True, slots=True, eq=False)
class Features:
    terms: Hashes
    """Sorted."""
    weights: NDArray[np.uint8]
    """TF-IDF, a row for each term and a column for each field. A column has a length of 255, or is empty."""
    key_terms: Hashes
    """Those under which the article is indexed."""
    meaning: NDArray[np.int8]
    fingerprint: Fingerprint
    passages: Hashes
    """Its own sentences, and marks for those found to be its outlet's boilerplate."""

    def to_bytes(self) -> bytes:
        arrays = (self.terms, self.weights, self.key_terms, self.meaning, self.fingerprint, self.passages)
        return msgspec.msgpack.encode([array.tobytes() for array in arrays])

    @classmethod
    def from_bytes(cls, encoded: bytes) -> Self:
        terms, weights, key_terms, meaning, sample, passages = msgspec.msgpack.decode(encoded)
        return cls(
            np.frombuffer(terms, np.uint32),
            np.frombuffer(weights, np.uint8).reshape(-1, len(Field)),
            np.frombuffer(key_terms, np.uint32),
            np.frombuffer(meaning, np.int8),
            np.frombuffer(sample, np.uint32),
            np.frombuffer(passages, np.uint32),
        )


def hashed(texts: Iterable[str]) -> list[int]:
    return list(map(zlib.crc32, map(str.encode, texts)))


def opening(text: str, size: int) -> str:
    """The first `size` bytes of UTF-8, which say about as much in either language."""
    return text[:size].encode()[:size].decode(errors="ignore")


def describe(title: str, text: str, language: str, passages: list[int], live: LiveFrequencies) -> Features:
    """Terms are weighted by how rare they are in the news of those days, so that a dominant theme counts little."""
    title, lead, body = opening(title, _TITLE_BYTES), opening(text, LEAD_BYTES), opening(text, _BODY_BYTES)
    cues = CUES[language](f"{title}\n{lead}", body)
    title_terms, lead_terms = LANGUAGES[language].terms(title), LANGUAGES[language].terms(lead)
    in_title, in_lead = set(title_terms), Counter(lead_terms)
    phrases = {*map(" ".join, pairwise(title_terms)), *map(" ".join, pairwise(lead_terms))}
    every = {*cues.counts, *in_title, *cues.days, *phrases}
    by_hash = dict(zip(hashed(ordered := sorted(every)), ordered, strict=True))
    hashes = sorted(by_hash)
    terms = [by_hash[value] for value in hashes]

    def counted(counts: dict[str, int]) -> Floats:
        return np.fromiter(map(counts.get, terms, repeat(0)), np.float32, len(terms))

    def among(chosen: Collection[str]) -> Floats:
        return np.fromiter(map(chosen.__contains__, terms), np.float32, len(terms))

    general = background(language)
    articles, holders = live(hashes)
    expected = np.maximum(counted(general.frequencies), 1) * (_BACKGROUND_ARTICLES / (general.documents + 1))
    idf = np.log((articles + _BACKGROUND_ARTICLES + 1) / (holders + np.maximum(expected, 0.1)))

    titled, days = among(in_title), among(cues.days)
    head = np.log1p(2 * titled + counted(in_lead))
    place_in_text = counted(dict(zip(cues.counts, count()))) * (1 - titled)
    whole = np.log1p(np.maximum(2 * titled + counted(cues.counts), days)) / (1 + place_in_text / _EARLY_TERMS) ** 0.8
    numbers = among({term for term in (*in_title, *in_lead) if term[0].isdigit()})
    names, places = whole * among(cues.names), head * among(cues.places)
    weights = np.array([titled, head, whole, names, numbers, places, days, among(phrases), whole]) * idf**0.8
    weights /= np.maximum(np.sqrt((weights * weights).sum(axis=1, keepdims=True)), 1e-9)
    weights[Field.RARE] *= np.clip((idf - _COMMON_IDF) / (_RARE_IDF - _COMMON_IDF), 0, 1)

    importance = weights[Field.LEAD] + 2 * weights[Field.BODY]
    ranked = np.argsort(-importance, kind="stable")[: min(_MEANING_TERMS, np.count_nonzero(importance))]
    meaning = embed_terms(
        dict(zip([terms[row] for row in ranked.tolist()], importance[ranked].tolist(), strict=True)), language
    )
    term_hashes = np.array(hashes, np.uint32)
    return Features(
        term_hashes,
        np.ascontiguousarray(np.ceil(weights.T * 254.9), np.uint8),
        term_hashes[ranked[:_KEY_TERMS]],
        np.rint(meaning * 127).astype(np.int8),
        fingerprint(title, text),
        np.array(passages, np.uint32),
    )
