"""The clustering itself, with chances that are given by hand."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gistline.stories.clusters import Cluster, ClusterMember
from gistline.stories.partition import Changes, Partition

BAR = 0.3


def member_of(key, position):
    return ClusterMember(key=key, position=position, outlet="", published=0, counted=0, features=None, family=position)


class Given:
    """A partition whose search finds every member."""

    def __init__(self, chance):
        self.partition = Partition(
            lambda ours, theirs: np.array([[chance(a.key, b.key) for b in theirs] for a in ours], np.float32), BAR
        )
        self.position = 0

    def everyone(self, like):
        assert like
        return [member for member, _ in self.partition.homes.values()]

    def send(self, *keys, finding=True, moving=False):
        for key in keys:
            self.position += 1
            former = self.partition.withdraw(key) if key in self.partition.homes else None
            member = member_of(key, self.position)
            home, rivals = self.partition.choose(member, self.everyone([member]) if finding else [], former)
            cluster = self.partition.enter(member, home, former, self.position)
            if moving:
                self.partition.attract(cluster, self.everyone([member]), BAR)
            self.partition.mend(cluster, rivals, self.everyone, self.position)
        return self.clusters()

    def clusters(self):
        return {id: sorted(member.key for member in one.members) for id, one in self.partition.clusters.items()}


def by_pairs(chances):
    return lambda one, other: chances.get((min(one, other), max(one, other)), 0)


def test_two_clusters_merge_when_a_new_member_is_close_to_both():
    clusters = Given(by_pairs({(1, 2): 0.9, (2, 3): 0.9, (1, 3): 0.8 * BAR}))
    assert clusters.send(1, 2, finding=False) == {1: [1], 2: [2]}
    assert clusters.send(3) == {1: [1, 2, 3]}
    assert clusters.partition.take_changes().final_redirects() == {2: 1}


def test_one_member_that_is_like_two_large_clusters_does_not_merge_them():
    clusters = Given(lambda one, other: 0.9 if 9 in (one, other) or one % 2 == other % 2 else 0)
    assert len(clusters.send(*range(1, 10))) == 2


def test_the_larger_part_of_a_split_keeps_the_id():
    """3 joins by its likeness to 1 and 2, and brings in others that are unlike them."""
    clusters = Given(by_pairs({(1, 2): 1, (1, 3): 0.55, (2, 3): 0.55, (3, 4): 1, (3, 5): 1, (4, 5): 1}))
    assert clusters.send(1, 2, 3, 4) == {1: [1, 2, 3, 4]}
    assert clusters.send(5) == {1: [3, 4, 5], 5: [1, 2]}
    assert clusters.partition.take_changes().final_splits() == [(5, 1)]


def test_two_parts_that_end_in_one_cluster_are_both_told():
    clusters = {id: Cluster(id, [member_of(id, id)] if id < 4 else []) for id in range(1, 5)}
    assert Changes(clusters, redirects={4: 3}, splits={3: 1, 4: 2}).final_splits() == [(3, 1), (3, 2)]


def test_a_member_moves_to_a_later_cluster_that_suits_it_better():
    clusters = Given(by_pairs({(1, 2): 1, (1, 3): 0.4, (2, 3): 0.4, (3, 4): 0.8, (2, 4): 0.05}))
    assert clusters.send(1, 2, 3, 4) == {1: [1, 2, 3], 4: [4]}
    later = clusters.partition.clusters[4]
    clusters.partition.attract(later, clusters.everyone(later), 0.9)
    assert clusters.clusters() == {1: [1, 2, 3], 4: [4]}
    clusters.partition.attract(later, clusters.everyone(later), 0.01)
    assert clusters.clusters() == {1: [1, 2], 4: [3, 4]}


def test_a_new_cluster_that_attracts_unlike_members_loses_none():
    clusters = Given(by_pairs({(1, 2): 0.35, (3, 4): 0.35, (1, 5): 0.4, (3, 5): 0.4}))
    clusters.send(1, 2, 3, 4)
    assert sorted(key for keys in clusters.send(5, moving=True).values() for key in keys) == [1, 2, 3, 4, 5]


def test_an_older_cluster_may_take_in_both_parts_of_a_split():
    clusters = Given(by_pairs({(2, 3): 1, (2, 4): 0.4, (1, 2): 0.9, (1, 3): 0.9, (1, 4): 0.9, (1, 5): 1, (4, 5): 1}))
    clusters.send(1, 2, finding=False)
    for key in (3, 4, 5):
        clusters.partition.enter(member_of(key, key), clusters.partition.clusters[2], None, key)
    clusters.partition.mend(clusters.partition.clusters[2], [], clusters.everyone, 5)
    assert clusters.clusters() == {1: [1, 2, 3, 4, 5]}


@given(st.permutations(range(30)))
def test_clear_groups_are_found_in_any_order(keys):
    clusters = Given(lambda one, other: 0.8 if one % 3 == other % 3 else 0.1).send(*keys)
    assert sorted(clusters.values()) == [list(range(start, 30, 3)) for start in range(3)]


@given(st.integers(0, 999), st.lists(st.lists(st.integers(0, 24), min_size=3, max_size=12), min_size=2, max_size=5))
def test_the_changes_keep_a_copy_in_step_whatever_the_chances(seed, batches):
    """A key that comes again is a correction. Members lie on a line, so clusters creep, merge and split."""
    places = np.random.default_rng(seed).uniform(0, 6, 25)
    clusters, copy, sent = Given(lambda one, other: np.exp(-abs(places[one] - places[other]))), {}, set()
    for keys in batches:
        now, changes = clusters.send(*keys, moving=True), clusters.partition.take_changes()
        copy |= {id: sorted(member.key for member in one.members) for id, one in changes.clusters.items()}
        copy = {id: members for id, members in copy.items() if members}
        sent.update(keys)
        assert copy == now
        assert sorted(key for members in now.values() for key in members) == sorted(sent)
        assert all(key in now[home.id] for key, (_, home) in clusters.partition.homes.items())
        assert all(old not in now and new in now and new < old for old, new in changes.final_redirects().items())
        assert all(part in now and part != parent for part, parent in changes.final_splits())
