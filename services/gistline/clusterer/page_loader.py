"""Reads pages of the index from Postgres as arrivals need them, and forgets idle ones."""

from collections.abc import Sequence

import numpy as np

from gistline.domain.arrival import Arrival
from gistline.runtime.health import beat
from gistline.store import index_pages
from gistline.store.database import Database
from gistline.stories.features import Features
from gistline.stories.index import IndexPage, pages_around
from gistline.stories.versions import features_version

_IDLE_ARRIVALS = 3000
"""A page is forgotten after this many arrivals that did not need it, and twice as many more as it has articles."""
_MOST_ARTICLES = 8_000_000
"""Idle pages are forgotten at once, if memory holds more than this before it reads another."""
_ENTRIES_AT_ONCE, _FEATURES_AT_ONCE = 10_000, 2000


class PageLoader:
    """A page is read in many short transactions. Only the leader adds to it, and it may keep what others delete."""

    def __init__(self, database: Database, language: str) -> None:
        self.pages: dict[int, IndexPage] = {}
        self.outdated: list[int] = []
        """The keys of the articles that were left off their pages, because another version made their features."""
        self._database, self._language, self._version = database, language, features_version(language)
        self._arrivals = 0
        self._used: dict[int, int] = {}
        """For each page, the count of arrivals when it was last needed."""

    def __len__(self) -> int:
        return self._articles_on(set(self.pages))

    def load(self, arrivals: Sequence[Arrival]) -> int:
        """The pages for as many of the arrivals as memory allows, at least one. Returns how many."""
        needed, taken = set[int](), 0
        for arrival in arrivals:
            if added := set(pages_around(arrival.published)) - needed:
                if self._articles_on(needed) > _MOST_ARTICLES // 2:
                    break
                needed |= added
                for number in sorted(added - self.pages.keys()):
                    self._make_room(needed)
                    self.pages[number] = self._read(number)
            taken += 1
        self._arrivals += taken
        self._used.update(dict.fromkeys(needed, self._arrivals))
        for number in self.pages.keys() - needed:
            if self._arrivals - self._used[number] > _IDLE_ARRIVALS + 2 * len(self.pages[number].postings):
                del self.pages[number], self._used[number]
        return taken

    def _articles_on(self, numbers: set[int]) -> int:
        return sum(len(self.pages[number].postings) for number in numbers)

    def _make_room(self, needed: set[int]) -> None:
        surplus = len(self) - _MOST_ARTICLES
        for number in sorted(self.pages.keys() - needed, key=self._used.__getitem__) if surplus > 0 else ():
            surplus -= len(self.pages.pop(number).postings)
            del self._used[number]
            if surplus <= 0:
                break

    def _read(self, number: int) -> IndexPage:
        page, sampled, after = IndexPage(), list[int](), 0
        while True:
            with self._database.transaction() as cursor:
                part = index_pages.entries(cursor, self._language, number, self._version, after, _ENTRIES_AT_ONCE)
            if part.last_position is None:
                break
            page.postings.add(part.entries, part.members)
            sampled += part.sampled
            self.outdated += part.outdated
            after = part.last_position
            beat()
        self._learn(page, sampled)
        return page

    def _learn(self, page: IndexPage, sampled: list[int]) -> None:
        keys = page.postings.keys[: page.postings.slots]
        is_sampled = np.isin(keys, sampled)
        slots = np.flatnonzero(is_sampled | (np.arange(len(keys)) >= page.slots_with_passages().start)).tolist()
        for start in range(0, len(slots), _FEATURES_AT_ONCE):
            part = slots[start : start + _FEATURES_AT_ONCE]
            with self._database.transaction() as cursor:
                stored = index_pages.features(cursor, keys[part].tolist())
            for slot in part:
                if packed := stored.get(keys[slot]):
                    page.learn(slot, Features(packed), bool(is_sampled[slot]))
