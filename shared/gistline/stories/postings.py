"""Which members have each key term, in a few arrays: 4 bytes for each of a member's terms, and 17 for the member.

A member has a slot, and a run of links, one for each of its terms. A link leads to the same term's link in the member
that arrived before, and a hash table leads to each term's latest link. Links are numbered from 1, and 0 ends a chain.
"""

import struct
from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistline.stories.clusters import ClusterMember
from gistline.stories.compiled import compiled
from gistline.stories.description import Hashes
from gistline.stories.hash_table import TERM_BITS, TERM_VALUE, HashTable, Table, place_of

GONE = -1
"""The key in the slot of a member that was removed."""

_HEAD = struct.Struct("<qqI")
_HEAD_WORDS = _HEAD.size // 4
_POSITION_BITS = 48


def entry_of(member: ClusterMember) -> bytes:
    """All that `Postings` needs of a member. Stored entries are joined end to end, and read in one call."""
    terms = member.features.key_terms
    return _HEAD.pack(member.key, member.position, len(terms)) + terms.tobytes()


class Ranking:
    """The members with the most votes so far, the best first, and of equals the latest."""

    def __init__(self, size: int) -> None:
        self.rows = np.zeros((2, size), np.int64)
        """The scores, in which the votes stand above the position, and the keys."""

    def keys(self) -> list[int]:
        keys: list[int] = self.rows[1, : np.count_nonzero(self.rows[0])].tolist()
        return keys


class Postings:
    """What it finds follows from its members, in whatever order they were added and removed."""

    def __init__(self, most_terms: int) -> None:
        self.slots = 0
        self.keys = np.zeros(0, np.int64)
        """By slot. The array may be longer."""
        self._members, self._most_terms = 0, most_terms
        self._positions, self._votes = np.zeros(0, np.int64), np.zeros(0, np.uint8)
        self._links = np.zeros((0, most_terms), np.int32)
        self._latest = HashTable(TERM_BITS)
        self._highest = 0
        """Of the positions."""

    def __len__(self) -> int:
        return self._members

    def add(self, entries: bytes, count: int = 1) -> None:
        if self.slots + count > len(self.keys):
            arrays: tuple[NDArray[Any], ...] = self.keys, self._positions, self._votes, self._links
            for array in arrays:  # In place, or memory would have to hold both the old and the new.
                array.resize((self.slots * 9 // 8 + count + 8, *array.shape[1:]), refcheck=False)
        words, latest = np.frombuffer(entries, np.uint32), self._latest.with_room(count * self._most_terms)
        terms, self._highest = _add(words, latest, self._links, self.keys, self._positions, self.slots, self._highest)
        self._latest.used += terms
        self.slots += count
        self._members += count

    def remove(self, keys: Collection[int]) -> int:
        """Returns how many of them it had. Their slots stay taken."""
        removed = 0
        for key in keys:
            removed += _remove(self.keys, self.slots, key)
        self._members -= removed
        return removed

    def vote(self, terms: Hashes, depth: int, ranking: Ranking) -> None:
        """Each term gives a vote to its `depth` latest members."""
        _vote(terms, depth, self._latest.entries, self._links, self.keys, self._positions, self._votes, ranking.rows)


@compiled()
def _lead(latest: Table, place: int, chain: NDArray[np.int32], term: np.int64, origin: int, link: int) -> None:
    """Leads the link `origin` to `link`. With no origin, `link` becomes the term's latest."""
    if origin:
        chain[origin - 1] = link
    else:
        latest[place] = term << TERM_BITS | link


@compiled("const uint32[], int64[], int32[][], int64[], int64[], int64, int64")
def _add(
    words: Hashes,
    latest: Table,
    links: NDArray[np.int32],
    keys: NDArray[np.int64],
    positions: NDArray[np.int64],
    slot: int,
    highest: int,
) -> tuple[int, int]:
    """Returns the number of new terms, and the highest position."""
    width, chain, new, start = links.shape[1], links.reshape(links.size), 0, 0
    while start < len(words):
        keys[slot] = np.int64(words[start]) | np.int64(words[start + 1]) << 32
        position = positions[slot] = np.int64(words[start + 2]) | np.int64(words[start + 3]) << 32
        for column in range(words[start + 4]):
            term, link = np.int64(words[start + _HEAD_WORDS + column]), slot * width + column + 1
            place = place_of(latest, term, TERM_BITS)
            new += not latest[place]
            later, earlier = 0, latest[place] & TERM_VALUE
            while position <= highest and earlier and positions[(earlier - 1) // width] >= position:
                if keys[(earlier - 1) // width] != GONE:  # Those that are gone are passed over, and so drop out.
                    _lead(latest, place, chain, term, later, earlier)
                    later = earlier
                earlier = chain[earlier - 1]
            _lead(latest, place, chain, term, later, link)
            chain[link - 1] = earlier
        start, slot, highest = start + _HEAD_WORDS + words[start + 4], slot + 1, max(highest, int(position))
    return new, highest


@compiled("int64[], int64, int64")
def _remove(keys: NDArray[np.int64], slots: int, key: int) -> bool:
    for slot in range(slots - 1, -1, -1):
        if keys[slot] == key:
            keys[slot] = GONE
            return True
    return False


@compiled("const uint32[], int64, int64[], int32[][], int64[], int64[], uint8[], int64[][]")
def _vote(
    terms: Hashes,
    depth: int,
    latest: Table,
    links: NDArray[np.int32],
    keys: NDArray[np.int64],
    positions: NDArray[np.int64],
    votes: NDArray[np.uint8],
    ranking: NDArray[np.int64],
) -> None:
    """`votes` is all zeros before and after."""
    width, chain = links.shape[1], links.reshape(links.size)
    next_links, left = np.zeros(len(terms), np.int64), np.zeros(len(terms), np.int64)
    for number, term in enumerate(terms):
        next_links[number], left[number] = latest[place_of(latest, np.int64(term), TERM_BITS)] & TERM_VALUE, depth
    voted, count, walking = np.empty(len(terms) * depth, np.int64), 0, True
    while walking:  # A step along each chain in turn, so that the processor waits for many of them at once.
        walking = False
        for number in range(len(terms)):
            if next_links[number] and left[number]:
                slot, walking = (next_links[number] - 1) // width, True
                next_links[number] = chain[next_links[number] - 1]
                if keys[slot] != GONE:
                    left[number] -= 1
                    voted[count] = slot
                    count += votes[slot] == 0
                    votes[slot] += 1
    for slot in voted[:count]:
        score, place = np.int64(votes[slot]) << _POSITION_BITS | positions[slot], ranking.shape[1] - 1
        votes[slot] = 0
        if score > ranking[0, place]:
            while place and score > ranking[0, place - 1]:
                ranking[0, place], ranking[1, place] = ranking[0, place - 1], ranking[1, place - 1]
                place -= 1
            ranking[0, place], ranking[1, place] = score, keys[slot]
