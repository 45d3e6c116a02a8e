"""Keeps a grouper's stories in step with Postgres: recalls those that it needs, and writes its changes."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from operator import attrgetter

from gistline.boilerplate.recurring import READ_BYTES
from gistline.clusterer.sketch_store import read_sagas, save_sagas
from gistline.domain.arrival import Arrival
from gistline.store import clustering, edits
from gistline.store.clustering import MemberRow, MembershipRow, StoryRow
from gistline.store.database import Cursor
from gistline.store.sagas import record_splits
from gistline.stories.clusters import Cluster, ClusterMember
from gistline.stories.decision_file import load_matcher
from gistline.stories.description import Description, describe_all
from gistline.stories.features import Features
from gistline.stories.grouping import Grouper
from gistline.stories.index import IndexPage, page_of
from gistline.stories.meaning import ENCODER_BATCH, Encode
from gistline.stories.postings import entry_of
from gistline.stories.scoring import weights
from gistline.stories.versions import features_version


class StoryStore:
    """It lasts until an edit or pruning changes the stories. The pages outlast it."""

    def __init__(self, cursor: Cursor, language: str, encode: Encode, pages: dict[int, IndexPage]) -> None:
        self.grouper = Grouper(language, load_matcher(language), encode, pages=pages, recall=self._recall)
        self.grouper.sagas.load(read_sagas(cursor, language))
        self.grouper.pin(*edits.pins(cursor))
        self._encode, self._version = encode, features_version(language)
        self._cursor = cursor
        """Of the transaction in which the grouper is working."""

    def group(self, cursor: Cursor, arrivals: Sequence[Arrival], described: Mapping[int, Description]) -> None:
        """The pages around the arrivals must be in memory. `save` before the transaction ends."""
        self._cursor = cursor
        self.grouper.seal(edits.hidden_stories(cursor))
        self.grouper.fetch([arrival.key for arrival in arrivals])
        for start in range(0, len(arrivals), ENCODER_BATCH):
            self.grouper.handle_all(arrivals[start : start + ENCODER_BATCH], described)
            clustering.show_life(cursor)  # or a slow machine would pass for a paused one, at every try

    def renew(self, cursor: Cursor, keys: Collection[int]) -> None:
        """Makes the features of these articles' stories again, and the sketches of those that have none of today's."""
        self._cursor = cursor
        self.grouper.fetch(keys)
        homes = {story for key in keys if (story := self.grouper.story_of(key))}
        unsketched = sorted((one for one in homes if not self.grouper.sagas.holds(one.id)), key=attrgetter("id"))
        for story in unsketched:
            self.grouper.sagas.follow([story], story.id)
        self._write_stories(cursor, unsketched)
        save_sagas(cursor, self.grouper, unsketched, self.grouper.sagas.take_changes())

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

    def _recall(self, keys: Collection[int]) -> None:
        stories: dict[int, Cluster] = {}
        outdated = defaultdict[int, list[ClusterMember]](list)
        for row in clustering.stories_holding(self._cursor, self.grouper.language, keys):
            member = ClusterMember(
                key=row.key,
                position=row.position,
                outlet=row.outlet,
                published=row.published,
                counted=row.counted,
                features=Features(bytes(row.features)),
                family=row.family,
                sampled=row.sampled,
                stored_as=(row.story_id, row.reprint_of, row.weight),
            )
            (stories.get(row.story_id) or stories.setdefault(row.story_id, Cluster(row.story_id))).add(member)
            if row.version != self._version:
                outdated[row.story_id].append(member)
        held = [story for story in stories.values() if self.grouper.hold(story)]
        if outdated:
            self._renew(sorted((one for story in held for one in outdated[story.id]), key=attrgetter("position")))

    def _renew(self, members: Sequence[ClusterMember]) -> None:
        for start in range(0, len(members), ENCODER_BATCH):
            part = members[start : start + ENCODER_BATCH]
            stored = clustering.texts(self._cursor, [member.key for member in part], READ_BYTES)
            texts = [stored[member.key] for member in part]
            descriptions = describe_all(texts, self.grouper.language, self._encode)
            for member, (title, text), description in zip(part, texts, descriptions, strict=True):
                self.grouper.renew(member, title, text, description)
            clustering.replace_features(self._cursor, [_member_row(member, self._version) for member in part])

    def _write_stories(self, cursor: Cursor, stories: Sequence[Cluster]) -> None:
        memberships = [row for story in stories for row in _changed_memberships(story)]
        sketches = [self.grouper.sagas.home_of(story.id)[0] for story in stories]
        rows = list(map(_story_row, stories, sketches, self.grouper.matcher.are_routine(sketches)))
        clustering.write_stories(cursor, self.grouper.language, rows, memberships)


def _story_row(story: Cluster, sketch: ClusterMember, routine: bool) -> StoryRow:
    published = [member.published for member in story.members]
    return StoryRow(
        id=story.id,
        first_seen=min(published),
        last_seen=max(published),
        article_count=len(story.members),
        source_count=len({member.outlet for member in story.members}),
        routine=routine,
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
        features=member.features.packed,
        entry=entry_of(member),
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
        stored = member.stored_as  # Postgres rounds the weight.
        if not (stored and stored[:2] == (story.id, reprint_of) and math.isclose(stored[2], weight, rel_tol=1e-5)):
            member.stored_as = (story.id, reprint_of, weight)
            rows.append(MembershipRow(member.key, story.id, reprint_of, member.counted, weight))
    return rows
