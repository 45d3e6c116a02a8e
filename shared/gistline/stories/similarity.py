"""The likenesses between two articles that every decision is made from."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gistline.domain.arrays import Floats
from gistline.stories.compiled import compiled
from gistline.stories.features import (
    BODY,
    DIMENSIONS,
    FIELDS,
    MEANING_AT,
    TERMS_AT,
    TRAITS,
    TRAITS_AT,
    UNIT,
    Features,
    joined,
)

COSINE = 0
"""Where a run of columns starts. This one has, for each field, the root of its cosine."""
FOUND = COSINE + FIELDS
"""For each field, the share of it that the other side mentions anywhere, for the side where that is larger."""
LEAST = FOUND + FIELDS
"""The lesser of each trait. The first of these tell whether both sides have each field."""
_MOST = LEAST + TRAITS
_LEAST_FOUND = _MOST + TRAITS
_CROSSED = _LEAST_FOUND + FIELDS
"""For the title and the lead, their likeness to the other side's body."""
_NARROWNESS = _CROSSED + 2
"""For the first three fields. Near 1 when a single term, such as a name, makes all of the likeness."""
_SHARED = _NARROWNESS + 3
"""For each field, from the number of terms that both have in it."""
_MEANING = _SHARED + FIELDS
LIKENESSES = _MEANING + 1

_SHARED_SCALE = np.log1p(np.arange(4096, dtype=np.float32)) / 3
_SIEVE = 4096


def compare(features: Sequence[Features], rows: Floats) -> Floats:
    """`features` are ours and then theirs. Returns their meanings, a row each.

    Writes the likenesses at the start of the row for each of ours with each of theirs. Swapping the two changes none.
    """
    return _compare(*joined(features), rows)


@compiled("const uint8[], int64[], float32[][][]")
def _compare(data: NDArray[np.uint8], starts: NDArray[np.int64], rows: Floats) -> Floats:
    """Unsigned indexes spare a check for negative ones, which would keep the loops from using vector instructions."""
    words, floats, signed = data.view(np.uint32), data.view(np.float32), data.view(np.int8)
    meanings = np.empty((len(starts), DIMENSIONS), np.float32)
    for member, start in enumerate(starts):
        for dimension in range(DIMENSIONS):
            meanings[member, dimension] = signed[np.uint64(start + MEANING_AT + dimension)]
    sums = np.empty((6, FIELDS), np.float32)
    products, ours_found, theirs_found, crossed, fourths, shared = sums[0], sums[1], sums[2], sums[3], sums[4], sums[5]
    sieve = np.empty(_SIEVE, np.bool_)
    for one in range(len(rows)):
        ours = starts[one]
        our_terms, our_count = (ours + TERMS_AT) // 4, words[ours // 4]
        sieve[:] = False
        for place in range(our_count):
            sieve[words[our_terms + place] % _SIEVE] = True
        for other in range(rows.shape[1]):
            theirs = starts[len(rows) + other]
            their_terms, their_count, place = (theirs + TERMS_AT) // 4, words[theirs // 4], 0
            sums[:] = 0
            for their_place in range(their_count):
                term = words[np.uint64(their_terms + their_place)]
                if not sieve[np.uint64(term % _SIEVE)]:
                    continue
                while place < our_count - 1 and words[np.uint64(our_terms + place)] < term:
                    place += 1
                if words[our_terms + place] != term:
                    continue
                left_at = 4 * (our_terms + our_count) + FIELDS * place
                right_at = 4 * (their_terms + their_count) + FIELDS * their_place
                left_body, right_body = data[left_at + BODY] * UNIT, data[right_at + BODY] * UNIT
                for field in range(FIELDS):
                    left, right = data[np.uint64(left_at + field)] * UNIT, data[np.uint64(right_at + field)] * UNIT
                    products[field] += left * right
                    ours_found[field] += left * left if right_body else np.float32(0)
                    theirs_found[field] += right * right if left_body else np.float32(0)
                    crossed[field] += left * right_body + right * left_body
                    fourths[field] += (left * right) * (left * right)
                    shared[field] += np.float32(left * right > 0)
            for field in range(FIELDS):
                rows[one, other, COSINE + field] = np.sqrt(products[field])
                rows[one, other, FOUND + field] = max(ours_found[field], theirs_found[field])
                rows[one, other, _LEAST_FOUND + field] = min(ours_found[field], theirs_found[field])
                rows[one, other, _SHARED + field] = _SHARED_SCALE[int(shared[field])]
            for field in range(2):
                rows[one, other, _CROSSED + field] = np.sqrt(crossed[field])
            for field in range(3):
                rows[one, other, _NARROWNESS + field] = np.sqrt(fourths[field]) / (products[field] + np.float32(1e-6))
            for trait in range(TRAITS):
                left = floats[np.uint64((ours + TRAITS_AT) // 4 + trait)]
                right = floats[np.uint64((theirs + TRAITS_AT) // 4 + trait)]
                rows[one, other, LEAST + trait], rows[one, other, _MOST + trait] = min(left, right), max(left, right)
            product = np.float32(0)
            for dimension in range(DIMENSIONS):
                product += meanings[one, dimension] * meanings[len(rows) + other, dimension]
            rows[one, other, _MEANING] = product / 127**2
    return meanings
