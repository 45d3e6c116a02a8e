"""Average-link clustering, kept up as members come and go. It makes stories of articles, and sagas of stories.

The link between two clusters is the mean chance, over pairs of their samples, that the pair belongs together.

Because the link is a mean, one member cannot pull two clusters together.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import TypeAlias

import numpy as np

from gistline.domain.arrays import Floats
from gistline.stories.clusters import Cluster, ClusterMember
from gistline.stories.compiled import compiled

Chances: TypeAlias = Callable[[Sequence[ClusterMember], Sequence[ClusterMember]], Floats]
"""A row for each of the first members, and a column for each of the second."""
Search: TypeAlias = Callable[[Sequence[ClusterMember]], Iterable[ClusterMember]]
"""The members that are most like some others, the likeliest first."""
Sample: TypeAlias = Callable[[Cluster], list[ClusterMember]]
"""The few members that stand for a cluster."""

MOST_ATTRACTED = 8

_CANDIDATES, _RIVALS = 8, 4
_STAYING = 1.5
"""How much more the link counts to the cluster that a changed member is already in."""
_RUNNING_UP = 0.7
"""The share of the bar that a runner-up has."""
_SPLITTING = 0.85
"""Two parts must fall to this share of the bar, or a cluster near the bar would split and merge by turns."""
_AT_ONCE = 64


@dataclass(slots=True)
class Changes:
    clusters: dict[int, Cluster] = field(default_factory=dict)
    """Those whose members changed, by id. One without members is gone."""
    redirects: dict[int, int] = field(default_factory=dict)
    """From a merged cluster to the one that took it in, which has a lower id and may have been merged in turn."""
    splits: dict[int, int] = field(default_factory=dict)
    """From a new cluster to the one that it left."""

    def final_redirects(self) -> dict[int, int]:
        """Each to a cluster that remains."""
        final: dict[int, int] = {}
        for old_id in sorted(self.redirects):
            final[old_id] = final.get(self.redirects[old_id], self.redirects[old_id])
        return {old_id: new_id for old_id, new_id in final.items() if self.clusters[new_id].members}

    def final_splits(self) -> list[tuple[int, int]]:
        """Where each part is now, which may be another cluster that took it in, and the one that it left."""
        redirects = self.final_redirects()
        ends = ((redirects.get(part, part), redirects.get(parent, parent)) for part, parent in self.splits.items())
        return sorted({(one, other) for one, other in ends if one != other and self.clusters[one].members})


class Partition:
    def __init__(self, chances: Chances, bar: float, breadth: float = 0, sample: Sample = Cluster.sample) -> None:
        """Clusters with a link above `bar` are one.

        A link is multiplied by its number of pairs to the power of `breadth`, so that larger clusters may be looser.
        """
        self.clusters: dict[int, Cluster] = {}
        self.homes: dict[int, tuple[ClusterMember, Cluster]] = {}
        """By the member's key."""
        self.changes = Changes()
        self.touched: dict[int, Cluster] = {}
        """As `changes.clusters`, for an owner that clears it more often."""
        self.pinned: set[int] = set()
        """The members that an editor has placed. A cluster that has one never splits, nor merges with another such."""
        self.sealed: set[int] = set()
        """The ids of the clusters that an editor has hidden. New members join them, but none moves in or out."""
        self._chances, self._bar, self._breadth, self._draw = chances, bar, breadth, sample

    def choose(
        self, member: ClusterMember, neighbours: Iterable[ClusterMember], former: Cluster | None
    ) -> tuple[Cluster | None, list[Cluster]]:
        """The cluster with the best link to `member`, if that passes the bar, and the runners-up.

        A link is a mean, so the member can bring its cluster close only to those that are close to the member itself.
        """
        if former and member.key in self.pinned:
            return former if former.members else None, []
        found = chain([former] if former and former.members else [], self._homes_of(neighbours))
        if not (candidates := _first_distinct(found, _CANDIDATES)):
            return None, []
        links = dict(zip(candidates, self._links([member], candidates), strict=True))
        if former in links:
            links[former] *= _STAYING
        best, *others = sorted(links, key=links.__getitem__, reverse=True)
        runners_up = [one for one in others if links[one] > _RUNNING_UP * self._bar]
        return (best, runners_up) if links[best] > self._bar else (None, [])

    def enter(self, member: ClusterMember, home: Cluster | None, former: Cluster | None, new_id: int) -> Cluster:
        """With no `home`, it starts a cluster. If it was alone in its former one, that id lives on."""
        if former and self._any_sealed(former, home):
            home = former if former.members else None
        emptied = former if former and not former.members else None
        cluster = emptied or home or Cluster(new_id)
        self._add(member, cluster)
        return self._merge(cluster, home) if emptied and home else cluster

    def mend(self, cluster: Cluster, rivals: Iterable[Cluster], search: Search, spare_id: int) -> None:
        """Splits a cluster that has turned out to be two, and merges it with the rivals that it has turned out to be.

        The parts of a split `search` for rivals of their own.
        """
        if len(cluster.members) < 2 or self._any_sealed(cluster):
            return
        if leaving := self._split(cluster, spare_id):
            for part in (leaving, cluster):
                if part.members:  # The first part's merges may have taken in the second.
                    self._merge_rivals(part, self._homes_of(search(self._sample(part))))
        else:
            self._merge_rivals(cluster, rivals)

    def attract(self, cluster: Cluster, neighbours: Iterable[ClusterMember], bar: float) -> None:
        """Takes in the neighbours that have a better link to this cluster than to their own, which was there first."""
        homes = ((one, self.homes[one.key][1]) for one in neighbours)
        others = (one for one, home in homes if home is not cluster and len(home.members) > 1)
        if not (near := list(islice(others, MOST_ATTRACTED))):
            return
        for member, chances in zip(near, self._chances(near, self._sample(cluster)).tolist(), strict=True):
            link = sum(chances) / len(chances)
            home = self.homes[member.key][1]
            if link <= bar or home is cluster or self._is_pinned(home) or self._any_sealed(home, cluster):
                continue
            rest = [one for one in self._sample(home) if one.family != member.family]
            if rest and link > self._chances([member], rest).mean():
                for copy in [one for one in home.members if one.family == member.family]:
                    self.withdraw(copy.key)
                    self._add(copy, cluster)

    def withdraw(self, key: int) -> Cluster:
        member, cluster = self.homes.pop(key)
        cluster.members.remove(member)
        self._note(cluster)
        return cluster

    def hold(self, cluster: Cluster) -> bool:
        """Takes in a stored cluster, which is no change. False if it is here already, or has just gone."""
        if cluster.id in self.clusters or cluster.id in self.changes.clusters:
            return False
        self.clusters[cluster.id] = cluster
        self.homes.update((member.key, (member, cluster)) for member in cluster.members)
        return True

    def forget(self, cluster: Cluster) -> None:
        del self.clusters[cluster.id]
        for member in cluster.members:
            del self.homes[member.key]

    def take_changes(self) -> Changes:
        changes, self.changes, self.touched = self.changes, Changes(), {}
        return changes

    def _is_pinned(self, cluster: Cluster) -> bool:
        return bool(self.pinned) and any(member.key in self.pinned for member in cluster.members)

    def _any_sealed(self, *clusters: Cluster | None) -> bool:
        return any(one is not None and one.id in self.sealed for one in clusters)

    def _homes_of(self, members: Iterable[ClusterMember]) -> Iterable[Cluster]:
        return (self.homes[member.key][1] for member in members)

    def _sample(self, cluster: Cluster) -> list[ClusterMember]:
        if cluster.kept_sample is None:
            cluster.kept_sample = self._draw(cluster)
        return cluster.kept_sample

    def _links(self, ours: Sequence[ClusterMember], others: Sequence[Cluster]) -> list[float]:
        samples = [self._sample(other) for other in others]
        sums = iter(self._chances(ours, list(chain(*samples))).sum(0).tolist())
        return [sum(islice(sums, len(one))) * (len(one) * len(ours)) ** (self._breadth - 1) for one in samples]

    def _merge_rivals(self, cluster: Cluster, found: Iterable[Cluster]) -> None:
        others = (one for one in found if one is not cluster and one.members and not self._any_sealed(one))
        rivals = _first_distinct(others, _RIVALS)
        while rivals and max(links := self._links(self._sample(cluster), rivals)) > self._bar:
            if not (self._is_pinned(rival := rivals.pop(links.index(max(links)))) and self._is_pinned(cluster)):
                cluster = self._merge(cluster, rival)

    def _merge(self, one: Cluster, other: Cluster) -> Cluster:
        older, newer = (one, other) if one.id < other.id else (other, one)
        for member in newer.members:
            self._add(member, older)
        newer.members = []
        self._note(newer)
        self.changes.redirects[newer.id] = older.id
        return older

    def _split(self, cluster: Cluster, new_id: int) -> Cluster | None:
        """The smaller part leaves, and is returned. Near-copies stay together. One that just took `new_id` waits."""
        if len(sample := self._sample(cluster)) < 3 or self._is_pinned(cluster) or cluster.id == new_id:
            return None
        side, link = _halves(self._chances(sample, sample))
        if link * (side.sum() * (~side).sum()) ** self._breadth > _SPLITTING * self._bar:
            return None
        sides = {member.family: bool(own) for member, own in zip(sample, side, strict=True)}
        rest = list({one.family: one for one in reversed(cluster.members) if one.family not in sides}.values())
        for start in range(0, len(rest), _AT_ONCE):
            chances = self._chances(rest[start : start + _AT_ONCE], sample)
            leanings = chances[:, side].mean(1) > chances[:, ~side].mean(1)
            sides.update(zip((member.family for member in rest[start:]), leanings.tolist(), strict=False))
        first = sides[cluster.members[0].family]
        parts = [[member for member in cluster.members if sides[member.family] is own] for own in (first, not first)]
        cluster.members, leaving = sorted(parts, key=len, reverse=True)
        part = Cluster(new_id)
        for member in leaving:
            self._add(member, part)
        self._note(cluster)
        self.changes.splits[new_id] = cluster.id
        return part

    def _add(self, member: ClusterMember, cluster: Cluster) -> None:
        cluster.add(member)
        self.homes[member.key] = member, cluster
        self._note(cluster)

    def _note(self, cluster: Cluster) -> None:
        self.changes.clusters[cluster.id] = self.touched[cluster.id] = self.clusters[cluster.id] = cluster
        cluster.kept_sample = None
        if not cluster.members:
            del self.clusters[cluster.id]


def _first_distinct(clusters: Iterable[Cluster], most: int) -> list[Cluster]:
    """Reads no further than it must, since finding a cluster may mean reading it from a store."""
    distinct: dict[Cluster, None] = {}
    for cluster in clusters:
        distinct[cluster] = None
        if len(distinct) == most:
            break
    return list(distinct)


@compiled("float32[][]")
def _halves(chances: Floats) -> tuple[np.typing.NDArray[np.bool_], float]:
    """The last two groups of average-link clustering: who is in one of them, and the link between them.

    A group goes by its first member, whose row and column of `chances` become the group's sums.
    """
    count = len(chances)
    groups, sizes = np.zeros(count, np.int64), np.ones(count, np.int64)
    for member in range(count):
        groups[member] = member
    for left in range(count, 1, -1):
        link, one, other = -1.0, 0, 0
        for first in range(count):
            for second in range(first + 1, count):
                pairs = sizes[first] * sizes[second]
                if pairs > 0 and chances[first, second] / pairs > link:
                    link, one, other = chances[first, second] / pairs, first, second
        if left > 2:
            sizes[one], sizes[other] = sizes[one] + sizes[other], 0
            for member in range(count):
                chances[one, member] = chances[member, one] = chances[one, member] + chances[other, member]
                groups[member] = one if groups[member] == other else groups[member]
    side = np.zeros(count, np.bool_)
    for member in range(count):
        side[member] = groups[member] == 0
    return side, link
