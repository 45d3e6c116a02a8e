"""The index of articles, in pages of publication time. An article sees only the pages around its own.

A page holds no article's features. Its postings grow with its articles, and the rest is bounded: terms are counted in a
sample, and only the latest articles' passages are kept.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gistline.domain.arrays import Floats
from gistline.stories.clusters import ClusterMember
from gistline.stories.compiled import compiled
from gistline.stories.description import Hashes
from gistline.stories.features import Features
from gistline.stories.hash_table import TERM_BITS, TERM_VALUE, HashTable, Table, place_of
from gistline.stories.postings import GONE, Postings, Query, best_matches, entry_of

PAGE_SECONDS = 2 * 24 * 3600
_REACH = 2
_NEIGHBOURS, _LEAST_POINTS = 128, 30
"""Each neighbour may cost a read of its story from the store, so one with fewer points is not worth it."""
_WHOLLY_SAMPLED = 4096
"""Past so many articles, ever fewer of a page's are sampled: about 30,000 of two million."""
_BLOCK = 1 << 15
"""Passages are kept for the page's latest two blocks of this many slots."""
_SLOT_BITS = 16
_HOLDERS = 3
"""Of a passage, so that the next is known when the first is removed."""


def page_of(published: float) -> int:
    return int(published // PAGE_SECONDS)


def pages_around(published: float) -> range:
    return range(page_of(published) - _REACH, page_of(published) + _REACH + 1)


class IndexPage:
    def __init__(self) -> None:
        self.postings = Postings()
        self.sampled = 0
        self.frequencies = HashTable(TERM_BITS)
        """For each term, one more than the number of sampled articles that hold it."""
        self.passages: dict[int, HashTable] = {}
        """By block. For each passage, one more than its holder's place in the block."""

    def samples(self, position: int) -> bool:
        """Whether the next article may count towards the frequencies of terms. The position stands in for chance."""
        return position * 2654435761 % 2**32 * len(self.postings) < _WHOLLY_SAMPLED * 2**32

    def add(self, member: ClusterMember) -> None:
        self.postings.add(entry_of(member))
        self.learn(self.postings.slots - 1, member.features, member.sampled)

    def slots_with_passages(self) -> range:
        return range(max((self.postings.slots - 1) // _BLOCK - 1, 0) * _BLOCK, self.postings.slots)

    def learn(self, slot: int, features: Features, sampled: bool) -> None:
        """Takes in the terms and passages of an article that is in the postings. Call it in the order of slots."""
        if sampled:
            self._count(features.terms, 1)
        if slot in self.slots_with_passages() and len(passages := features.passages):
            block, place = divmod(slot, _BLOCK)
            if block not in self.passages:
                self.passages = {one: table for one, table in self.passages.items() if one == block - 1}
                self.passages[block] = HashTable(_SLOT_BITS)
            table, keys = self.passages[block], self.postings.keys[block * _BLOCK :]
            table.used += _hold(table.with_room(len(passages)), passages, keys, place)

    def remove(self, member: ClusterMember) -> None:
        if self.postings.remove(member.key, member.features.key_terms) and member.sampled:
            self._count(member.features.terms, -1)

    def _count(self, terms: Hashes, step: int) -> None:
        self.sampled += step
        self.frequencies.used += _count(self.frequencies.with_room(len(terms)), terms, step)


class Window:
    """The pages that one article sees, the earliest first."""

    def __init__(self, pages: list[IndexPage]) -> None:
        self.pages = [page for page in pages if page.postings]

    def frequencies(self, terms: Hashes) -> tuple[int, Floats]:
        """How many articles were sampled, and how many of them hold each term.

        A full page counts as `_WHOLLY_SAMPLED` articles, so that a rare term weighs the same at any volume of news, and
        one busy day does not drown what the others show.
        """
        holders, counted = np.zeros(len(terms), np.float32), [min(page.sampled, _WHOLLY_SAMPLED) for page in self.pages]
        for page, articles in zip(self.pages, counted, strict=True):
            _add_counts(page.frequencies.entries, terms, articles / max(page.sampled, 1), holders)
        return sum(counted), holders

    def first_holders(self, passages: NDArray[np.int64]) -> dict[int, int]:
        """For each passage that was seen before, the key of an early article that has it."""
        holders = np.full(len(passages), GONE, np.int64)
        for page in self.pages:
            for block, table in page.passages.items():
                _find_holders(table.entries, passages, page.postings.keys[block * _BLOCK :], holders)
        return {passage: key for passage, key in zip(passages.tolist(), holders.tolist(), strict=True) if key != GONE}

    def neighbours(self, members: Sequence[ClusterMember]) -> list[int]:
        """The keys of those that are most like `members`, the likeliest first."""
        return best_matches(Query.like(members), [page.postings for page in self.pages], _NEIGHBOURS, _LEAST_POINTS)


@compiled("int64[], const uint32[], int64")
def _count(table: Table, terms: Hashes, step: int) -> int:
    """Returns the number of new terms."""
    new = 0
    for term in terms:
        place = place_of(table, np.int64(term), TERM_BITS)
        if not table[place]:
            table[place] = np.int64(term) << TERM_BITS | 1
            new += 1
        table[place] += step
    return new


@compiled("int64[], const uint32[], float32, float32[]")
def _add_counts(table: Table, terms: Hashes, share: float, holders: Floats) -> None:
    for number, term in enumerate(terms):
        holders[number] += share * max((table[place_of(table, np.int64(term), TERM_BITS)] & TERM_VALUE) - 1, 0)


@compiled()
def _holder(table: Table, passage: int, keys: NDArray[np.int64]) -> int:
    entry = table[place_of(table, passage, _SLOT_BITS)]
    return int(keys[entry % (1 << _SLOT_BITS) - 1]) if entry else GONE


@compiled("int64[], const int64[], int64[], int64")
def _hold(table: Table, passages: NDArray[np.int64], keys: NDArray[np.int64], slot: int) -> int:
    """A passage's later holders stand under its hash with the last bits changed. Returns the number of new entries."""
    new = 0
    for passage in passages:
        free = 0
        for turn in range(_HOLDERS):
            if _holder(table, passage ^ turn, keys) != GONE:
                free = turn + 1
        if free < _HOLDERS:
            place = place_of(table, passage ^ free, _SLOT_BITS)
            new += not table[place]
            table[place] = (passage ^ free) << _SLOT_BITS | slot + 1
    return new


@compiled("int64[], const int64[], int64[], int64[]")
def _find_holders(
    table: Table, passages: NDArray[np.int64], keys: NDArray[np.int64], holders: NDArray[np.int64]
) -> None:
    for number, passage in enumerate(passages):
        for turn in range(_HOLDERS):
            if holders[number] == GONE:
                holders[number] = _holder(table, passage ^ turn, keys)
