"""A growing list of numbers for each of millions of terms, with no Python object for any of them.

All the lists lie in one array, the pool. Each has a block there, which holds its length and then its numbers, and a
hash table leads from a term to its block. A block's size is a power of two. A full list moves to a block of twice the
size, and its old block waits for the next list that needs one of that size.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from gistline.stories.compiled import bit_count, compiled
from gistline.stories.description import Hashes
from gistline.stories.hash_table import TERM_BITS, TERM_VALUE, HashTable, Table, place_of

Pool: TypeAlias = NDArray[np.int32]
Numbers: TypeAlias = NDArray[np.int32]

_HEAD = 32
"""The pool's first numbers are no block's. Place 0 is the length of every unknown term's list, and so is 0."""
_END = 1
"""This place of the head says where the used part of the pool ends."""
_SMALLEST_ORDER = 2
"""From here on, the head's place `order` leads to a spare block of size 2 ** `order`, and that block to the next."""


class TermLists:
    def __init__(self) -> None:
        self.blocks = HashTable(TERM_BITS)
        self.pool: Pool = np.zeros(_HEAD, np.int32)
        self.pool[_END] = _HEAD

    def append(self, terms: Hashes, numbers: Numbers) -> None:
        """Each number to the list of the term beside it."""
        done, blocks = 0, self.blocks.with_room(len(terms))
        while True:
            done, new_terms = _append(blocks, self.pool, terms, numbers, done)
            self.blocks.used += new_terms
            if done == len(terms):
                return
            # In place, or memory would have to hold both the old pool and the new.
            self.pool.resize(len(self.pool) * 17 // 16 + 1024, refcheck=False)

    def numbers_of(self, term: np.uint32) -> Numbers:
        block = block_of(self.blocks.entries, term)
        return self.pool[block + 1 : block + 1 + self.pool[block]].copy()

    def remove(self, terms: Hashes, number: int) -> None:
        _remove(self.blocks.entries, self.pool, terms, number)


@compiled("int64[], uint32")
def block_of(blocks: Table, term: np.uint32) -> int:
    """Where the term's list starts in the pool."""
    return int(blocks[place_of(blocks, np.int64(term), TERM_BITS)] & TERM_VALUE)


@compiled()
def _move_to_larger_block(pool: Pool, block: int) -> int:
    """Returns the new block, or 0 if the pool has no room for it. From block 0, it starts a list."""
    length, order = pool[block], _SMALLEST_ORDER
    while 1 << order < length + 2:
        order += 1
    larger: int = pool[order] or pool[_END]
    if pool[order]:
        pool[order] = pool[larger]
    elif larger + (1 << order) <= len(pool):
        pool[_END] += 1 << order
    else:
        return 0
    for place in range(length + 1):
        pool[larger + place] = pool[block + place]
    if block:
        pool[block], pool[order - 1] = pool[order - 1], block
    return larger


@compiled("int64[], int32[], const uint32[], const int32[], int64")
def _append(blocks: Table, pool: Pool, terms: Hashes, numbers: Numbers, start: int) -> tuple[int, int]:
    """Goes from `start` until the pool is full. Returns how far it came, and how many terms were new."""
    new_terms = 0
    for pair in range(start, len(terms)):
        term = np.int64(terms[pair])
        entry = place_of(blocks, term, TERM_BITS)
        block = int(blocks[entry] & TERM_VALUE)
        used = np.int64(pool[block]) + 1
        is_full = used >= 1 << _SMALLEST_ORDER and bit_count(used) == 1
        if is_full or not block:
            block = _move_to_larger_block(pool, block)
            if not block:
                return pair, new_terms
            new_terms += not blocks[entry]
            blocks[entry] = term << TERM_BITS | block
        pool[block], pool[block + used] = used, numbers[pair]
    return len(terms), new_terms


@compiled("int64[], int32[], const uint32[], int64")
def _remove(blocks: Table, pool: Pool, terms: Hashes, number: int) -> None:
    for term in terms:
        block, kept = block_of(blocks, term), 0
        for other in pool[block + 1 : block + 1 + pool[block]]:
            if other != number:
                kept += 1
                pool[block + kept] = other
        pool[block] = kept
