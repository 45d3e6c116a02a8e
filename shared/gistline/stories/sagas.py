"""Sagas: the stories of one running affair, clustered as articles are, but with no limit on the time between them."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from operator import attrgetter
from statistics import fmean

from gistline.languages import LANGUAGES
from gistline.stories.clusters import Cluster, ClusterMember
from gistline.stories.decision import Matcher
from gistline.stories.features import mean_features
from gistline.stories.partition import MOST_ATTRACTED, Changes, Partition
from gistline.stories.postings import Postings, Query, best_matches, entry_of

KEPT_OF_SEVERAL_OUTLETS, KEPT_OF_ONE_OUTLET = 100_000, 50_000
"""How many of a language's stories a later one can still share a saga with. Each kind has its own room, so that on a
busy day old affairs and new lone reports do not push each other out."""
_BAR = 0.3
_MAIN_STORIES = 8
_NEIGHBOURS, _LEAST_POINTS = 64, 0
_SPARE_SLOTS = 1000
"""Each change of a story takes a new slot in the index, which is made afresh when most of its slots are dead."""
_PLACED_BETWEEN_TRIMS = 10_000
_SECONDS_A_DOUBLING = 5 * 24 * 3600
"""A story of twice the size is kept as if it were so much later."""
_IDS_AN_ARRIVAL = 4 + MOST_ATTRACTED
"""An arrival changes its former story, its own, a part of that, and those that lose an article to it."""


def sketch_of(story: Cluster) -> ClusterMember:
    """The story as a member of a saga. It is `counted` until the time that decides when it is forgotten."""
    sample = story.sample()
    return ClusterMember(
        key=story.id,
        position=story.id,
        outlet=sample[0].outlet if len({member.outlet for member in sample}) == 1 else "",
        published=fmean(member.published for member in sample),
        counted=max(member.counted for member in sample) + _SECONDS_A_DOUBLING * math.log2(len(story.members)),
        features=mean_features([member.features for member in sample]),
        family=story.id,
    )


def _main_stories(saga: Cluster) -> list[ClusterMember]:
    """The largest and latest. Most stories of a large saga are lone side stories, which say little of what it is."""
    return sorted(saga.members, key=attrgetter("counted"), reverse=True)[:_MAIN_STORIES]


class Sagas:
    """Every story that it holds is in one cluster. A cluster of two stories or more is a saga."""

    def __init__(self, matcher: Matcher) -> None:
        self._partition = Partition(
            matcher.saga_chances, _BAR, LANGUAGES[matcher.language].tuning.saga_breadth, _main_stories
        )
        self._index, self._placed_since_trim = self._indexed(), 0
        self.pinned = self._partition.pinned
        """The stories whose sagas an editor has merged."""

    def holds(self, story_id: int) -> bool:
        return story_id in self._partition.homes

    def home_of(self, story_id: int) -> tuple[ClusterMember, Cluster]:
        return self._partition.homes[story_id]

    def follow(self, stories: Iterable[Cluster], position: int) -> None:
        """Places again the stories that the arrival at `position` has changed."""
        ids = (id for id in count(position * _IDS_AN_ARRIVAL) if id not in self._partition.clusters)
        remaining = []
        for story in stories:
            if story.members:
                remaining.append(story)
            else:
                self._withdraw(story.id)
        for story in remaining:
            self._place(sketch_of(story), self._withdraw(story.id), next(ids))

    def load(self, clusters: Iterable[Cluster]) -> None:
        for cluster in clusters:
            self._partition.hold(cluster)
        self._index = self._indexed()

    def take_changes(self) -> Changes:
        return self._partition.take_changes()

    def trim(self) -> None:
        """Forgets the oldest and smallest stories, which stay in their sagas. Only with no changes waiting."""
        if self._placed_since_trim < _PLACED_BETWEEN_TRIMS:
            return
        self._placed_since_trim, sketches = 0, [sketch for sketch, _ in self._partition.homes.values()]
        for kind, kept in (
            ([sketch for sketch in sketches if not sketch.outlet], KEPT_OF_SEVERAL_OUTLETS),
            ([sketch for sketch in sketches if sketch.outlet], KEPT_OF_ONE_OUTLET),
        ):
            for sketch in heapq.nsmallest(len(kind) - kept, kind, key=attrgetter("counted")):
                self._withdraw(sketch.key)
        self._partition.take_changes()

    def _sketches(self) -> list[ClusterMember]:
        return [self.home_of(story_id)[0] for story_id in sorted(self._partition.homes)]

    def _indexed(self) -> Postings:
        index, sketches = Postings(), self._sketches()
        index.add(b"".join(map(entry_of, sketches)), len(sketches))
        return index

    def _neighbours(self, sketches: Sequence[ClusterMember]) -> Iterator[ClusterMember]:
        story_ids = best_matches(Query.like(sketches), [self._index], _NEIGHBOURS, _LEAST_POINTS)
        return (self.home_of(story_id)[0] for story_id in story_ids)

    def _place(self, sketch: ClusterMember, former: Cluster | None, new_id: int) -> None:
        if self._index.slots > 2 * len(self._index) + _SPARE_SLOTS:
            self._index = self._indexed()
        home, rivals = self._partition.choose(sketch, self._neighbours([sketch]), former)
        cluster = self._partition.enter(sketch, home, former, new_id)
        self._index.add(entry_of(sketch))
        self._placed_since_trim += 1
        if sketch in _main_stories(cluster):  # A side story changes none of its saga's links.
            self._partition.mend(cluster, rivals, self._neighbours, new_id)

    def _withdraw(self, story_id: int) -> Cluster | None:
        if not self.holds(story_id):
            return None
        self._index.remove(story_id, self.home_of(story_id)[0].features.key_terms)
        return self._partition.withdraw(story_id)
