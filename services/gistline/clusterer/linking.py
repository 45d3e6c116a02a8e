"""Keeps the links of changed stories up to date."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from gistline.languages import LANGUAGES
from gistline.languages.generic import MULTILINGUAL_ENCODER
from gistline.store import clustering_links
from gistline.store.clustering import show_life
from gistline.store.clustering_links import LinkRow, MeaningRow
from gistline.store.database import Cursor
from gistline.stories.clusters import Cluster
from gistline.stories.grouping import Grouper
from gistline.stories.index import page_of
from gistline.stories.meaning import ENCODER_BATCH, Encode, meanings_of
from gistline.stories.relations import TRANSLATION_SECONDS, Link, Meanings, continuation, translations
from gistline.stories.versions import sketch_version

_LINKED_PER_PAGE, _STORIES_PER_PAGE = 1000, 200
"""So many of a page's largest stories seek a translation, among so many of each other language's."""
_READ_CHARACTERS = 1000


def relink(cursor: Cursor, grouper: Grouper, changed: Sequence[Cluster], encoder: Callable[[], Encode | None]) -> None:
    """`encoder` gives the multilingual one. Only a story of two articles or more has links."""
    clustering_links.forget_links(cursor, [story.id for story in changed])
    stories = [story for story in changed if len(story.members) > 1]
    continued = filter(None, (continuation(*grouper.sagas.home_of(story.id)) for story in stories))
    links = [LinkRow(*link, "continues") for link in continued]
    links += [LinkRow(*link, "translation") for link in _translations(cursor, grouper, stories, encoder)]
    clustering_links.add_links(cursor, links)


def _translations(
    cursor: Cursor, grouper: Grouper, stories: Sequence[Cluster], encoder: Callable[[], Encode | None]
) -> Iterator[Link]:
    own = [
        MeaningRow(sketch.key, sketch.published, sketch.features.meaning.tobytes())
        for sketch, _ in (grouper.sagas.home_of(story.id) for story in stories)
    ]
    near = page_of(TRANSLATION_SECONDS)
    pages = sorted({page_of(row.published) + step for row in own for step in range(-near, near + 1)})
    for code in clustering_links.sketched_languages(cursor) if own else ():
        if code != grouper.language:
            foreign = clustering_links.largest_stories(cursor, code, pages, sketch_version(code), _STORIES_PER_PAGE)
            if foreign and (own := _large(cursor, grouper.language, own)) and (encode := encoder()):
                yield from translations(
                    _meanings(cursor, own, grouper.language, encode), _meanings(cursor, foreign, code, encode)
                )


def _large(cursor: Cursor, language: str, rows: Sequence[MeaningRow]) -> list[MeaningRow]:
    """On a busy day, encoding every small story again would be most of the leader's work."""
    pages = sorted({page_of(row.published) for row in rows})
    large = clustering_links.largest_ids(cursor, language, pages, _LINKED_PER_PAGE)
    return [row for row in rows if row.story_id in large]


def _meanings(cursor: Cursor, rows: Sequence[MeaningRow], language: str, encode: Encode) -> Meanings:
    """A story that was grouped by another encoder is read by its first article, which seldom changes."""
    ids, parts = [row.story_id for row in rows], []
    if LANGUAGES[language].encoder == MULTILINGUAL_ENCODER:
        parts.append(np.array([np.frombuffer(row.meaning, np.int8) for row in rows]) / np.float32(127))
    else:
        openings = clustering_links.first_articles(cursor, ids, _READ_CHARACTERS)
        for start in range(0, len(openings), ENCODER_BATCH):
            parts.append(meanings_of(openings[start : start + ENCODER_BATCH], language, encode))
            show_life(cursor)
    return Meanings(ids, [row.published for row in rows], np.concatenate(parts))
