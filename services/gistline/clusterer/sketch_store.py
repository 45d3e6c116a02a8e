"""Keeps a language's sagas in step with Postgres, through the sketches of their stories."""

from collections.abc import Collection, Iterable, Mapping
from functools import partial
from itertools import chain

from gistline.store import sketches
from gistline.store.database import Cursor
from gistline.store.sagas import write_sagas
from gistline.store.sketches import SketchRow
from gistline.stories.clusters import Cluster, ClusterMember
from gistline.stories.features import Features
from gistline.stories.grouping import Grouper
from gistline.stories.index import page_of
from gistline.stories.partition import Changes
from gistline.stories.sagas import KEPT_OF_ONE_OUTLET, KEPT_OF_SEVERAL_OUTLETS
from gistline.stories.versions import sketch_version


def read_sagas(cursor: Cursor, language: str) -> Iterable[Cluster]:
    clusters: dict[int, Cluster] = {}
    latest = partial(sketches.latest, cursor, language, sketch_version(language))
    for row in chain(
        latest(several_outlets=True, limit=KEPT_OF_SEVERAL_OUTLETS),
        latest(several_outlets=False, limit=KEPT_OF_ONE_OUTLET),
    ):
        clusters.setdefault(row.cluster_id, Cluster(row.cluster_id)).add(
            ClusterMember(
                key=row.story_id,
                position=row.story_id,
                outlet=row.outlet,
                published=row.published,
                counted=row.kept_until,
                features=Features(bytes(row.sketch)),
                family=row.story_id,
            )
        )
    for cluster in clusters.values():
        _moved(cluster)
    return clusters.values()


def save_sagas(cursor: Cursor, grouper: Grouper, stories: Collection[Cluster], changes: Changes) -> None:
    """`stories` are those that have a new sketch, and are stored already."""
    version, homes = sketch_version(grouper.language), [grouper.sagas.home_of(story.id) for story in stories]
    rows = [
        SketchRow(
            story_id=story.id,
            cluster_id=cluster.id,
            page=page_of(sketch.published),
            size=len(story.members),
            outlet=sketch.outlet,
            published=sketch.published,
            kept_until=sketch.counted,
            sketch=sketch.features.packed,
        )
        for story, (sketch, cluster) in zip(stories, homes, strict=True)
    ]
    sketches.write(cursor, grouper.language, version, rows)
    moved = {key: cluster for cluster in changes.clusters.values() for key in _moved(cluster)}
    sketches.move(cursor, {key: cluster.id for key, cluster in moved.items()})
    sagas: Mapping[int, int | None] = {key: one.id if len(one.members) > 1 else None for key, one in moved.items()}
    write_sagas(cursor, grouper.language, sagas, changes.final_redirects(), [story.id for story in stories])


def _moved(cluster: Cluster) -> list[int]:
    """The stories that were not last written as in this cluster. From now on they count as written."""
    place = cluster.id, None, float(len(cluster.members) > 1)
    moved = [sketch for sketch in cluster.members if sketch.stored_as != place]
    for sketch in moved:
        sketch.stored_as = place
    return [sketch.key for sketch in moved]
