"""Keeps the links of changed stories up to date."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from gistline.boilerplate import news_text
from gistline.clusterer.encoder_loader import EncoderLoader
from gistline.languages import is_trained
from gistline.domain.arrays import Floats
from gistline.store import clustering_links
from gistline.store.clustering import show_life
from gistline.store.clustering_links import LinkRow, SketchRow
from gistline.store.database import Cursor
from gistline.stories.clusters import Cluster
from gistline.stories.features import ENCODER_BATCH, Encode, encoder_input
from gistline.stories.index import page_of
from gistline.stories.relations import (
    CONTINUATION_SECONDS,
    TRANSLATION_SECONDS,
    Sketches,
    continuations,
    encoded_translations,
    read_sketches,
    sketch_of,
    translations,
)
from gistline.stories.versions import meaning_version

_STORIES_PER_PAGE = 200
_READ_CHARACTERS = 1000


def sketch_rows(stories: Iterable[Cluster], language: str) -> list[SketchRow]:
    version = meaning_version(language)
    return [
        SketchRow(one.id, language, page_of(min(one.profile().times)), len(one.members), sketch_of(one), version)
        for one in stories
        if len(one.members) > 1
    ]


def relink(cursor: Cursor, language: str, changed: Sequence[Cluster], encoder: EncoderLoader) -> None:
    rows = sketch_rows(changed, language)
    clustering_links.replace_sketches(cursor, [story.id for story in changed], rows)
    if not rows:
        return
    near, far = page_of(TRANSLATION_SECONDS), page_of(CONTINUATION_SECONDS)
    languages = clustering_links.sketched_languages(cursor)
    wanted = {
        (code, page + step, meaning_version(code))
        for page in {row.page for row in rows}
        for code in languages
        for step in (range(-far, 1) if code == language else range(-near, near + 1))
    }
    by_language: dict[str, list[bytes]] = {}
    for row in clustering_links.largest_sketches(cursor, sorted(wanted), _STORIES_PER_PAGE):
        by_language.setdefault(row.language, []).append(row.sketch)
    stories, own = read_sketches([row.sketch for row in rows]), read_sketches(by_language.pop(language))
    links = [LinkRow(one, other, "continues", likeness) for one, other, likeness in continuations(stories, own)]
    for code, foreign in by_language.items():
        pairs = _translations(cursor, (stories, language), (read_sketches(foreign), code), encoder)
        links += [LinkRow(one, other, "translation", likeness) for one, other, likeness in pairs]
    clustering_links.add_links(cursor, links)


def _translations(
    cursor: Cursor, ours: tuple[Sketches, str], theirs: tuple[Sketches, str], encoder: EncoderLoader
) -> Iterator[tuple[int, int, float]]:
    """Two languages with word vectors compare their terms. Any other pair meets in the encoder's space."""
    if is_trained(ours[1]) and is_trained(theirs[1]):
        return translations(*ours, *theirs)
    while not (encode := encoder.get(patience=1)) and encoder.is_nearly_ready():
        show_life(cursor)
    if not (encode := encode or encoder.get()):
        return iter(())
    return encoded_translations(ours[0], _encoded(cursor, *ours, encode), theirs[0], _encoded(cursor, *theirs, encode))


def _encoded(cursor: Cursor, stories: Sketches, language: str, encode: Encode) -> Floats:
    """A story that was grouped without the encoder is read by its first article, which seldom changes."""
    if not is_trained(language):
        meanings: Floats = stories["meaning"] / np.float32(127)
        return meanings
    openings = clustering_links.first_articles(cursor, stories["id"].tolist(), _READ_CHARACTERS)
    texts = [encoder_input(title, news_text(title, text, language)) for title, text in openings]
    parts = []
    for start in range(0, len(texts), ENCODER_BATCH):
        parts.append(encode(texts[start : start + ENCODER_BATCH]))
        show_life(cursor)
    return np.concatenate(parts)
