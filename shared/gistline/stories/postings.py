"""Which members have each key term, in a few arrays: 4 bytes for each of a member's terms, and 34 for the member.

A member has a slot, and a run of links, one for each of its terms. A link leads to the same term's link in the member
that arrived before, and a hash table leads to each term's latest link. Links are numbered from 1, and 0 ends a chain.
"""

import math
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistline.stories.clusters import ClusterMember
from gistline.stories.compiled import compiled
from gistline.stories.description import Hashes
from gistline.stories.hash_table import TERM_BITS, TERM_VALUE, HashTable, Table, place_of

GONE = -1
"""The key in the slot of a member that was removed."""

_HEAD = struct.Struct("<qq16sI")
_HEAD_WORDS = _HEAD.size // 4
_POSITION_BITS = 48
_LATEST, _RARE = 12, 256
"""How many members are read of a common term, and how many a rare one may have."""
_VOTES_A_BIT = 4
_SIGNS, _MOST_UNLIKE_SIGNS = 128, 50
_BITS_SET = np.array([number.bit_count() for number in range(256)], np.uint8)


def signs_of(meaning: NDArray[np.int8] | NDArray[np.int64]) -> bytes:
    """Of its first dimensions. Two unrelated texts differ in about half of them."""
    return np.packbits(meaning[:_SIGNS] > 0).tobytes()


def entry_of(member: ClusterMember) -> bytes:
    """All that `Postings` needs of a member. Stored entries are joined end to end, and read in one call."""
    terms = member.features.key_terms
    return _HEAD.pack(member.key, member.position, signs_of(member.features.meaning), len(terms)) + terms.tobytes()


class Ranking:
    """The members with the most votes so far, the best first, and of equals the latest."""

    def __init__(self, size: int) -> None:
        self.rows = np.zeros((2, size), np.int64)
        """The scores, in which the votes stand above the position, and the keys."""

    def best(self) -> list[int]:
        """Their keys."""
        keys: list[int] = self.rows[1, : np.count_nonzero(self.rows[0])].tolist()
        return keys


class Postings:
    """What it finds follows from its members, in whatever order they were added and removed."""

    def __init__(self, most_terms: int) -> None:
        self.slots = 0
        self.keys = np.zeros(0, np.int64)
        """By slot. The array may be longer."""
        self._members, self._most_terms = 0, most_terms
        self._positions, self._votes = np.zeros(0, np.int64), np.zeros(0, np.uint16)
        self._links = np.zeros((0, most_terms), np.int32)
        self._signs = np.zeros((0, _SIGNS // 8), np.uint8)
        self._latest = HashTable(TERM_BITS)
        self._highest = 0
        """Of the positions."""

    def __len__(self) -> int:
        return self._members

    def add(self, entries: bytes, count: int = 1) -> None:
        if self.slots + count > len(self.keys):
            arrays: tuple[NDArray[Any], ...] = self.keys, self._positions, self._votes, self._links, self._signs
            for array in arrays:  # In place, or memory would have to hold both the old and the new.
                array.resize((self.slots * 9 // 8 + count + 8, *array.shape[1:]), refcheck=False)
        words, latest = np.frombuffer(entries, np.uint32), self._latest.with_room(count * self._most_terms)
        terms, self._highest = _add(
            words,
            latest,
            self._links,
            self.keys,
            self._positions,
            self._signs.view(np.uint32),
            self.slots,
            self._highest,
        )
        self._latest.used += terms
        self.slots += count
        self._members += count

    def remove(self, key: int) -> bool:
        """Returns whether it had the member. Its slot stays taken."""
        had = _remove(self.keys, self.slots, key)
        self._members -= had
        return had

    def vote(self, terms: Hashes, ranking: Ranking) -> None:
        """Each term gives one vote to each of its latest few members."""
        slots, counts, _ = _read(terms, _LATEST, self._latest.entries, self._links, self.keys, self.slots)
        _rank(slots, counts, np.ones(len(terms)), 0, self._votes, self.keys, self._positions, ranking.rows)

    def vote_by_rarity(self, terms: Hashes, signs: bytes, ranking: Ranking) -> None:
        """For a crowd, where a term's latest members are of the last minutes, and many share some terms by chance.

        A rare term votes for all of its members, and the rarer it is the more it counts. What ranks a member is how
        unlikely it is that any here has those terms by chance, and one of another meaning is left out.
        """
        slots, counts, holders = _read(terms, _RARE, self._latest.entries, self._links, self.keys, self.slots)
        weights = _VOTES_A_BIT * np.log2(1 + len(self) / np.maximum(holders, 1))
        _drop_unlike(slots, counts, self._signs, np.frombuffer(signs, np.uint8))
        bar = int(_VOTES_A_BIT * math.log2(1 + len(self)))
        _rank(slots, counts, weights, bar, self._votes, self.keys, self._positions, ranking.rows)


@compiled()
def _lead(latest: Table, place: int, chain: NDArray[np.int32], term: np.int64, origin: int, link: int) -> None:
    """Leads the link `origin` to `link`. With no origin, `link` becomes the term's latest."""
    if origin:
        chain[origin - 1] = link
    else:
        latest[place] = term << TERM_BITS | link


@compiled("const uint32[], int64[], int32[][], int64[], int64[], uint32[][], int64, int64")
def _add(
    words: Hashes,
    latest: Table,
    links: NDArray[np.int32],
    keys: NDArray[np.int64],
    positions: NDArray[np.int64],
    signs: Hashes,
    slot: int,
    highest: int,
) -> tuple[int, int]:
    """Returns the number of new terms, and the highest position."""
    width, chain, new, start = links.shape[1], links.reshape(links.size), 0, 0
    while start < len(words):
        keys[slot] = np.int64(words[start]) | np.int64(words[start + 1]) << 32
        position = positions[slot] = np.int64(words[start + 2]) | np.int64(words[start + 3]) << 32
        for word in range(signs.shape[1]):
            signs[slot, word] = words[start + 4 + word]
        count = words[start + _HEAD_WORDS - 1]
        for column in range(min(count, width)):  # A sketch from before its language had a pack has more.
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
        start, slot, highest = start + _HEAD_WORDS + count, slot + 1, max(highest, int(position))
    return new, highest


@compiled("int64[], int64, int64")
def _remove(keys: NDArray[np.int64], slots: int, key: int) -> bool:
    for slot in range(slots - 1, -1, -1):
        if keys[slot] == key:
            keys[slot] = GONE
            return True
    return False


@compiled("const uint32[], int64, int64[], int32[][], int64[], int64")
def _read(
    terms: Hashes, most: int, latest: Table, links: NDArray[np.int32], keys: NDArray[np.int64], slots: int
) -> tuple[NDArray[np.int32], NDArray[np.int64], NDArray[np.float64]]:
    """For each term: the slots of its latest members, how many those are, and how many it has in all.

    That is judged from how far back they reach. Past its latest few, a term is read only while it may have `most`.
    """
    width, chain = links.shape[1], links.reshape(links.size)
    found, counts = np.empty((len(terms), most), np.int32), np.zeros(len(terms), np.int64)
    next_links, holders = np.zeros(len(terms), np.int64), np.zeros(len(terms), np.float64)
    for number, term in enumerate(terms):
        next_links[number] = latest[place_of(latest, np.int64(term), TERM_BITS)] & TERM_VALUE
    walking = True
    while walking:  # A step along each chain in turn, so that the processor waits for many of them at once.
        walking = False
        for number in range(len(terms)):
            if next_links[number]:
                slot, walking = (next_links[number] - 1) // width, True
                next_links[number] = chain[next_links[number] - 1]
                if keys[slot] != GONE:
                    found[number, counts[number]] = slot
                    holders[number] = counts[number] = counts[number] + 1
                    if counts[number] >= _LATEST and next_links[number]:
                        holders[number] *= slots / (slots - slot)
                        if holders[number] >= most:
                            next_links[number] = 0
    return found, counts, holders


@compiled("int32[][], int64[], uint8[][], const uint8[]")
def _drop_unlike(
    slots: NDArray[np.int32], counts: NDArray[np.int64], signs: NDArray[np.uint8], sought: NDArray[np.uint8]
) -> None:
    for number in range(len(counts)):
        kept = 0
        for column in range(counts[number]):
            slot, unlike = slots[number, column], 0
            for part in range(_SIGNS // 8):
                unlike += _BITS_SET[signs[slot, part] ^ sought[part]]
            slots[number, kept] = slot
            kept += unlike <= _MOST_UNLIKE_SIGNS
        counts[number] = kept


@compiled("int32[][], int64[], float64[], int64, uint16[], int64[], int64[], int64[][]")
def _rank(
    slots: NDArray[np.int32],
    counts: NDArray[np.int64],
    weights: NDArray[np.float64],
    bar: int,
    votes: NDArray[np.uint16],
    keys: NDArray[np.int64],
    positions: NDArray[np.int64],
    ranking: NDArray[np.int64],
) -> None:
    """By their votes above `bar`. `votes` is all zeros before and after."""
    for number in range(len(counts)):
        for column in range(counts[number]):
            votes[slots[number, column]] += int(weights[number])
    for number in range(len(counts)):
        for column in range(counts[number]):
            slot, place = slots[number, column], ranking.shape[1] - 1
            margin, votes[slot] = np.int64(votes[slot]) - bar, 0
            if margin > 0 and margin << _POSITION_BITS | positions[slot] > ranking[0, place]:
                score = margin << _POSITION_BITS | positions[slot]
                while place and score > ranking[0, place - 1]:
                    ranking[0, place], ranking[1, place] = ranking[0, place - 1], ranking[1, place - 1]
                    place -= 1
                ranking[0, place], ranking[1, place] = score, keys[slot]
