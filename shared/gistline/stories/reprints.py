"""Near-copies: the same text under another title, byline or footer, or in the other Chinese script."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from gistline.domain.coverage import Document
from gistline.languages.scripts import letter_bytes, opening

Fingerprint: TypeAlias = NDArray[np.uint32]
"""The smallest hashes of a text's runs of characters, sorted: a sample that two copies draw alike."""

_READ_BYTES = 4000
_RUN = 24
"""Bytes of UTF-8: about five English words or eight Chinese characters."""
_SAMPLE = 96
_SHORTEST_TEXT = 200
"""Bytes. A shorter text may be no more than a site's notice, so its title has to match too."""
_MULTIPLIERS = np.random.RandomState(0).randint(1 << 32, size=_RUN, dtype=np.uint32) | np.uint32(1)
_SHARED = 0.7
_SHARED_OF_LONGER = 0.4
_KEYS = 8
_HOLDERS = 4
"""A run that more texts hold is boilerplate. The cap keeps the cost of a look-up fixed."""


def fingerprint(title: str, text: str) -> Fingerprint:
    letters = _letters(text)
    if len(letters) < _SHORTEST_TEXT:
        letters = _letters(title) + letters
    if not letters:
        return np.empty(0, np.uint32)
    hashes = np.correlate(np.frombuffer(letters.ljust(_RUN), np.uint8).astype(np.uint32), _MULTIPLIERS)
    smallest = np.sort(hashes)[: 2 * _SAMPLE]
    distinct: Fingerprint = smallest[np.concatenate([[True], smallest[1:] != smallest[:-1]])]
    return distinct[:_SAMPLE].copy()


def _letters(text: str) -> bytes:
    return letter_bytes(opening(text, _READ_BYTES))


def is_near_copy(one: Fingerprint, other: Fingerprint) -> bool:
    """Whether most of the shorter text stands in the longer, and makes up a good part of it."""
    if not len(one) or not len(other):
        return False
    if not (shared := np.count_nonzero(one.take(one.searchsorted(other), mode="clip") == other)):
        return False
    # A full sample says nothing of the hashes above its last, so compare the range that both cover.
    ceiling = min((sample[-1] for sample in (one, other) if len(sample) == _SAMPLE), default=np.uint32(0xFFFFFFFF))
    fewer, more = sorted(int(sample.searchsorted(ceiling, "right")) for sample in (one, other))
    return bool(shared >= _SHARED * fewer and shared >= _SHARED_OF_LONGER * more)


def families(documents: Sequence[Document]) -> Iterator[int]:
    """For each document, the index of the first one of which it is a near-copy, or else its own."""
    holders: dict[int, list[tuple[int, Fingerprint]]] = {}
    for index, document in enumerate(documents):
        sample = fingerprint(document.title, document.text)
        keys = sample[:_KEYS].tolist()
        found = dict(holder for key in keys for holder in holders.get(key, ()))
        family = next((earlier for earlier in sorted(found) if is_near_copy(sample, found[earlier])), index)
        yield family
        for key in keys if family == index else ():
            if len(holders.setdefault(key, [])) < _HOLDERS:
                holders[key].append((index, sample))


def originals(documents: Sequence[Document]) -> list[Document]:
    """`documents` in their order, without those that are near-copies of an earlier one."""
    return [documents[index] for index, family in enumerate(families(documents)) if family == index]
