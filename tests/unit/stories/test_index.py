"""The index in arrays, against the same in plain Python."""

from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gistline.stories import index
from gistline.stories.clusters import ClusterMember
from gistline.stories.features import DIMENSIONS, FIELDS, Features
from gistline.stories.hash_table import commonest
from gistline.stories.index import IndexPage, Window
from gistline.stories.postings import Postings, Ranking, entry_of

TERMS = st.sets(st.sampled_from([0, 1, 2, 3, 2**31, 2**32 - 1]), max_size=4)


def member_of(position, terms, passages=(), sampled=True):
    hashes = np.array(sorted(terms), np.uint32)
    weights, meaning = np.ones((len(hashes), FIELDS), np.uint8), np.zeros(DIMENSIONS, np.int8)
    features = Features.of(hashes, weights, hashes, meaning, passages=np.array(passages, np.int64))
    return ClusterMember(
        key=position - 1,
        position=position,
        outlet="",
        published=0,
        counted=0,
        features=features,
        family=position,
        sampled=sampled,
    )


@given(
    st.lists(
        st.tuples(st.sampled_from([*range(1, 40), 2**40]), st.none() | TERMS | st.just({1, 2})),
        min_size=60,
        max_size=120,
    ),
    TERMS,
)
def test_each_term_votes_for_its_latest_members_in_whatever_order_they_came_and_went(changes, sought):
    postings, held, ranking = Postings(4), {}, Ranking(5)
    for position, terms in changes:
        assert postings.remove(position - 1) == (held.pop(position, None) is not None)
        if terms is not None:
            postings.add(entry_of(member_of(position, terms)))
            held[position] = terms
    votes = Counter(one for term in sought for one in sorted(one for one in held if term in held[one])[-12:])
    postings.vote(np.array(list(sought), np.uint32), ranking)
    assert ranking.best() == [one - 1 for one in sorted(votes, key=lambda one: (votes[one], one), reverse=True)[:5]]
    assert len(postings) == len(held)


@given(st.lists(st.integers(0, 9) | st.just(2**32 - 1)), st.integers(0, 8))
def test_the_commonest_terms(terms, most):
    assert commonest(np.array(terms, np.uint32), most).tolist() == [one for one, _ in Counter(terms).most_common(most)]


def test_in_a_crowd_an_article_is_found_behind_later_ones_with_its_rare_terms_and_chance_likenesses_are_not():
    page = IndexPage(4)
    page.add(member_of(1, {1, 2, 3}))
    others = [member_of(position, {1 + position % 3} if position < 62 else {9}) for position in range(2, 12_000)]
    page.postings.add(b"".join(map(entry_of, others)), len(others))
    assert Window([page]).neighbours([member_of(20_000, {1, 2, 3, 9})]) == [0]


def test_frequencies_and_first_holders_follow_removals():
    page, passages = IndexPage(4), np.array([-(2**47), 2**47 - 1, 8])
    members = [member_of(1, {1, 2}, passages[:2]), member_of(2, {2}, passages[:1]), member_of(3, {2}, sampled=False)]
    for member in members:
        page.add(member)
    assert Window([page]).first_holders(passages) == {-(2**47): 0, 2**47 - 1: 0}
    page.remove(members[0])
    assert Window([page]).first_holders(passages) == {-(2**47): 1}
    articles, holders = Window([page]).frequencies(np.array([1, 2, 3], np.uint32))
    assert (articles, holders.tolist()) == (1, [0, 1, 0])


def test_a_full_page_samples_ever_fewer_articles_and_keeps_the_latest_passages(monkeypatch):
    monkeypatch.setattr(index, "_WHOLLY_SAMPLED", 50)
    monkeypatch.setattr(index, "_BLOCK", 100)
    page = IndexPage(4)
    for position in range(1, 1001):
        page.add(member_of(position, {1}, [4 * position], sampled=page.samples(position)))
    assert 150 < page.sampled < 250
    assert sorted(Window([page]).first_holders(4 * np.arange(1001)).values()) == list(range(800, 1000))
