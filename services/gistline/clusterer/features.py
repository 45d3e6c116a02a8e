"""All that the clusterer keeps of an article's text."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain, count, repeat
from typing import Self, TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

from gistline.background import background
from gistline.clusterer.cues import CUES, Cues
from gistline.domain.reprints import Fingerprint, fingerprint
from gistline.meaning import Floats, embed_terms

Hashes: TypeAlias = NDArray[np.uint32]
LiveFrequencies: TypeAlias = Callable[[list[int]], tuple[int, Floats]]
"""For some terms: how many articles of those days were counted, and how many of them hold each term."""

_TITLE_BYTES = 400
_LEAD_BYTES = 360
_LAST_BREAK = re.compile(r"[\s，。；、][^\s，。；、]*$")
_BODY_BYTES = 2700
_IDF_EXPONENT = 0.8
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
    RARE = 7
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


def read_cues(title: str, text: str, language: str) -> Cues:
    body = opening(text, _BODY_BYTES)
    lead = opening(body, _LEAD_BYTES)
    if len(lead) < len(body) and (last := _LAST_BREAK.search(lead, len(lead) * 3 // 4)):
        lead = lead[: last.start()]
    return CUES[language](opening(title, _TITLE_BYTES), lead, body[len(lead) :])


def describe(title: str, text: str, language: str, passages: list[int], live: LiveFrequencies) -> Features:
    cues = read_cues(title, text, language)
    counts = Counter(chain(cues.title, cues.title, cues.lead, cues.days, cues.rest))
    terms, hashes = list(counts), hashed(counts)
    idf = _idf(terms, hashes, language, live)
    weights = _frequencies(cues, counts) * idf**_IDF_EXPONENT
    weights /= np.maximum(np.sqrt(np.einsum("ft,ft->f", weights, weights)), 1e-9)[:, None]
    weights[Field.RARE] *= np.clip((idf - _COMMON_IDF) / (_RARE_IDF - _COMMON_IDF), 0, 1)

    importance = weights[Field.LEAD] + 2 * weights[Field.BODY]
    ranked = np.argsort(-importance, kind="stable")[:_MEANING_TERMS]
    weightiest = dict(zip(map(terms.__getitem__, ranked.tolist()), importance[ranked].tolist(), strict=True))
    in_text_order = np.array(hashes, np.uint32)
    order = in_text_order.argsort(kind="stable")
    return Features(
        in_text_order[order],
        np.ceil(weights.T[order] * 254.9).astype(np.uint8, order="C"),
        in_text_order[ranked[:_KEY_TERMS]],
        np.rint(embed_terms(weightiest, language) * 127).astype(np.int8),
        fingerprint(title, text),
        np.array(passages, np.uint32),
    )


def _idf(terms: list[str], hashes: list[int], language: str, live: LiveFrequencies) -> Floats:
    """How rare each term is in the news of those days, so that a dominant theme counts for little."""
    general = background(language)
    known = np.fromiter(map(general.frequencies.get, terms, repeat(1)), np.float32, len(terms))
    expected = np.maximum(known * (_BACKGROUND_ARTICLES / (general.documents + 1)), 0.1)
    articles, holders = live(hashes)
    idf: Floats = np.log((articles + _BACKGROUND_ARTICLES + 1) / (holders + expected))
    return idf


def _frequencies(cues: Cues, counts: Counter[str]) -> Floats:
    """A row for each field, and a column for each term of `counts`, which has those of the title and lead first."""
    table = np.zeros((len(Field), len(counts)), np.float32)
    head = Counter(chain(cues.title, cues.title, cues.lead))
    columns = dict(zip(counts, count()))
    table[Field.TITLE, : len(set(cues.title))] = 1
    table[Field.LEAD, : len(head)] = np.log1p(list(head.values()))
    table[Field.BODY] = np.log1p(np.fromiter(counts.values(), np.float32, len(counts)))
    table[Field.BODY] /= (1 + np.arange(len(counts), dtype=np.float32) / _EARLY_TERMS) ** 0.8
    table[Field.RARE] = table[Field.BODY]
    names = [columns[term] for term in cues.names]
    table[Field.NAMES, names] = table[Field.BODY, names]
    table[Field.NUMBERS, [columns[term] for term in head if term[0].isdigit()]] = 1
    table[Field.PLACES, [columns[term] for term in cues.places]] = 1
    table[Field.DAYS, [columns[term] for term in cues.days]] = 1
    return table
