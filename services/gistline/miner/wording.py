"""Chooses the mention that speaks for an event, and the sentences that back it."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median

from gistline.domain.events import Evidence, Mention
from gistline.miner.actions import Action, is_toll

_FIGURES = "one two three four five six seven eight nine ten eleven twelve".split()
_FIGURE = re.compile(
    rf"(?<![\d.,-])(?!(?:19|20)\d\d\b)(\d{{1,3}}(?:,\d{{3}})+|\d{{1,7}})(?![\d.:年月日时時岁歲级級-])|\b({'|'.join(_FIGURES)})\b",
    re.IGNORECASE | re.ASCII,
)
_LEAD = 3
"""The sentences in which an article gives the whole toll, and not one town's."""
_MOST_EVIDENCE = 3


def spokesman(mentions: Sequence[Mention], action: Action) -> Mention:
    """The clear mention that is most like the rest. For a toll, it has the newest figure."""
    clear = [mention for mention in mentions if mention.clarity]
    shares = Counter(term for mention in mentions for term in {mention.verb, *mention.terms})
    usual = sum(shares.values()) / len(mentions)
    verbs = Counter(mention.verb for mention in mentions)

    def worth(mention: Mention) -> float:
        terms = {mention.verb, *mention.terms}
        overlap = sum(shares[term] for term in terms) / len(mentions) / (max(len(terms), 3) + usual)
        return overlap * mention.clarity**0.7 * verbs[mention.verb] ** 0.2 * (0.7 if mention.claim else 1)

    return max((_with_newest_figure(clear) if is_toll(action) else None) or clear, key=worth)


def wording(shown: Mention, mentions: Sequence[Mention]) -> str:
    """The speaker is named unless an article says it in its own voice."""
    is_claim = all(mention.claim for mention in mentions)
    return shown.claim if is_claim else shown.text


def evidence(shown: Mention, mentions: Sequence[Mention]) -> tuple[Evidence, ...]:
    """The sentence that the wording came from, then the most like it from other outlets."""
    chosen, terms = [shown], set(shown.terms)
    for mention in sorted(mentions, key=lambda other: (-len(terms.intersection(other.terms)), other.place)):
        if all(mention.outlet != other.outlet and mention.sentence != other.sentence for other in chosen):
            chosen.append(mention)
        if len(chosen) == _MOST_EVIDENCE:
            break
    return tuple(Evidence(article=mention.article, sentence=mention.sentence) for mention in chosen)


def _with_newest_figure(mentions: Sequence[Mention]) -> list[Mention]:
    counted = [(mention, figure) for mention in mentions if (figure := _figure(mention)) and mention.clarity >= 0.3]
    if not counted or 3 * len(counted) < len(mentions):
        return []
    floor = median(figure for _, figure in counted) / 2  # Far below the rest, it counts a part of the whole.
    whole = [(mention, figure) for mention, figure in counted if figure >= floor]
    _, newest = max(whole, key=lambda pair: (pair[0].place < _LEAD, pair[0].dated, pair[0].published_at, pair[1]))
    return [mention for mention, figure in whole if figure == newest]


def _figure(mention: Mention) -> int:
    found = _FIGURE.search(mention.text)
    if found is None:
        return 0
    return int(found[1].replace(",", "")) if found[1] else _FIGURES.index(found[2].casefold()) + 1
