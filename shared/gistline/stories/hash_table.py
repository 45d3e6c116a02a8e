"""A hash table in one array, at 8 bytes an entry, for compiled loops to read and write."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from gistline.stories.compiled import compiled

Table: TypeAlias = NDArray[np.int64]
"""An entry is a key above `bits` bits of value, which is at least 1. An empty entry is 0."""

TERM_BITS = 31
"""Of the value beside a term's hash."""
TERM_VALUE = (1 << TERM_BITS) - 1

_FULLEST, _AFTER_GROWING = 0.8, 0.55
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class HashTable:
    def __init__(self, bits: int) -> None:
        self.entries: Table = np.zeros(1, np.int64)
        self.used = 0
        """Whoever fills an empty entry counts it here."""
        self._bits = bits

    def with_room(self, more: int) -> Table:
        """The entries, which that many new keys will fit in."""
        if self.used + more >= _FULLEST * len(self.entries):
            old, self.entries = self.entries, np.zeros(int((self.used + more) / _AFTER_GROWING) + 8, np.int64)
            _move(old, self.entries, self._bits)
        return self.entries


@compiled("int64[], int64, int64")
def place_of(table: Table, key: int | np.int64, bits: int) -> int:
    """Of the key's entry, or of the empty one that it would take."""
    place = int(np.int64((np.uint64(key) * _MIXER) >> np.uint64(33))) * len(table) >> 31
    while table[place] and table[place] >> bits != key:
        place = place + 1 if place + 1 < len(table) else 0
    return place


@compiled("int64[], int64[], int64")
def _move(old: Table, new: Table, bits: int) -> None:
    for entry in old:
        if entry:
            new[place_of(new, entry >> bits, bits)] = entry


@compiled("const uint32[], int64")
def commonest(terms: NDArray[np.uint32], most: int) -> NDArray[np.uint32]:
    """The commonest first, and of equals the earliest."""
    table, places = np.zeros(2 * len(terms) + 1, np.int64), np.zeros(len(terms), np.int64)
    distinct = highest = 0
    for term in terms:
        place = place_of(table, np.int64(term), TERM_BITS)
        if not table[place]:
            table[place], places[distinct] = np.int64(term) << TERM_BITS, place
            distinct += 1
        table[place] += 1
        highest = max(highest, table[place] & TERM_VALUE)
    chosen, found = np.zeros(min(most, distinct), np.uint32), 0
    for count in range(highest, 0, -1):
        for place in places[:distinct]:
            if table[place] & TERM_VALUE == count and found < len(chosen):
                chosen[found] = table[place] >> TERM_BITS
                found += 1
    return chosen
