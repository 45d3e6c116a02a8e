"""Related stories: the same event in another language, and the earlier story that one continues."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gistline.clusterer.features import Field
from gistline.clusterer.stories import Story
from gistline.meaning import DIMENSIONS, Floats

_TERMS = 32
SKETCH = np.dtype(
    [
        ("id", "<i8"),
        ("start", "<f8"),
        ("meaning", "i1", DIMENSIONS),
        ("terms", "<u4", _TERMS),
        ("weights", "u1", _TERMS),
    ]
)
Sketches: TypeAlias = NDArray[np.void]

TRANSLATION_SECONDS = 2 * 24 * 3600
CONTINUATION_SECONDS = 30 * 24 * 3600
_LATER_SECONDS = 6 * 3600
_SAME_MEANING = 0.6
_MARGIN = 0.1
_SHARED_TERMS = 0.35
_LIKE_MEANING = 0.6


def sketch_of(story: Story) -> bytes:
    profile = story.profile()
    importance = profile.weights[:, [Field.LEAD, Field.BODY, Field.NAMES]].sum(axis=1)
    top = np.argsort(~importance, kind="stable")[:_TERMS]
    sketch: Any = np.zeros((), SKETCH)
    sketch["id"], sketch["start"] = story.id, min(profile.times)
    sketch["meaning"] = np.rint(profile.meaning * 127)
    sketch["terms"][: len(top)] = profile.terms[top]
    sketch["weights"][: len(top)] = importance[top] * 255 / (np.linalg.norm(importance[top]) or 1)
    return bytes(sketch.tobytes())


def continuations(stories: Sketches, earlier: Sketches) -> Iterator[tuple[int, int, float]]:
    """For each story that has one, the id of the earlier story of its language that is most like it."""
    ages = stories["start"][:, None] - earlier["start"]
    eligible = (ages > _LATER_SECONDS) & (ages < CONTINUATION_SECONDS) & (_cosines(stories, earlier) > _LIKE_MEANING)
    for story, row in zip(stories, eligible, strict=True):
        if len(others := earlier[row]):
            other, theirs, ours = np.nonzero(others["terms"][:, :, None] == story["terms"])
            products = others["weights"][other, theirs] / 255 * story["weights"][ours] / 255
            likeness = np.bincount(other, products, len(others))
            if likeness.max() > _SHARED_TERMS:
                yield int(story["id"]), int(others["id"][likeness.argmax()]), float(likeness.max())


def translations(stories: Sketches, own: Sketches, foreign: Sketches) -> Iterator[tuple[int, int, float]]:
    """Pairs that are each other's closest in meaning, and clearly closer than the third: a theme is not an event."""
    for story, row in zip(stories, _contemporary_cosines(stories, foreign), strict=True):
        if len(row) and (likeness := float(row.max())) > _SAME_MEANING:
            match = foreign[[row.argmax()]]
            back = _contemporary_cosines(match, own[own["id"] != story["id"]])[0]
            crowd = (_nth(row, 3) + _nth(back, 2)) / 2
            if likeness >= _nth(back, 1) and likeness - crowd > _MARGIN:
                yield int(story["id"]), int(match["id"][0]), likeness


def _cosines(some: Sketches, others: Sketches) -> Floats:
    cosines: Floats = some["meaning"].astype(np.float32) @ others["meaning"].astype(np.float32).T / 127**2
    return np.minimum(cosines, 1)


def _contemporary_cosines(some: Sketches, others: Sketches) -> Floats:
    return np.where(abs(some["start"][:, None] - others["start"]) < TRANSLATION_SECONDS, _cosines(some, others), 0)


def _nth(values: Floats, rank: int) -> float:
    return float(np.partition(values, -rank)[-rank]) if len(values) >= rank else 0
