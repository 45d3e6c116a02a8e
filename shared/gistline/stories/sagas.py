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
from gistline.stories.description import most_keys
from gistline.stories.features import common_keys, mean_features
from gistline.stories.index import NEIGHBOURS
from gistline.stories.partition import MOST_ATTRACTED, Changes, Partition
from gistline.stories.postings import Postings, Ranking, entry_of

CAPACITY = 20_000
"""The stories of one language that a later one can still share a saga with."""
_BAR = 0.3
_MAIN_STORIES = 8
_SPARE_SLOTS = 1000
"""Each change of a story takes a new slot in the index, which is made afresh when most of its slots are dead."""
_SECONDS_A_DOUBLING = 30 * 24 * 3600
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
        self._language = matcher.language
        self._index = self._indexed()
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
        if (surplus := len(self._index) - CAPACITY) > CAPACITY // 20:
            for sketch in heapq.nsmallest(surplus, self._sketches(), key=attrgetter("counted")):
                self._partition.withdraw(sketch.key)
            self._partition.take_changes()
            self._index = self._indexed()

    def _sketches(self) -> list[ClusterMember]:
        return [self.home_of(story_id)[0] for story_id in sorted(self._partition.homes)]

    def _indexed(self) -> Postings:
        index, sketches = Postings(most_keys(self._language)), self._sketches()
        index.add(b"".join(map(entry_of, sketches)), len(sketches))
        return index

    def _neighbours(self, sketches: Sequence[ClusterMember]) -> Iterator[ClusterMember]:
        self._index.vote(common_keys([one.features for one in sketches]), ranking := Ranking(NEIGHBOURS))
        return (self.home_of(story_id)[0] for story_id in ranking.best())

    def _place(self, sketch: ClusterMember, former: Cluster | None, new_id: int) -> None:
        if self._index.slots > 2 * len(self._index) + _SPARE_SLOTS:
            self._index = self._indexed()
        home = self._partition.choose(sketch, self._neighbours([sketch]), former)
        cluster = self._partition.enter(sketch, home, former, new_id)
        self._index.add(entry_of(sketch))
        self._partition.mend(cluster, self._neighbours, new_id)

    def _withdraw(self, story_id: int) -> Cluster | None:
        if not self.holds(story_id):
            return None
        self._index.remove(story_id)
        return self._partition.withdraw(story_id)
