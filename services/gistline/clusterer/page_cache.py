"""Keeps a grouper's stories in step with Postgres: reads pages in, writes changes out, forgets idle pages."""

from collections.abc import Sequence
from operator import attrgetter

from gistline.boilerplate.recurring import READ_BYTES
from gistline.clusterer.sketch_store import read_sagas, save_sagas
from gistline.store import clustering, edits
from gistline.store.clustering import MemberRow, MembershipRow, StoryRow, Waiting
from gistline.store.database import Cursor
from gistline.store.sagas import record_splits
from gistline.stories.clusters import Cluster, ClusterMember
from gistline.stories.decision_file import load_matcher
from gistline.stories.features import Features
from gistline.stories.grouping import Grouper
from gistline.stories.index import page_of, pages_around
from gistline.stories.meaning import ENCODER_BATCH, Encode
from gistline.stories.scoring import weights
from gistline.stories.versions import features_version

_IDLE_ARRIVALS = 3000
"""A page is forgotten after this many arrivals that did not need it, and twice as many more as it has articles."""
_SPARE_ARTICLES = 30_000
_FULL_PAGES = 10
"""Memory holds this many of the fullest page, which is the reach of two articles, and the spare articles."""


class PageCache:
    def __init__(self, cursor: Cursor, language: str, encode: Encode) -> None:
        self.grouper = Grouper(language, load_matcher(language), encode)
        self.grouper.sagas.load(read_sagas(cursor, language))
        self.grouper.pin(*edits.pins(cursor))
        self._arrivals = 0
        self._used: dict[int, int] = {}
        """For each page, the count of arrivals when it was last needed."""
        self._version = features_version(language)
        self._outdated: set[int] = set()
        """The loaded articles whose features another version made."""

    def prepare(self, cursor: Cursor, offered: Sequence[Waiting]) -> Sequence[Waiting]:
        """Loads the pages for as many of the arrivals as memory allows, at least one, and returns those."""
        wanted = [{*pages_around(one.arrival.published), *([] if one.page is None else [one.page])} for one in offered]
        missing = set[int]().union(*wanted) - self.grouper.pages.keys()
        stored = clustering.page_sizes(cursor, self.grouper.language, missing) if missing else {}
        sizes = {number: len(page.members) for number, page in self.grouper.pages.items()} | stored
        room = _SPARE_ARTICLES + _FULL_PAGES * max(sizes.values(), default=0)
        needed, taken = set[int](), 0
        for pages in wanted:
            added = sum(sizes.get(number, 0) for number in pages - needed)
            if added > room:
                break
            needed |= pages
            room, taken = room - added, taken + 1
        self.grouper.sagas.trim()
        self._arrivals += taken
        self._used.update(dict.fromkeys(needed, self._arrivals))
        self._forget(self.grouper.pages.keys() - needed, sizes, room)
        self.grouper.load(needed & missing, self._read(cursor, needed & stored.keys()))
        return offered[:taken]

    def _forget(self, idle: set[int], sizes: dict[int, int], room: int) -> None:
        for number in sorted(idle, key=self._used.__getitem__, reverse=True):
            room -= sizes[number]
            if room < 0 or self._arrivals - self._used[number] > _IDLE_ARRIVALS + 2 * sizes[number]:
                self.grouper.unload(number)
                del self._used[number]

    def _read(self, cursor: Cursor, pages: set[int]) -> list[Cluster]:
        if not pages:
            return []
        stories: dict[int, Cluster] = {}
        for story_id, row in clustering.members_of_stories_on(cursor, self.grouper.language, pages):
            if row.version != self._version:
                self._outdated.add(row.key)
            stories.setdefault(story_id, Cluster(story_id)).add(
                ClusterMember(
                    key=row.key,
                    position=row.position,
                    outlet=row.outlet,
                    published=row.published,
                    counted=row.counted,
                    features=Features.from_bytes(row.features),
                    family=row.family,
                    sampled=row.sampled,
                )
            )
        return list(stories.values())

    def renew(self, cursor: Cursor, limit: int) -> int:
        """Makes up to `limit` outdated features again, and returns how many. Group nothing until none is left."""
        keys, stories = sorted(self._outdated)[:limit], set[Cluster]()
        for start in range(0, len(keys), ENCODER_BATCH):
            renewed = self.grouper.redescribe(clustering.texts(cursor, keys[start : start + ENCODER_BATCH], READ_BYTES))
            clustering.replace_features(cursor, [_member_row(member, self._version) for member, _ in renewed])
            stories.update(story for _, story in renewed)
        self._outdated.difference_update(keys)
        whole = [story for story in stories if self._outdated.isdisjoint(member.key for member in story.members)]
        unsketched = sorted((one for one in whole if not self.grouper.sagas.holds(one.id)), key=attrgetter("id"))
        for story in unsketched:
            self.grouper.sagas.follow([story], story.id)
        self._write_stories(cursor, unsketched)
        save_sagas(cursor, self.grouper, unsketched, self.grouper.sagas.take_changes())
        return len(keys)

    def save(self, cursor: Cursor) -> list[Cluster]:
        """Writes what changed, and returns the changed stories that remain."""
        changes, language = self.grouper.take_changes(), self.grouper.language
        stories = changes.stories.clusters
        remaining = [story for story in stories.values() if story.members]
        placed = [_member_row(member, self._version) for member in changes.placed.values()]
        clustering.write_members(cursor, language, changes.removed, placed)
        left = _former_stories(remaining).intersection(story.id for story in remaining)
        self._write_stories(cursor, remaining)
        gone = [story.id for story in stories.values() if not story.members]
        clustering.delete_stories(cursor, gone, changes.stories.final_redirects())
        record_splits(cursor, changes.stories.final_splits())
        clustering.forget_moved_members(cursor, left)
        save_sagas(cursor, self.grouper, remaining, changes.sagas)
        return remaining

    def _write_stories(self, cursor: Cursor, stories: Sequence[Cluster]) -> None:
        memberships = [row for story in stories for row in _changed_memberships(story)]
        clustering.write_stories(cursor, self.grouper.language, list(map(self._story_row, stories)), memberships)

    def _story_row(self, story: Cluster) -> StoryRow:
        published, (sketch, _) = [member.published for member in story.members], self.grouper.sagas.home_of(story.id)
        return StoryRow(
            id=story.id,
            first_seen=min(published),
            last_seen=max(published),
            article_count=len(story.members),
            source_count=len({member.outlet for member in story.members}),
            routine=self.grouper.matcher.is_routine(sketch),
            meaning=sketch.features.meaning.tobytes(),
        )


def _member_row(member: ClusterMember, version: str) -> MemberRow:
    return MemberRow(
        key=member.key,
        page=page_of(member.published),
        position=member.position,
        outlet=member.outlet,
        published=member.published,
        counted=member.counted,
        family=member.family,
        sampled=member.sampled,
        features=member.features.to_bytes(),
        version=version,
    )


def _former_stories(stories: Sequence[Cluster]) -> set[int]:
    """Those in which a member is stored that is now in another."""
    stored = ((member.stored_as[0], story.id) for story in stories for member in story.members if member.stored_as)
    return {former for former, present in stored if former != present}


def _changed_memberships(story: Cluster) -> list[MembershipRow]:
    """Of a family of near-copies, the first to be published is the original, whichever arrived first."""
    members = sorted(story.members, key=attrgetter("counted", "position"))
    originals: dict[int, int] = {}
    rows = []
    for member, weight in zip(members, weights((one.outlet, one.family) for one in members), strict=True):
        original = originals.setdefault(member.family, member.key)
        reprint_of = None if original == member.key else original
        if member.stored_as != (story.id, reprint_of, weight):
            member.stored_as = (story.id, reprint_of, weight)
            rows.append(MembershipRow(member.key, story.id, reprint_of, member.counted, weight))
    return rows
