"""Online clustering: each article joins a story or starts one, and stories and sagas mend as they grow.

An article is described, the index gives a few candidate stories from nearby days, and a network scores it against their
articles. A near-copy joins its original's story as a reprint. A late article meets the stories of its own publication
time, and a corrected one is placed again.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from gistline.boilerplate.recurring import own_text
from gistline.domain.arrival import Arrival
from gistline.languages import LANGUAGES
from gistline.stories.clusters import Cluster, ClusterMember
from gistline.stories.decision import Matcher, contradicts
from gistline.stories.features import Features, describe
from gistline.stories.index import IndexPage, Window, page_of, pages_around
from gistline.stories.meaning import Encode, meanings_of
from gistline.stories.partition import Changes, Partition
from gistline.stories.reprints import is_near_copy
from gistline.stories.sagas import Sagas

_SAMPLED_PER_STORY = 3
_COPY_CHECKS = 4


@dataclass(frozen=True, slots=True)
class ChangeSet:
    stories: Changes
    sagas: Changes
    placed: dict[int, ClusterMember]
    """New and corrected articles, by key."""
    removed: set[int]


class Grouper:
    """The stories and sagas of one language. What it decides follows from the arrivals and their order alone.

    Alone, it keeps everything. With a store behind it, `load` the pages around an article before `handle`.
    """

    def __init__(self, language: str, matcher: Matcher, encode: Encode) -> None:
        self.language, self.matcher = language, matcher
        self.pages = defaultdict[int, IndexPage](IndexPage)
        self.sagas = Sagas(matcher)
        self._encode, self._tuning = encode, LANGUAGES[language].tuning
        self._partition = Partition(matcher.story_chances, self._tuning.story_bar)
        self._placed: dict[int, ClusterMember] = {}
        self._removed: set[int] = set()

    @property
    def stories(self) -> dict[int, Cluster]:
        """Each story with a member on one of the pages, whole. Its id is the position of the arrival that made it."""
        return self._partition.clusters

    def pin(self, articles: Iterable[int], stories: Iterable[int]) -> None:
        """Keeps these articles in their stories, and these stories in their sagas."""
        self._partition.pinned.update(articles)
        self.sagas.pinned.update(stories)

    def seal(self, stories: set[int]) -> None:
        """Names the hidden stories, which then neither split nor merge."""
        self._partition.sealed = stories

    def handle_all(self, arrivals: Sequence[Arrival]) -> None:
        """The encoder remembers its recent texts, and reads a few at once in half the time of one by one."""
        meanings_of([(one.title, one.text) for one in arrivals if not one.withdrawn], self.language, self._encode)
        for arrival in arrivals:
            self.handle(arrival)

    def handle(self, arrival: Arrival) -> None:
        former = self._withdraw(arrival.key)
        if not arrival.withdrawn:
            self._place(arrival, former)
        if pinned := self.sagas.pinned:
            pinned.update([heir for merged, heir in self._partition.changes.redirects.items() if merged in pinned])
        self.sagas.follow(self._partition.touched.values(), arrival.position)
        self._partition.touched.clear()

    def redescribe(self, texts: Mapping[int, tuple[str, str]]) -> list[tuple[ClusterMember, Cluster]]:
        """Makes features again, from each article's title and text. Every article stays in its story."""
        meanings_of(list(texts.values()), self.language, self._encode)
        homes = [self._partition.homes[key] for key in sorted(texts) if key in self._partition.homes]
        for member, _ in homes:
            if page := self.pages.get(page_of(member.published)):
                page.remove(member)
            member.features = self._describe(*texts[member.key], member.outlet, self._window(member.published))
            if page:
                page.add(member)
        return homes

    def take_changes(self) -> ChangeSet:
        changes = ChangeSet(self._partition.take_changes(), self.sagas.take_changes(), self._placed, self._removed)
        self._placed, self._removed = {}, set()
        self._forget_unpaged(story for story in changes.stories.clusters.values() if story.members)
        return changes

    def load(self, numbers: Iterable[int], stories: Iterable[Cluster]) -> None:
        """Adds pages, given every story that has a member on them. Only with no changes waiting."""
        pages = {number: IndexPage() for number in numbers}
        for story in stories:
            for member in self._partition.hold(story).members:
                if page := pages.get(page_of(member.published)):
                    page.add(member)
        self.pages.update(pages)

    def unload(self, number: int) -> None:
        """Forgets a page, and the stories that are on no other. Only with no changes waiting."""
        self._forget_unpaged({self._partition.homes[one.key][1] for one in self.pages.pop(number).members.values()})

    def _forget_unpaged(self, stories: Iterable[Cluster]) -> None:
        for story in stories:
            if not any(page_of(member.published) in self.pages for member in story.members):
                self._partition.forget(story)

    def _window(self, published: float) -> Window:
        return Window([self.pages[number] for number in pages_around(published) if number in self.pages])

    def _describe(self, title: str, text: str, outlet: str, window: Window) -> Features:
        own, passages = own_text(title, text, outlet, self.language, window.first_holders)
        return describe(title, own, self.language, passages, window.frequencies, self._encode)

    def _place(self, arrival: Arrival, former: Cluster | None) -> None:
        window = self._window(arrival.published)
        member = ClusterMember(
            key=arrival.key,
            position=arrival.position,
            outlet=arrival.outlet,
            published=arrival.published,
            counted=min(arrival.published, arrival.arrived),
            features=self._describe(arrival.title, arrival.text, arrival.outlet, window),
            family=arrival.position,
        )
        neighbours = window.neighbours([member])
        home: Cluster | None
        if original := next((one for one in neighbours[:_COPY_CHECKS] if _copies(member, one)), None):
            member.family = original.family
        if original and member.key not in self._partition.pinned:
            home = self._partition.homes[original.key][1]
        else:
            home = self._partition.choose(member, neighbours, former)
        member.sampled = not original and (not home or len(home.members) < _SAMPLED_PER_STORY)
        story = self._partition.enter(member, home, former, arrival.position)
        self.pages[page_of(member.published)].add(member)
        self._placed[member.key] = member
        if not original:
            if self._tuning.moving_bar:
                self._partition.attract(story, neighbours, self._tuning.moving_bar)
            self._partition.mend(story, window.neighbours, arrival.position)

    def _withdraw(self, key: int) -> Cluster | None:
        if key not in self._partition.homes:
            return None
        member, _ = self._partition.homes[key]
        self.pages[page_of(member.published)].remove(member)
        self._placed.pop(key, None)
        self._removed.add(key)
        return self._partition.withdraw(key)


def _copies(one: ClusterMember, other: ClusterMember) -> bool:
    return is_near_copy(one.features.fingerprint, other.features.fingerprint) and not contradicts(one, other)
