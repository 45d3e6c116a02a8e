"""The likenesses between two articles that every decision is made from."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gistline.domain.arrays import Floats
from gistline.stories.features import UNIT, Features, Field

_FIELDS = len(Field)
COSINE, FOUND, LEAST = 0, _FIELDS, 2 * _FIELDS
"""Where some runs of columns start, each with a column for each field: the root of its cosine; the share of it that
the other side mentions anywhere, for the side where that is larger; and whether both sides have it, which
is the lesser of their first traits."""


def compare(ours: Sequence[Features], theirs: Sequence[Features]) -> Floats:
    """A row of likenesses for each of ours with each of theirs. Swapping the two gives the same rows."""
    our_terms, their_terms = (np.concatenate([one.terms for one in side]) for side in (ours, theirs))
    shared = np.intersect1d(our_terms, their_terms)
    left, right = _weights(ours, our_terms, shared), _weights(theirs, their_terms, shared)
    left_squares, right_squares = left * left, (right * right).mT
    products = left @ right.mT
    ours_found = left_squares @ np.sign(right[Field.BODY]).T
    theirs_found = np.sign(left[Field.BODY]) @ right_squares
    crossed = left[:2] @ right[Field.BODY].T + left[Field.BODY] @ right[:2].mT
    # Near 1 when a single term, such as a name, makes all of the likeness.
    narrowness = np.sqrt(left_squares[:3] @ right_squares[:3]) / (products[:3] + 1e-6)
    counts = np.log1p(np.sign(left) @ np.sign(right).mT) / 3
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


def _weights(side: Sequence[Features], terms: NDArray[np.uint32], shared: NDArray[np.uint32]) -> Floats:
    """By field, article and shared term."""
    table = np.zeros((_FIELDS, len(side), len(shared)), np.float32)
    if len(shared):
        places = shared.searchsorted(terms)
        (held,) = (shared.take(places, mode="clip") == terms).nonzero()
        owners = np.arange(len(side)).repeat([len(one.terms) for one in side])
        table[:, owners[held], places[held]] = np.concatenate([one.weights for one in side]).take(held, 0).T * UNIT
    return table
