"""Finds, among millions of members, the few that are most like a query, without holding their features.

Of each member it keeps the key, the key terms, and the signs of the meaning's first dimensions. A member that shares a
key term with the query gets points for each such term, the more the rarer it is, and for each sign that agrees. So the
points say how unlikely it is that the two are so alike by chance, in quarters of a bit.
"""

import struct
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gistline.stories.clusters import ClusterMember
from gistline.stories.compiled import bit_count, compiled
from gistline.stories.description import Hashes
from gistline.stories.features import common_keys
from gistline.stories.hash_table import Table
from gistline.stories.term_lists import Numbers, Pool, TermLists, block_of

GONE = -1
"""The key in the slot of a member that was removed."""

_SIGNS = 256
_HEAD = struct.Struct(f"<q{_SIGNS // 8}sI")
"""An entry has the key, the signs and the number of key terms, and then those terms."""
_HEAD_WORDS = _HEAD.size // 4
_SIGN_WORDS = _SIGNS // 64
_KEY_BITS = 48
_NO_TERMS = np.empty(0, np.uint32)

_MOST_READ, _LATEST = 8000, 32
"""The rarest terms are read whole, up to so many members in all. Of each other term, only the latest few are read."""
_POINTS_A_BIT = 4
_NEUTRAL_SIGNS, _FEWEST_SIGNS = 96, 40
"""Unrelated texts differ in about 120 signs, and two reports of one event in about 65. Only copies differ in fewer
than 40, and they have their terms in common too."""
_FEWEST_MEMBERS = 2000
"""A few members cannot show that a term is rare, so they count as this many."""


class Query(NamedTuple):
    terms: Hashes
    signs: NDArray[np.uint64]

    @classmethod
    def like(cls, members: Sequence[ClusterMember]) -> Self:
        features = [member.features for member in members]
        meaning = np.array([one.meaning for one in features]).sum(0) if len(features) > 1 else features[0].meaning
        return cls(common_keys(features), _signs_of(meaning))


def entry_of(member: ClusterMember) -> bytes:
    """All that `Postings` needs of a member. Stored entries are joined end to end, and added in one call."""
    terms = member.features.key_terms
    return _HEAD.pack(member.key, _signs_of(member.features.meaning).tobytes(), len(terms)) + terms.tobytes()


def best_matches(query: Query, among: Iterable["Postings"], most: int, least_points: int) -> list[int]:
    """Their keys, the best first. Of equals, the highest key comes first."""
    matches = [match for postings in among for match in postings.matches(query, least_points)[-most:].tolist()]
    return [match % (1 << _KEY_BITS) for match in sorted(matches, reverse=True)[:most]]


class Postings:
    """Each member that is added takes the next slot."""

    def __init__(self) -> None:
        self.slots = self._members = 0
        self.keys = np.zeros(0, np.int64)
        """By slot, as are the next two. They may be longer than the slots in use."""
        self._signs = np.zeros((0, _SIGN_WORDS), np.uint64)
        self._points = np.zeros(0, np.uint16)
        """All 0 between searches."""
        self._holders = TermLists()
        """For each term, the slots of the members that have it."""

    def __len__(self) -> int:
        return self._members

    def add(self, entries: bytes, count: int = 1) -> None:
        if self.slots + count > len(self.keys):
            room = self.slots * 17 // 16 + count + 64
            self.keys.resize(room, refcheck=False)
            self._signs.resize((room, _SIGN_WORDS), refcheck=False)
            self._points.resize(room, refcheck=False)
        self._holders.append(*_unpack(np.frombuffer(entries, np.uint32), self.slots, self.keys, self._signs))
        self.slots += count
        self._members += count

    def remove(self, key: int, terms: Hashes = _NO_TERMS) -> bool:
        """Returns whether it had the member. Without its key `terms`, those go on seeming a little commoner."""
        slots = self._holders.numbers_of(terms[0]) if len(terms) else np.arange(self.slots, dtype=np.int32)
        for slot in slots[self.keys[slots] == key].tolist():
            self.keys[slot] = GONE
            self._members -= 1
            self._holders.remove(terms, slot)
            return True
        return False

    def matches(self, query: Query, least_points: int) -> NDArray[np.int64]:
        """Sorted, each as one number in which the points stand above the key."""
        holders, members = self._holders, max(len(self), _FEWEST_MEMBERS)
        slots = _vote(query.terms, holders.blocks.entries, holders.pool, members, self._points)
        matches = _score(slots, self._points, query.signs, self._signs, self.keys, members, least_points)
        matches.sort()
        return matches


def _signs_of(meaning: NDArray[np.int8] | NDArray[np.int64]) -> NDArray[np.uint64]:
    return np.packbits(meaning[:_SIGNS] > 0).view(np.uint64)


@compiled("const uint32[], int64, int64[], uint64[][]")
def _unpack(words: Hashes, slot: int, keys: NDArray[np.int64], signs: NDArray[np.uint64]) -> tuple[Hashes, Numbers]:
    """Writes the entries' keys and signs from `slot` on. Returns all their terms, and the slot of each."""
    terms, slots = np.empty(len(words), np.uint32), np.empty(len(words), np.int32)
    start = pairs = 0
    while start < len(words):
        head = words[start : start + _HEAD_WORDS - 1].view(np.int64)
        keys[slot] = head[0]
        for word in range(_SIGN_WORDS):
            signs[slot, word] = head[1 + word]
        end = start + _HEAD_WORDS + int(words[start + _HEAD_WORDS - 1])
        for term in words[start + _HEAD_WORDS : end]:
            terms[pairs], slots[pairs] = term, slot
            pairs += 1
        start, slot = end, slot + 1
    return terms[:pairs], slots[:pairs]


@compiled()
def _rarity(holders: int, members: int) -> int:
    """In points."""
    return int(_POINTS_A_BIT * np.log2(1 + members / max(holders, 1)))


@compiled("const uint32[], int64[], int32[], int64, uint16[]")
def _vote(terms: Hashes, blocks: Table, pool: Pool, members: int, points: NDArray[np.uint16]) -> Numbers:
    """Adds each term's rarity to the `points` of its holders, which were all 0. Returns the slots that got any."""
    starts, lengths = np.empty(len(terms), np.int64), np.empty(len(terms), np.int64)
    for number, term in enumerate(terms):
        starts[number] = block_of(blocks, term) + 1
        lengths[number] = pool[starts[number] - 1]
    slots, found = np.empty(_MOST_READ + _LATEST * len(terms) + 1, np.int32), 0
    for number in range(len(terms)):
        length: int = lengths[number]
        as_rare = 0  # The holders of this term and of all the rarer ones.
        for other in lengths:
            as_rare += int(other) if other <= length else 0
        skipped = 0 if as_rare <= _MOST_READ else max(length - _LATEST, 0)
        rarity = _rarity(length, members)
        for slot in pool[starts[number] + skipped : starts[number] + length]:
            slots[found] = slot
            found += points[slot] == 0  # It stays only on its first vote. An `if` would be slower.
            points[slot] += rarity
    return slots[:found]


@compiled("int32[], uint16[], uint64[], uint64[][], int64[], int64, int64")
def _score(
    slots: Numbers,
    points: NDArray[np.uint16],
    sought: NDArray[np.uint64],
    signs: NDArray[np.uint64],
    keys: NDArray[np.int64],
    members: int,
    least_points: int,
) -> NDArray[np.int64]:
    """Adds the points for signs, and takes off what one of so many members has by chance. Sets `points` to 0 again."""
    matches, found, by_chance = np.empty(len(slots), np.int64), 0, _rarity(1, members)
    for slot in slots:
        total = np.int64(points[slot]) + _NEUTRAL_SIGNS - by_chance
        points[slot] = 0
        if total - _FEWEST_SIGNS < least_points:  # Most end here, which spares a slow read of their signs.
            continue
        for word in range(_SIGN_WORDS):
            total -= bit_count(signs[slot, word] ^ sought[word])
        if total >= least_points and keys[slot] != GONE:
            matches[found] = total << _KEY_BITS | keys[slot]
            found += 1
    return matches[:found]
