"""The likeliest shortenings and topics of a sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from gistline.domain.arrays import Floats
from gistline.languages.units import Units

_TOPIC_PATHS = 30


class Shortening(NamedTuple):
    kept: list[int]
    links: dict[int, int]
    """By kept unit, the place among the language's links of the one that follows it. Only topics have any."""
    surprise: float
    """Minus the log of its probability."""


class Paths(NamedTuple):
    steps: Floats
    """The score of keeping one unit next after another. Place 0 is the start, and the last is the end."""
    total: float
    """The log of the summed exponentials of the scores of all paths that fit."""


@dataclass(frozen=True, slots=True)
class Lattice:
    """What the network makes of a sentence."""

    units: Units
    news: Paths
    topics: Paths
    tenses: Sequence[int]
    links: Floats
    """For each step of a topic, the log-probability of each link."""


def shortenings(units: Units, paths: Paths, gains: Sequence[float]) -> Iterator[Shortening]:
    """For each last unit and size, the path with the highest log-probability plus gains. The best comes first."""
    sizes, steps, limit = units.sizes, paths.steps, units.limit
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
        yield Shortening(kept[::-1], {}, paths.total - score + sum(gains[index] for index in kept))


def topics(lattice: Lattice, gains: Sequence[float]) -> list[Shortening]:
    """The best paths with their likeliest links, from the highest log-probability plus gains."""
    paths = islice(shortenings(lattice.units, lattice.topics, gains), _TOPIC_PATHS)
    found = (topic for path in paths for topic in _linked(path, lattice))
    return sorted(found, key=lambda topic: topic.surprise - sum(gains[index] for index in topic.kept))


def _linked(path: Shortening, lattice: Lattice) -> Iterator[Shortening]:
    """With the likeliest link at each step, and with the second likeliest at the step that is most in doubt."""
    rules = lattice.units.rules
    before, after = np.array(list(pairwise([*path.kept, len(lattice.units.spans)]))).T + 1
    chances = lattice.links[before, after, : len(rules.links)]
    chances[:-1, 1 + len(rules.joiners) :] = chances[-1, 1 : 1 + len(rules.joiners)] = -np.inf
    for _ in range(2):
        chosen, best = chances.argmax(1), chances.max(1)
        links = {unit: link for unit, link in zip(path.kept, chosen.tolist(), strict=True) if link}
        yield Shortening(path.kept, links, path.surprise - float(best.sum()))
        losses = np.where(np.arange(len(rules.links)) == chosen[:, None], np.inf, best[:, None] - chances).min(1)
        if np.isinf(losses.min()):
            return
        chances[losses.argmin(), chosen[losses.argmin()]] = -np.inf
