"""ERouge: ROUGE over the events of a chain, in the spirit of EMiner's measure.

The K most salient events are compared with the K of the reference. Two events agree by their verbs (1 or 0) or by
the F1 of their words. ERouge-1 matches events one to one, ERouge-2 matches pairs of neighbours, and ERouge-L counts
only matches that keep the order.
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Protocol

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from gistline.domain.errors import GistlineError
from gistline.evaluation.answers import read_answers
from gistline.languages import LANGUAGES

_MEASURES = [f"{unit}_erouge_{kind}" for unit in ("verbs", "words") for kind in "12l"]

Alike = Callable[[str, str], bool]


class MinedEvent(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def verb(self) -> str: ...
    @property
    def salience(self) -> float: ...


class ReferenceEvent(msgspec.Struct):
    text: str
    action: str


class _Reference(msgspec.Struct):
    group: str
    chain: list[ReferenceEvent]


def read_references(path: Path) -> dict[str, list[ReferenceEvent]]:
    stories = read_answers(path, list[_Reference], '{"group", "chain": [{"text", "action"}]}')
    if not stories or not all(story.chain for story in stories):
        raise GistlineError(f"{path} needs at least one story, and at least one event in each chain.")
    return {story.group: story.chain for story in stories}


def mean_erouge(
    chains: Mapping[str, Sequence[MinedEvent]],
    references: Mapping[str, Sequence[ReferenceEvent]],
    languages: Mapping[str, str],
    alike: Alike = str.__eq__,
) -> dict[str, float]:
    """From 0 to 100. Each mapping is by group. A story without a chain scores 0."""
    rows = [erouge(chain, references[group], languages[group], alike) for group, chain in chains.items()]
    return {name: round(100 * sum(row[name] for row in rows) / len(references), 1) for name in _MEASURES}


def erouge(
    chain: Sequence[MinedEvent], wanted: Sequence[ReferenceEvent], language: str, alike: Alike = str.__eq__
) -> dict[str, float]:
    pack = LANGUAGES[language]
    top = sorted(range(len(chain)), key=lambda number: -chain[number].salience)[: len(wanted)]
    verbs, words = np.zeros((2, len(top), len(wanted)))
    for row, told in enumerate(chain[number] for number in sorted(top)):
        for column, event in enumerate(wanted):
            verbs[row, column] = _overlap(pack.scored_verbs(told.verb), pack.scored_verbs(event.action), alike) > 0
            words[row, column] = _overlap(pack.scored_words(told.text), pack.scored_words(event.text), alike)
    scores = {}
    for name, agreement in (("verbs", verbs), ("words", words)):
        neighbours = np.minimum(agreement[:-1, :-1], agreement[1:, 1:])
        scores[f"{name}_erouge_1"] = _matched(agreement) / len(wanted)
        scores[f"{name}_erouge_2"] = _matched(neighbours) / max(1, len(wanted) - 1)
        scores[f"{name}_erouge_l"] = _matched_in_order(agreement) / len(wanted)
    return scores


def _overlap(ours: set[str], theirs: set[str], alike: Alike) -> float:
    shared = _matched(np.array([[alike(a, b) for b in theirs] for a in ours], np.float64)) if ours and theirs else 0
    return 2 * shared / (len(ours) + len(theirs)) if shared else 0


def _matched(agreement: NDArray[np.float64]) -> float:
    return float(agreement[linear_sum_assignment(agreement, maximize=True)].sum())


def _matched_in_order(agreement: NDArray[np.float64]) -> float:
    best = np.zeros(agreement.shape[1] + 1)
    for row in agreement:
        best[1:] = np.maximum.accumulate(np.maximum(best[1:], best[:-1] + row))
    return float(best[-1])
