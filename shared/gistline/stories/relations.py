"""Related stories: the same event in another language, and the earlier story that one continues."""

from bisect import bisect
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from gistline.domain.arrays import Floats
from gistline.stories.clusters import Cluster, ClusterMember

TRANSLATION_SECONDS = 2 * 24 * 3600
_CONTINUATION_SECONDS = 30 * 24 * 3600
_LATER_SECONDS = 6 * 3600
_NEAREST = 128
"""How many of a saga's stories are compared on either side, in the order in which they began."""
_SAME_EVENT = 0.75
"""The encoder's cosine."""


class Link(NamedTuple):
    story_id: int
    related_id: int
    similarity: float


class Meanings(NamedTuple):
    """Of some stories, in the multilingual encoder's space."""

    ids: list[int]
    starts: list[float]
    vectors: Floats


def continuation(sketch: ClusterMember, saga: Cluster) -> Link | None:
    """The earlier story of its saga that is most like it."""
    place = bisect(saga.members, sketch.position, key=attrgetter("position"))
    near = saga.members[max(place - _NEAREST, 0) : place + _NEAREST]
    earlier = [one for one in near if _LATER_SECONDS < sketch.published - one.published < _CONTINUATION_SECONDS]
    if not earlier:
        return None
    cosines = np.array([one.features.meaning for one in earlier], np.float32) @ sketch.features.meaning / 127**2
    return Link(sketch.key, earlier[cosines.argmax()].key, min(float(cosines.max()), 1.0))


def translations(stories: Meanings, foreign: Meanings) -> Iterator[Link]:
    """For each story that has one, the foreign story of the same days that is closest in meaning."""
    contemporary = abs(np.subtract.outer(stories.starts, foreign.starts)) < TRANSLATION_SECONDS
    for story_id, row in zip(stories.ids, stories.vectors @ foreign.vectors.T * contemporary, strict=True):
        if row.max() > _SAME_EVENT:
            yield Link(story_id, foreign.ids[row.argmax()], min(float(row.max()), 1.0))
