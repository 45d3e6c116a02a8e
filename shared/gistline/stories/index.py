"""The inverted index, in pages of publication time. An article sees only the pages around its own."""

from bisect import insort
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, repeat

import numpy as np

from gistline.domain.arrays import Floats
from gistline.stories.clusters import ClusterMember

PAGE_SECONDS = 2 * 24 * 3600
_REACH = 2
_NEIGHBOURS = 64
_POSTINGS = 12
"""How many of a term's latest articles are read on each page. This bounds the cost of an article on a busy day."""


def page_of(published: float) -> int:
    return int(published // PAGE_SECONDS)


def pages_around(published: float) -> range:
    return range(page_of(published) - _REACH, page_of(published) + _REACH + 1)


class IndexPage:
    """Its content follows from its members, in whatever order they were added and removed."""

    def __init__(self) -> None:
        self.members: dict[int, ClusterMember] = {}
        """By position, which is also what the postings hold."""
        self.by_term: dict[int, list[int]] = {}
        self.by_passage: dict[int, list[int]] = {}
        self.sampled = 0
        self.frequencies = Counter[int]()

    def add(self, member: ClusterMember) -> None:
        self.members[member.position] = member
        alone = [member.position]  # Most values have one holder, so they share this list, and it never changes.
        for index, values in self._entries(member):
            for value in values:
                postings = index.setdefault(value, alone)
                if len(postings) > 1:
                    insort(postings, member.position)
                elif postings is not alone:
                    index[value] = sorted(postings + alone)
        if member.sampled:
            self.sampled += 1
            self.frequencies.update(member.features.terms.tolist())

    def remove(self, member: ClusterMember) -> None:
        del self.members[member.position]
        for index, values in self._entries(member):
            for value in values:
                if len(index[value]) > 1:
                    index[value].remove(member.position)
                else:
                    del index[value]
        if member.sampled:
            self.sampled -= 1
            self.frequencies.subtract(member.features.terms.tolist())

    def _entries(self, member: ClusterMember) -> Iterator[tuple[dict[int, list[int]], set[int]]]:
        yield self.by_term, set(member.features.key_terms.tolist())
        yield self.by_passage, set(member.features.passages.tolist())


class Window:
    """The pages that one article sees."""

    def __init__(self, pages: list[IndexPage]) -> None:
        self._pages = [page for page in pages if page.members]

    def frequencies(self, terms: list[int]) -> tuple[int, Floats]:
        lookups = chain.from_iterable(map(page.frequencies.get, terms, repeat(0)) for page in self._pages)
        holders = np.fromiter(lookups, np.int32, len(self._pages) * len(terms)).reshape(len(self._pages), len(terms))
        return sum(page.sampled for page in self._pages), holders.sum(0, np.float32)

    def first_holders(self, passages: list[int]) -> dict[int, ClusterMember]:
        """For each passage that was seen before, an early article that has it."""
        return {
            passage: page.members[page.by_passage[passage][0]]
            for page in reversed(self._pages)
            for passage in page.by_passage.keys() & passages
        }

    def neighbours(self, members: Sequence[ClusterMember]) -> list[ClusterMember]:
        """Those that share most key terms with `members`, the most first. Of several, their commonest keys count."""
        keys = Counter(chain.from_iterable(member.features.key_terms.tolist() for member in members))
        key_terms = [key for key, _ in keys.most_common(len(members[0].features.key_terms))]
        votes = Counter(
            chain.from_iterable(
                postings[-_POSTINGS:]
                for page in self._pages
                for postings in map(page.by_term.get, key_terms)
                if postings
            )
        )
        best = [position for _, position in sorted(zip(votes.values(), votes, strict=True))[: -_NEIGHBOURS - 1 : -1]]
        found = {one: page.members[one] for page in self._pages for one in page.members.keys() & best}
        return [found[position] for position in best]
