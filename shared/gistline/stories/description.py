"""What an article's own text says of it. This is most of the clusterer's work, and any process can do it, in any order.

`features` then weighs the description against the news of its days.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache
from itertools import chain
from typing import Self, TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

from gistline.boilerplate.recurring import passages_of
from gistline.domain.arrays import Floats
from gistline.languages import LANGUAGES, is_trained
from gistline.languages.base import ArticleTerms
from gistline.languages.punctuation import LAST_BREAK
from gistline.languages.scripts import opening
from gistline.lexicon.background import background
from gistline.lexicon.hashing import hashed
from gistline.stories.meaning import Encode, encoder_input, news_opening
from gistline.stories.reprints import Fingerprint, fingerprint

Hashes: TypeAlias = NDArray[np.uint32]

BACKGROUND_ARTICLES = 400
"""How many live articles general news counts as, in a term's frequency."""
IN_TITLE, IN_LEAD, IN_BODY, IS_NAME, IS_NUMBER, IS_PLACE, IS_DAY = range(_USES := 7)
"""The rows of `Description.uses`. In the lead's count and the body's, a use in the title counts twice."""

_TITLE_BYTES = 400
_LEAD_BYTES = 360
_BODY_BYTES = 2700
_KEY_TERMS = 20
_KEY_PIECES = 80
"""Where terms are pieces of words, it takes more of them to stand for an article."""
_MEANING_KEYS = 8
_DIRECTIONS = np.random.RandomState(0).choice(np.array([-1, 1], np.float32), (1024, 384))
_UNSEEN_HOLDERS = 0.5
"""How many articles of general news hold a term, in a language that has none."""


@dataclass(frozen=True, slots=True, eq=False)
class Description:
    terms: Hashes
    """In the order of their first use."""
    uses: NDArray[np.uint16]
    """A column for each term."""
    expected: Floats
    """How many articles of general news hold each term."""
    meaning: NDArray[np.int8]
    meaning_keys: Hashes
    fingerprint: Fingerprint
    passages: NDArray[np.int64]
    is_round_up: bool

    def to_bytes(self) -> bytes:
        *arrays, is_round_up = (getattr(self, field.name) for field in fields(self))
        return msgspec.msgpack.encode([*(array.tobytes() for array in arrays), is_round_up])

    @classmethod
    def from_bytes(cls, encoded: bytes) -> Self:
        terms, uses, expected, meaning, meaning_keys, sample, passages, is_round_up = msgspec.msgpack.decode(encoded)
        return cls(
            np.frombuffer(terms, np.uint32),
            np.frombuffer(uses, np.uint16).reshape(_USES, len(terms) // 4),
            np.frombuffer(expected, np.float32),
            np.frombuffer(meaning, np.int8),
            np.frombuffer(meaning_keys, np.uint32),
            np.frombuffer(sample, np.uint32),
            np.frombuffer(passages, np.int64),
            is_round_up,
        )


def most_keys(language: str) -> int:
    """How many terms and keys of meaning an article is indexed under, at most."""
    return _MEANING_KEYS + (_KEY_TERMS if is_trained(language) else _KEY_PIECES)


def describe_all(articles: Sequence[tuple[str, str]], language: str, encode: Encode) -> list[Description]:
    """Of each title and text, as they are stored."""
    read = [(title, news_opening(title, text, language)) for title, text in articles]
    meanings = encode([encoder_input(title, text, language) for title, text in read]) if read else ()
    return [describe(title, text, language, meaning) for (title, text), meaning in zip(read, meanings, strict=True)]


def describe(title: str, text: str, language: str, meaning: Floats) -> Description:
    """`text` is without notices."""
    cues, pack = read_cues(title, text, language), LANGUAGES[language]
    counts = Counter(chain(cues.title, cues.title, cues.lead, cues.days, cues.rest))
    terms, (known, holders) = np.array(hashed(counts), np.uint32), _expectations(language)
    places = known.searchsorted(terms)
    return Description(
        terms=terms,
        uses=_uses(cues, counts),
        expected=holders[np.where(known.take(places, mode="clip") == terms, places, -1)],
        meaning=np.rint(meaning * 127).astype(np.int8),
        meaning_keys=keys_of_meaning(meaning),
        fingerprint=fingerprint(title, text),
        passages=np.array(list(passages_of(text).values()), np.int64),
        is_round_up=bool(pack.round_up.search(pack.normalize(opening(title, _TITLE_BYTES)))),
    )


def read_cues(title: str, text: str, language: str) -> ArticleTerms:
    body = opening(text, _BODY_BYTES)
    lead = opening(body, _LEAD_BYTES)
    if len(lead) < len(body) and (last := LAST_BREAK.search(lead, len(lead) * 3 // 4)):
        lead = lead[: last.start()]
    return LANGUAGES[language].article_terms(opening(title, _TITLE_BYTES), lead, body[len(lead) :])


def _uses(cues: ArticleTerms, counts: Counter[str]) -> NDArray[np.uint16]:
    """`counts` has the terms of the title and lead first."""
    uses, head = np.zeros((_USES, len(counts)), np.uint16), Counter(chain(cues.title, cues.title, cues.lead))
    uses[IN_TITLE, : len(set(cues.title))] = 1
    uses[IN_LEAD, : len(head)] = list(head.values())
    uses[IN_BODY] = list(counts.values())
    columns = {term: column for column, term in enumerate(counts)}
    numbers = [term for term in head if term[0].isdigit()]
    for row, marked in ((IS_NAME, cues.names), (IS_NUMBER, numbers), (IS_PLACE, cues.places), (IS_DAY, cues.days)):
        for term in marked:
            uses[row, columns[term]] = 1
    return uses


def keys_of_meaning(meaning: Floats) -> Hashes:
    """The fixed directions that it leans to most. Texts of like meaning share some, even with no word in common."""
    leanings = _DIRECTIONS @ meaning
    closest = np.sort(np.argpartition(abs(leanings), -_MEANING_KEYS)[-_MEANING_KEYS:])
    keys: Hashes = (2 * closest + (leanings[closest] > 0)).astype(np.uint32)
    return keys


@cache
def _expectations(language: str) -> tuple[Hashes, Floats]:
    """The terms of general news, sorted, and how many of its articles hold each; last, an unknown term's number."""
    general = background(language)
    terms = np.array([0, *hashed(general.frequencies)], np.uint32)
    order = terms.argsort()
    if not general.documents:
        return terms, np.full(2, _UNSEEN_HOLDERS, np.float32)
    holders = np.append(np.array([1, *general.frequencies.values()])[order], 1).astype(np.float32)
    return terms[order], np.maximum(holders * (BACKGROUND_ARTICLES / (general.documents + 1)), 0.1)
