"""Online clustering: each article joins a story or starts one, and stories and sagas mend as they grow.

An article is described, the index gives a few candidate stories from nearby days, and a network scores it against their
articles. A near-copy joins its original's story as a reprint. A late article meets the stories of its own publication
time, and a corrected one is placed again.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import TypeAlias

import numpy as np

from gistline.boilerplate.recurring import own_text, salt_of
from gistline.domain.arrival import Arrival
from gistline.languages import LANGUAGES
from gistline.languages.scripts import opening
from gistline.stories.clusters import Cluster, ClusterMember
from gistline.stories.decision import Matcher
from gistline.stories.description import Description, describe, describe_all, most_keys
from gistline.stories.features import Features, weigh
from gistline.stories.index import IndexPage, Window, page_of, pages_around
from gistline.stories.meaning import Encode, encoder_input, news_opening
from gistline.stories.partition import Changes, Partition
from gistline.stories.reprints import is_near_copy
from gistline.stories.sagas import Sagas

Recall: TypeAlias = Callable[[Collection[int]], None]
"""Has the grouper `hold` the stored stories of these articles, whole."""

_SAMPLED_PER_STORY = 3
_COPY_CHECKS, _MOVING_CHECKS = 4, 16
"""How many of an article's neighbours may be its original, and how many may move to its story."""
_RECALLED_AT_ONCE = 16
_MAIN_BYTES = 180
"""About two thirds of what the encoder reads."""


@dataclass(frozen=True, slots=True)
class ChangeSet:
    stories: Changes
    sagas: Changes
    placed: dict[int, ClusterMember]
    """New and corrected articles, by key."""
    removed: set[int]


class Grouper:
    """The stories and sagas of one language. What it decides follows from the arrivals and their order alone.

    Alone, it keeps everything. With a store behind it, it may `trim` its stories, which it recalls as it needs them.
    Then fill the `pages` around an article before `handle`, and `fetch` the article in case it is a correction.
    """

    def __init__(
        self,
        language: str,
        matcher: Matcher,
        encode: Encode,
        *,
        pages: dict[int, IndexPage] | None = None,
        recall: Recall = lambda _: None,
    ) -> None:
        self.language, self.matcher = language, matcher
        self.pages = {} if pages is None else pages
        self.sagas = Sagas(matcher)
        self._encode, self._recall, self._tuning = encode, recall, LANGUAGES[language].tuning
        self._partition = Partition(matcher.story_chances, self._tuning.story_bar)
        self._placed: dict[int, ClusterMember] = {}
        self._removed: set[int] = set()

    @property
    def stories(self) -> dict[int, Cluster]:
        """Those in memory, the least recently needed first. An id is the position of the arrival that made it."""
        return self._partition.clusters

    def story_of(self, key: int) -> Cluster | None:
        return self._partition.homes[key][1] if key in self._partition.homes else None

    def pin(self, articles: Iterable[int], stories: Iterable[int]) -> None:
        """Keeps these articles in their stories, and these stories in their sagas."""
        self._partition.pinned.update(articles)
        self.sagas.pinned.update(stories)

    def seal(self, stories: set[int]) -> None:
        """Names the hidden stories, which then neither split nor merge."""
        self._partition.sealed = stories

    def handle_all(self, arrivals: Sequence[Arrival], described: Mapping[int, Description] | None = None) -> None:
        """`described` has any descriptions that were made beforehand, by position."""
        descriptions = {one.position: (described or {}).get(one.position) for one in arrivals if not one.withdrawn}
        rest = [one for one in arrivals if not one.withdrawn and not descriptions[one.position]]
        made = describe_all([(one.title, one.text) for one in rest], self.language, self._encode)
        descriptions.update(zip((one.position for one in rest), made, strict=True))
        for arrival in arrivals:
            self.handle(arrival, descriptions.get(arrival.position))

    def handle(self, arrival: Arrival, description: Description | None) -> None:
        """A withdrawn article has no description."""
        former = self._withdraw(arrival.key)
        if description:
            self._place(arrival, description, former)
        if pinned := self.sagas.pinned:
            pinned.update([heir for merged, heir in self._partition.changes.redirects.items() if merged in pinned])
        self.sagas.follow(self._partition.touched.values(), arrival.position)
        self._partition.touched.clear()

    def renew(self, member: ClusterMember, title: str, text: str, description: Description) -> None:
        """Makes the features of a stored article again. Its page, if that is in memory, must not have it yet."""
        member.features = self._features(title, text, member.outlet, description, self._window(member.published))
        if page_of(member.published) in self.pages:
            self.pages[page_of(member.published)].add(member)

    def take_changes(self) -> ChangeSet:
        changes = ChangeSet(self._partition.take_changes(), self.sagas.take_changes(), self._placed, self._removed)
        self._placed, self._removed = {}, set()
        return changes

    def hold(self, story: Cluster) -> bool:
        return self._partition.hold(story)

    def fetch(self, keys: Iterable[int]) -> None:
        """Recalls the stories of those articles that are stored and not in memory."""
        if missing := [key for key in keys if key not in self._partition.homes]:
            self._recall(missing)

    def trim(self, most_articles: int) -> None:
        """Forgets the stories that were needed least recently, and old sketches. Only with no changes waiting."""
        self.sagas.trim()
        if len(self._partition.homes) > most_articles:
            for story in list(self.stories.values()):
                self._partition.forget(story)
                if len(self._partition.homes) <= most_articles * 9 // 10:
                    break

    def _window(self, published: float) -> Window:
        return Window([self.pages[number] for number in pages_around(published) if number in self.pages])

    def _members(self, keys: Sequence[int], window: Window) -> Iterator[ClusterMember]:
        """An article that an edit or pruning has taken out of the store leaves the index when it is next sought."""
        homes, stories = self._partition.homes, self.stories
        for place, key in enumerate(keys):
            if key not in homes:
                self.fetch(keys[place : place + _RECALLED_AT_ONCE])
            if home := homes.get(key):
                stories[home[1].id] = stories.pop(home[1].id)
                yield home[0]
            else:
                for page in window.pages:
                    page.postings.remove(key)

    def _neighbours(self, members: Sequence[ClusterMember], window: Window) -> Iterator[ClusterMember]:
        return self._members(window.neighbours(members), window)

    def _features(self, title: str, text: str, outlet: str, description: Description, window: Window) -> Features:
        passages = np.concatenate([description.passages, description.passages ^ salt_of(outlet)])
        if keys := window.first_holders(passages):
            members = {one.key: one for one in self._members(list(dict.fromkeys(keys.values())), window)}
            holders = {passage: members[key] for passage, key in keys.items() if key in members}
            news = news_opening(title, text, self.language)
            own, marked = own_text(title, news, outlet, self.language, holders)
            if own != news:
                description = replace(self._describe_again(title, news, own, description), passages=np.array(marked))
        return weigh(description, *window.frequencies(description.terms), most_keys(self.language))

    def _describe_again(self, title: str, news: str, own: str, description: Description) -> Description:
        """Boilerplate shows only in the stream, so the first description had it.

        Encoding costs as much as ten decisions, so it is done again only if boilerplate was much of what was read.
        """
        read = encoder_input(title, own, self.language)
        if opening(read, _MAIN_BYTES) != opening(encoder_input(title, news, self.language), _MAIN_BYTES):
            return describe(title, own, self.language, self._encode([read])[0])
        again = describe(title, own, self.language, (description.meaning / 127).astype(np.float32))
        return replace(again, meaning_keys=description.meaning_keys)

    def _place(self, arrival: Arrival, description: Description, former: Cluster | None) -> None:
        if (number := page_of(arrival.published)) not in self.pages:
            self.pages[number] = IndexPage()
        window, page = self._window(arrival.published), self.pages[number]
        member = ClusterMember(
            key=arrival.key,
            position=arrival.position,
            outlet=arrival.outlet,
            published=arrival.published,
            counted=min(arrival.published, arrival.arrived),
            features=self._features(arrival.title, arrival.text, arrival.outlet, description, window),
            family=arrival.position,
        )
        neighbours = partial(self._members, window.neighbours([member]), window)
        home: Cluster | None
        rivals: list[Cluster] = []
        if original := next((one for one in islice(neighbours(), _COPY_CHECKS) if self._copies(member, one)), None):
            member.family = original.family
        if original and member.key not in self._partition.pinned:
            home = self._partition.homes[original.key][1]
        else:
            home, rivals = self._partition.choose(member, neighbours(), former)
        is_early = not home or len(home.members) < _SAMPLED_PER_STORY
        member.sampled = not original and is_early and page.samples(member.position)
        story = self._partition.enter(member, home, former, arrival.position)
        page.add(member)
        self._placed[member.key] = member
        # A large story that has merely grown is mended, and sketched for its saga, only at each step of its growth.
        is_due = story is not home or former is not None or story.is_at_a_step
        if not is_due and self.sagas.holds(story.id):
            del self._partition.touched[story.id]
        if not original and self._tuning.moving_bar:
            self._partition.attract(story, islice(neighbours(), _MOVING_CHECKS), self._tuning.moving_bar)
        if not original and is_due:
            self._partition.mend(story, rivals, partial(self._neighbours, window=window), arrival.position)

    def _withdraw(self, key: int) -> Cluster | None:
        if key not in self._partition.homes:
            return None
        member, _ = self._partition.homes[key]
        if page_of(member.published) in self.pages:
            self.pages[page_of(member.published)].remove(member)
        self._placed.pop(key, None)
        self._removed.add(key)
        return self._partition.withdraw(key)

    def _copies(self, one: ClusterMember, other: ClusterMember) -> bool:
        is_copy = is_near_copy(one.features.fingerprint, other.features.fingerprint)
        return is_copy and not self.matcher.contradicts(one, other)
