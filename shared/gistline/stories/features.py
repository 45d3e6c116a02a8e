"""All that the clusterer keeps of an article's text.

That is TF-IDF weights for its title, lead, body, names, numbers and places, and the encoder's vector of its opening.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from itertools import chain, count
from typing import Self, TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

from gistline.domain.arrays import Floats
from gistline.languages import LANGUAGES, is_trained
from gistline.languages.base import ArticleTerms
from gistline.languages.punctuation import LAST_BREAK
from gistline.languages.scripts import opening
from gistline.lexicon.background import background
from gistline.lexicon.hashing import hashed
from gistline.stories.meaning import Encode, encoder_input
from gistline.stories.reprints import Fingerprint, fingerprint

Hashes: TypeAlias = NDArray[np.uint32]
LiveFrequencies: TypeAlias = Callable[[list[int]], tuple[int, Floats]]
"""For some terms: how many articles of those days were counted, and how many of them hold each term."""

UNIT = np.float32(1 / 255)
"""What one step of a stored weight is worth."""
TRAIT_NUMBERS = 8
"""The place among an article's traits of how many figures its title and lead hold, in eighths."""

_TITLE_BYTES = 400
_LEAD_BYTES = 360
_BODY_BYTES = 2700
_IDF_EXPONENT = 0.8
_COMMON_IDF, _RARE_IDF = 3, 7
_LATENESS = (1 + np.arange(_TITLE_BYTES + _BODY_BYTES, dtype=np.float32) / 60) ** 0.8
"""News puts what matters first, so a term counts less the more terms come before it."""
_KEY_TERMS = 20
_KEY_PIECES = 80
"""Where terms are pieces of words, it takes more of them to stand for an article."""
_MEANING_KEYS = 8
_DIRECTIONS = np.random.RandomState(0).choice(np.array([-1, 1], np.float32), (1024, 384))
_MEAN_TERMS = 96
_NOTHING = np.empty(0, np.uint32)
_BACKGROUND_ARTICLES = 400
"""How many live articles general news counts as, in a term's frequency."""
_UNSEEN_HOLDERS = 0.5
"""How many of those hold a term, in a language with no general news."""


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


@dataclass(slots=True, eq=False)
class Features:
    terms: Hashes
    """Sorted."""
    weights: NDArray[np.uint8]
    """TF-IDF, a row for each term and a column for each field. A column has a length of 255, or is empty."""
    key_terms: Hashes
    """Those under which the article is indexed. A round-up's are inverted, so that only other round-ups find it."""
    meaning: NDArray[np.int8]
    fingerprint: Fingerprint
    passages: Hashes
    """Its own sentences, and marks for those found to be its outlet's boilerplate."""
    traits: Floats = field(init=False)
    """What a decision knows of this side alone: which fields it has, and how much it says."""

    def __post_init__(self) -> None:
        counts, rare = (self.weights > 0).sum(0), self.weights[:, Field.RARE] * UNIT
        sizes = np.log1p(counts[[Field.BODY, Field.TITLE]]) / 4
        self.traits = np.array(
            [*(counts > 0), min(counts[Field.NUMBERS] / 8, 1), *sizes, (rare @ rare) ** 0.5], np.float32
        )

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


def read_cues(title: str, text: str, language: str) -> ArticleTerms:
    body = opening(text, _BODY_BYTES)
    lead = opening(body, _LEAD_BYTES)
    if len(lead) < len(body) and (last := LAST_BREAK.search(lead, len(lead) * 3 // 4)):
        lead = lead[: last.start()]
    return LANGUAGES[language].article_terms(opening(title, _TITLE_BYTES), lead, body[len(lead) :])


def describe(
    title: str, text: str, language: str, passages: list[int], live: LiveFrequencies, encode: Encode
) -> Features:
    cues = read_cues(title, text, language)
    counts = Counter(chain(cues.title, cues.title, cues.lead, cues.days, cues.rest))
    hashes = np.array(hashed(counts), np.uint32)
    idf = _idf(hashes, language, live)
    weights = _frequencies(cues, counts) * idf**_IDF_EXPONENT
    weights /= np.maximum(np.sqrt(np.einsum("ft,ft->f", weights, weights)), 1e-9)[:, None]
    weights[Field.RARE] *= np.minimum(np.maximum(idf - _COMMON_IDF, 0) / (_RARE_IDF - _COMMON_IDF), 1)

    meaning = encode([encoder_input(title, text, language)])[0]
    ranked = np.argsort(-weights[Field.LEAD] - 2 * weights[Field.BODY], kind="stable")
    keys = hashes[ranked[: _KEY_TERMS if is_trained(language) else _KEY_PIECES]]
    keys = np.concatenate([keys, _keys_of_meaning(meaning)]) if len(keys) else keys
    pack, order = LANGUAGES[language], hashes.argsort()
    is_round_up = pack.round_up.search(pack.normalize(opening(title, _TITLE_BYTES)))
    return Features(
        hashes[order],
        np.ceil(weights.take(order, 1).T * 254.9).astype(np.uint8, order="C"),
        ~keys if is_round_up else keys,
        np.rint(meaning * 127).astype(np.int8),
        fingerprint(title, text),
        np.array(passages, np.uint32),
    )


def mean_features(parts: Sequence[Features]) -> Features:
    """Of the articles of a story. Only the weightiest terms are kept, and the keys that most of the articles have."""
    terms, places = np.unique(np.concatenate([part.terms for part in parts]), return_inverse=True)
    sums = np.zeros((len(terms), len(Field)), np.float32)
    np.add.at(sums, places, np.concatenate([part.weights for part in parts], dtype=np.float32))
    sums *= np.where(np.arange(len(Field)) == Field.RARE, 1 / len(parts), 255 / (np.linalg.norm(sums, axis=0) + 1e-6))
    kept = np.sort(np.argsort(-sums[:, Field.LEAD] - 2 * sums[:, Field.BODY], kind="stable")[:_MEAN_TERMS])
    keys = Counter(chain.from_iterable(part.key_terms.tolist() for part in parts))
    meaning = np.sum([part.meaning for part in parts], axis=0, dtype=np.float32)
    return Features(
        terms[kept],
        np.ceil(sums[kept] * 0.999).astype(np.uint8),
        np.array([key for key, _ in keys.most_common(len(parts[0].key_terms))], np.uint32),
        np.rint(meaning * 127 / (np.linalg.norm(meaning) or 1)).astype(np.int8),
        _NOTHING,
        _NOTHING,
    )


def _keys_of_meaning(meaning: Floats) -> Hashes:
    """The fixed directions that it leans to most. Texts of like meaning share some, even with no word in common."""
    leanings = _DIRECTIONS @ meaning
    closest = np.sort(np.argpartition(abs(leanings), -_MEANING_KEYS)[-_MEANING_KEYS:])
    keys: Hashes = (2 * closest + (leanings[closest] > 0)).astype(np.uint32)
    return keys


def _idf(hashes: Hashes, language: str, live: LiveFrequencies) -> Floats:
    """How rare each term is in the news of those days, so that a dominant theme counts for little."""
    known, expectations = _expectations(language)
    places = known.searchsorted(hashes)
    expected = expectations[np.where(known.take(places, mode="clip") == hashes, places, -1)]
    articles, holders = live(hashes.tolist())
    idf: Floats = np.log((articles + _BACKGROUND_ARTICLES + 1) / (holders + expected))
    return idf


@cache
def _expectations(language: str) -> tuple[Hashes, Floats]:
    """The terms of general news, sorted, and how many of its articles hold each; last, an unknown term's number.

    These arrays stay in the processor's cache, as a dictionary does not.
    """
    general = background(language)
    terms = np.array([0, *hashed(general.frequencies)], np.uint32)
    order = terms.argsort()
    if not general.documents:
        return terms, np.full(2, _UNSEEN_HOLDERS, np.float32)
    holders = np.append(np.array([1, *general.frequencies.values()])[order], 1).astype(np.float32)
    return terms[order], np.maximum(holders * (_BACKGROUND_ARTICLES / (general.documents + 1)), 0.1)


def _frequencies(cues: ArticleTerms, counts: Counter[str]) -> Floats:
    """A row for each field, and a column for each term of `counts`, which has those of the title and lead first."""
    table = np.zeros((len(Field), len(counts)), np.float32)
    head = Counter(chain(cues.title, cues.title, cues.lead))
    columns = dict(zip(counts, count()))
    table[Field.TITLE, : len(set(cues.title))] = 1
    table[Field.LEAD, : len(head)] = np.log1p(list(head.values()))
    body = np.log1p(np.fromiter(counts.values(), np.float32, len(counts))) / _LATENESS[: len(counts)]
    table[Field.BODY] = table[Field.RARE] = body
    names = np.fromiter(map(columns.__getitem__, cues.names), np.intp, len(cues.names))
    table[Field.NAMES, names] = body[names]
    numbers = [term for term in head if term[0].isdigit()]
    for kind, marked in ((Field.NUMBERS, numbers), (Field.PLACES, cues.places), (Field.DAYS, cues.days)):
        for term in marked:
            table[kind, columns[term]] = 1
    return table
