"""The likeliest shortenings and topics of a sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gistline.domain.arrays import Floats
from gistline.languages.units import Units


class Shortening(NamedTuple):
    kept: list[int]
    surprise: float
    """Minus the log of its probability."""


@dataclass(frozen=True, slots=True)
class Lattice:
    """What the network makes of a sentence."""

    units: Units
    steps: Floats
    """The score of keeping one unit next after another. Place 0 is the start, and the last is the end."""
    total: float
    """The log of the summed exponentials of the scores of all paths that fit."""
    tenses: Sequence[int]
    topics: Floats
    """By first and last unit, the log-probability that they span the topic."""


def shortenings(lattice: Lattice, gains: Sequence[float]) -> Iterator[Shortening]:
    """For each last unit and size, the path with the highest log-probability plus gains. The best comes first."""
    sizes, steps, limit = lattice.units.sizes, lattice.steps, lattice.units.limit
    best = np.full((len(sizes) + 1, limit + 1), -np.inf, np.float32)
    best[0, 0] = 0
    came_from = np.zeros(best.shape, np.intp)
    for place, (size, gain) in enumerate(zip(sizes, gains, strict=True), 1):
        if size <= limit:
            arriving = best[:place, : limit + 1 - size] + steps[:place, place, None]
            came_from[place, size:] = arriving.argmax(0)
            best[place, size:] = arriving.max(0) + gain
    ended = best[:, 1:] + steps[:-1, -1, None]
    for flat in np.argsort(-ended, axis=None)[: np.isfinite(ended).sum()].tolist():
        place, size = flat // limit, flat % limit + 1
        score, kept = float(ended[place, size - 1]), []
        while place:
            kept.append(place - 1)
            place, size = int(came_from[place, size]), size - sizes[place - 1]
        yield Shortening(kept[::-1], lattice.total - score + sum(gains[index] for index in kept))


def topics(lattice: Lattice) -> Iterator[Shortening]:
    """Unbroken phrases, from the one that is likeliest to name the topic."""
    for flat in np.argsort(-lattice.topics, axis=None).tolist():
        first, last = divmod(flat, len(lattice.topics))
        if first <= last:
            yield Shortening(list(range(first, last + 1)), -float(lattice.topics[first, last]))
