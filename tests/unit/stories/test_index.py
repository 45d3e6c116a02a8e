"""The index in arrays, against the same in plain Python."""

from collections import Counter, defaultdict

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gistline.stories import index
from gistline.stories.clusters import ClusterMember
from gistline.stories.features import DIMENSIONS, FIELDS, Features
from gistline.stories.hash_table import commonest
from gistline.stories.index import IndexPage, Window
from gistline.stories.postings import Postings, Query, best_matches, entry_of
from gistline.stories.term_lists import TermLists

TERMS = st.sets(st.sampled_from([0, 1, 2, 3, 2**31, 2**32 - 1]), max_size=4)


def member_of(position, terms, passages=(), sampled=True, signs=0):
    """So many of its meaning's dimensions are positive."""
    hashes = np.array(sorted(terms), np.uint32)
    weights, meaning = np.ones((len(hashes), FIELDS), np.uint8), (np.arange(DIMENSIONS) < signs).astype(np.int8)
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


@given(st.lists(st.tuples(TERMS, st.integers(0, 9), st.integers(0, 300)), max_size=30))
def test_term_lists_are_as_a_dictionary_of_lists(changes):
    """A number is appended so many times, or else removed."""
    lists, plain = TermLists(), defaultdict(list)
    for terms, number, times in changes:
        hashes = np.array(list(terms), np.uint32)
        if times % 3:
            lists.append(hashes.repeat(times), np.full(len(hashes) * times, number, np.int32))
        else:
            lists.remove(hashes, number)
        for term in terms:
            plain[term] = plain[term] + [number] * times if times % 3 else [one for one in plain[term] if one != number]
    for term in [*plain, 7]:
        assert lists.numbers_of(np.uint32(term)).tolist() == plain[term]


@given(st.lists(st.tuples(st.sampled_from([*range(1, 20), 2**40]), st.none() | TERMS), max_size=80), TERMS)
def test_what_is_found_follows_from_the_members_in_whatever_order_they_came_and_went(changes, sought):
    postings, afresh, held = Postings(), Postings(), {}
    for position, terms in changes:
        if former := held.pop(position, None):
            assert postings.remove(former.key, former.features.key_terms)
        assert not postings.remove(position - 1)
        if terms is not None:
            held[position] = member_of(position, terms, signs=position % 7)
            postings.add(entry_of(held[position]))
    afresh.add(b"".join(entry_of(held[position]) for position in sorted(held)), len(held))
    query = Query.like([member_of(0, sought)])
    assert postings.matches(query, -999).tolist() == afresh.matches(query, -999).tolist()
    sharing = {one.key for one in held.values() if sought & one.hashed_terms()}
    assert set(best_matches(query, [postings], 99, -999)) == sharing
    assert len(postings) == len(held)


@given(st.lists(st.integers(0, 9) | st.just(2**32 - 1)), st.integers(0, 8))
def test_the_commonest_terms(terms, most):
    assert commonest(np.array(terms, np.uint32), most).tolist() == [one for one, _ in Counter(terms).most_common(most)]


def test_in_a_crowd_an_article_is_found_behind_thousands_of_later_ones_that_share_a_term_by_chance():
    page = IndexPage()
    others = [member_of(position, {min(position % 12, 5)}, signs=70) for position in range(3, 13_000)]
    members = [member_of(1, {1, 2, 3, 4}, signs=70), member_of(2, {1, 2, 3, 4}, signs=130), *others]
    page.postings.add(b"".join(map(entry_of, members)), len(members))
    assert Window([page]).neighbours([member_of(20_000, {1, 2, 3, 4, 5}, signs=10)]) == [0]


def test_a_burst_whose_every_term_is_common_still_finds_its_latest_articles():
    page, members = IndexPage(), [member_of(position, range(12)) for position in range(1, 9001)]
    page.postings.add(b"".join(map(entry_of, members)), len(members))
    assert Window([page]).neighbours(members[:1])[:2] == [8999, 8998]


def test_frequencies_and_first_holders_follow_removals():
    page, passages = IndexPage(), np.array([-(2**47), 2**47 - 1, 8])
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
    page = IndexPage()
    for position in range(1, 1001):
        page.add(member_of(position, {1}, [4 * position], sampled=page.samples(position)))
    assert 150 < page.sampled < 250
    articles, holders = Window([page]).frequencies(np.array([1], np.uint32))
    assert (articles, round(holders[0])) == (50, 50)
    assert sorted(Window([page]).first_holders(4 * np.arange(1001)).values()) == list(range(800, 1000))
