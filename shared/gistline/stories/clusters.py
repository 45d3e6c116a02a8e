"""Clusters and their members: stories of articles, and sagas of stories."""

from bisect import insort
from dataclasses import dataclass, field
from operator import attrgetter

from gistline.stories.features import Features

_SAMPLE = 16


@dataclass(slots=True, kw_only=True, eq=False)
class ClusterMember:
    key: int
    position: int
    """Its place in the order of arrival."""
    outlet: str
    published: float
    """Seconds since the epoch, as is `counted`."""
    counted: float
    features: Features
    family: int
    """The same for near-copies of one text: the position of the first to arrive."""
    sampled: bool = False
    """Whether it counts towards the frequencies of terms. Only a story's first few do, so a burst changes nothing."""
    stored_as: tuple[int, int | None, float] | None = None
    """The story, original and weight that were last written for it, so that unchanged rows are not written again."""

    def hashed_terms(self) -> set[int]:
        return set(self.features.terms.tolist())


@dataclass(slots=True, eq=False)
class Cluster:
    id: int
    """An older cluster has a lower id."""
    members: list[ClusterMember] = field(default_factory=list)
    """In order of arrival."""
    kept_sample: list[ClusterMember] | None = None
    """What its partition last drew from it, until the members change."""

    def add(self, member: ClusterMember) -> None:
        insort(self.members, member, key=attrgetter("position"))

    @property
    def is_at_a_step(self) -> bool:
        """One more member changes a large cluster little. These sizes are 1 to 8, then 10, 12, 14, 16, 20 and so on."""
        size = len(self.members)
        return size % (1 << max(size.bit_length() - 3, 0)) == 0

    def sample(self) -> list[ClusterMember]:
        """A few members that stand for all, spread from the first to the latest, without reprints."""
        if len(self.members) == 1:
            return self.members[:]
        families: dict[int, ClusterMember] = {}
        for member in _spread(self.members, 4 * _SAMPLE):
            families.setdefault(member.family, member)
        return _spread(list(families.values()), _SAMPLE)


def _spread(members: list[ClusterMember], most: int) -> list[ClusterMember]:
    if len(members) <= most:
        return members
    return [members[step * (len(members) - 1) // (most - 1)] for step in range(most)]
