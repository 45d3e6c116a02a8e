"""The likenesses between two articles that every decision is made from."""

from collections.abc import Sequence

import numpy as np

from gistline.domain.arrays import Floats
from gistline.stories.features import UNIT, Features, Field

_FIELDS = len(Field)
COSINE, FOUND, LEAST = 0, _FIELDS, 2 * _FIELDS
"""Where some runs of columns start, each with a column for each field: the root of its cosine; the share of it that
the other side mentions anywhere, for the side where that is larger; and whether both sides have it, which
is the lesser of their first traits."""


def compare(ours: Sequence[Features], theirs: Sequence[Features]) -> Floats:
    """A row of likenesses for each of ours with each of theirs. Swapping the two gives the same rows."""
    left, right = _shared_weights(ours, theirs)
    in_left, in_right = np.sign(left), np.sign(right).mT
    left_squares, right_squares = left * left, (right * right).mT
    products = left @ right.mT
    ours_found = left_squares @ in_right[Field.BODY]
    theirs_found = in_left[Field.BODY] @ right_squares
    crossed = left[:2] @ right[Field.BODY].T + left[Field.BODY] @ right[:2].mT
    # Near 1 when a single term, such as a name, makes all of the likeness.
    narrowness = np.sqrt(left_squares[:3] @ right_squares[:3]) / (products[:3] + 1e-6)
    counts = np.log1p(in_left @ in_right) / 3
    our_traits, their_traits = (np.array([one.traits for one in side]).T for side in (ours, theirs))
    least = np.minimum(our_traits[:, :, None], their_traits[:, None])
    most = np.maximum(our_traits[:, :, None], their_traits[:, None])
    our_meanings, their_meanings = (np.array([one.meaning for one in side], np.float32) for side in (ours, theirs))
    columns = [
        np.sqrt(products),
        np.maximum(ours_found, theirs_found),
        least,
        most,
        np.minimum(ours_found, theirs_found),
        np.sqrt(crossed),
        narrowness,
        counts,
        (our_meanings @ their_meanings.T / 127**2)[None],
    ]
    return np.concatenate(columns, dtype=np.float32).transpose(1, 2, 0)


def _shared_weights(*sides: Sequence[Features]) -> list[Floats]:
    """For each of two sides, its weights by field, article, and term that both sides have."""
    ours, theirs = (np.concatenate([one.terms for one in side]) for side in sides)
    known = np.sort(ours) if len(ours) else np.zeros(1, np.uint32)
    our_places, their_places = known.searchsorted(ours), known.searchsorted(theirs)
    found = known.take(their_places, mode="clip") == theirs
    shared = np.zeros(len(known), np.bool_)
    shared[their_places[found]] = True
    columns, tables = shared.cumsum() - 1, []
    for side, places, held in zip(sides, (our_places, their_places), (shared[our_places], found), strict=True):
        (rows,) = held.nonzero()
        owners = np.arange(len(side)).repeat([len(one.terms) for one in side])
        table = np.zeros((_FIELDS, len(side), columns[-1] + 1), np.float32)
        weights = np.concatenate([one.weights for one in side]).take(rows, 0)
        table[:, owners[rows], columns[places[rows]]] = weights.T * UNIT
        tables.append(table)
    return tables
