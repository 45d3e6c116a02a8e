"""The trending score: independent reporting, decayed with time."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from operator import attrgetter

from gistline.domain.coverage import Document
from gistline.stories.reprints import families

HALF_LIFE = timedelta(hours=12)
"""As in the SQL function `half_lives`."""
_REPEAT_EXPONENT = 1.5
"""An outlet's reports count 1, 0.35, 0.19 and so on: never as much as three independent ones."""
_FIRST_REPRINT = 0.2


def weights(articles: Iterable[tuple[str, int]]) -> Iterator[float]:
    """What each of a story's articles adds, given oldest first as its outlet and a number that near-copies share.

    Only earlier articles affect a weight, so the weights also give the score at any moment in the past.
    """
    seen: set[int] = set()
    reports, reprints = Counter[str](), 0
    for outlet, family in articles:
        if family in seen:
            reprints += 1
            yield _FIRST_REPRINT / reprints
        else:
            seen.add(family)
            reports[outlet] += 1
            yield reports[outlet] ** -_REPEAT_EXPONENT


def score(documents: Sequence[Document], moment: datetime) -> float:
    """The score of a story that is not stored, reprints included. A later date counts as `moment`."""
    return sum(weight * 0.5 ** max((moment - time) / HALF_LIFE, 0) for time, weight in _reports(documents))


def trend(documents: Sequence[Document], moment: datetime) -> str:
    """The trend of a story that is not stored, as in the SQL function `trend_of`."""
    reports, split = _reports(documents), moment - HALF_LIFE / 2
    if reports[0][0] > split:
        return "new"
    recent = sum(weight for time, weight in reports if time > split)
    before = sum(weight for time, weight in reports if moment - HALF_LIFE < time <= split)
    return "rising" if recent and recent >= before else "fading"


def _reports(documents: Sequence[Document]) -> list[tuple[datetime, float]]:
    """Each one's time and weight, oldest first."""
    ordered = sorted(documents, key=attrgetter("published_at"))
    added = weights(zip((document.outlet for document in ordered), families(ordered), strict=True))
    return list(zip((document.published_at for document in ordered), added, strict=True))
