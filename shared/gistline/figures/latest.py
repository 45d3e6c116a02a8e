"""Which of a story's figures stands, when its reports differ.

A correction always wins. A figure under half of the last, or a lower count of one kind of people, is taken for a part
of the whole. A rough figure that agrees changes nothing.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from gistline.figures.counts import Figure
from gistline.languages.numbers import TollKind

_MOST_TO_OUTVOTE = 3
"""This many reports in a row lower any figure."""


def current(reports: Iterable[Iterable[Figure]]) -> dict[TollKind | None, Figure]:
    """For each kind, the figure that stands. `reports` has each article's figures, title first, from the oldest."""
    histories = defaultdict(list)
    for report in reports:
        # What an article says first is its news, unless it goes on to count everyone.
        said: dict[TollKind | None, Figure] = {}
        for figure in sorted(report, key=lambda figure: bool(figure.who)):
            if not figure.is_aside:
                said.setdefault(figure.kind, figure)
        for kind, figure in said.items():
            histories[kind].append(figure)
    return {kind: _standing(history) for kind, history in histories.items()}


def _standing(history: Sequence[Figure]) -> Figure:
    """A higher figure wins at once. So does a lower one, unless it may be a part of the whole or a report that lags."""
    standing, backers = history[0], 0
    passed: set[int] = set()
    doubted: list[int] = []
    for figure in history:
        if standing.count in figure.allowed:
            if len(figure.allowed) <= len(standing.allowed) and figure.who in ("", standing.who):
                standing = figure
            backers, doubted = backers + 1, []
            continue
        if figure.count < standing.count and not figure.is_revision:
            if figure.who not in ("", standing.who):
                continue
            doubted.append(figure.count)
            is_doubtful = 2 * figure.count < standing.count or figure.count in passed or len(figure.allowed) > 1
            if is_doubtful and doubted.count(figure.count) < max(2, min(backers, _MOST_TO_OUTVOTE)):
                continue
        passed.add(standing.count)
        standing, backers, doubted = figure, 1, []
    return standing
