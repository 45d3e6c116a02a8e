"""A story's topic keywords: the terms with the highest TF-IDF over its articles, with names kept whole.

Unlike Event-Pg's section 3.2.1, names come from case and tags, since an entity tagger would double the cost of parsing.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from gistline.languages import LANGUAGES
from gistline.lexicon.usage import usage
from gistline.summaries.sentences import Reading

_TOPIC_KEYWORDS = 12
_SHOWN = 8
_GLUED = re.compile(r"[a-z]{3}[A-Z][a-z]")
_MOST_READINGS = 16


@cache
def _weekdays(language: str) -> frozenset[str]:
    """Those whose capital makes them look like names."""
    return frozenset(day.lower() for day in LANGUAGES[language].weekdays if day.istitle())


def topic_weights(readings: Sequence[Reading], language: str) -> dict[str, float]:
    """The topic terms, best first, with their mean TF-IDF. A term that one article alone uses counts for less."""
    totals: dict[str, float] = defaultdict(float)
    holders: Counter[str] = Counter()
    for reading in readings:
        holders.update(reading.tfidf.keys())
        for term, weight in reading.tfidf.items():
            totals[term] += weight
    weights = {term: total * (holders[term] / len(readings)) ** 0.5 / len(readings) for term, total in totals.items()}
    best = sorted(weights.keys() - _weekdays(language), key=lambda term: (-weights[term], term))[:_TOPIC_KEYWORDS]
    return {term: weights[term] for term in best}


def shown_keywords(readings: Sequence[Reading], language: str) -> tuple[str, ...]:
    """Keywords for readers, as the articles spell them. A word that mostly stands in a longer name gives that name."""
    pack, readings = LANGUAGES[language], readings[:: len(readings) // _MOST_READINGS + 1]
    text = "\n".join(sentence for reading in readings for sentence in reading.sentences)
    names = Counter(_trim(name, language) for name in pack.names.findall(text))
    shown: list[str] = []
    for term in _telling_terms(readings, language):
        spellings = Counter(reading.spellings[term] for reading in readings if term in reading.spellings)
        word = pack.without_possessive(spellings.most_common(1)[0][0])
        holders = (name for name, _ in names.most_common() if word in (re.split("[ -]", name) if " " in name else name))
        name = next(holders, "")
        keyword = name if name and 4 * names[name] >= text.count(word) else pack.whole_name(word, text)
        if _GLUED.search(keyword) and text.count(keyword) < 2 and term not in usage(language).words:
            continue
        if not any(keyword.lower() in other.lower() for other in shown):
            shown = [*(other for other in shown if other.lower() not in keyword.lower()), keyword]
    return tuple(shown[:_SHOWN])


def _telling_terms(readings: Sequence[Reading], language: str) -> list[str]:
    """The topic terms again, with less regard for rarity: a rare word that is used once is seldom the topic."""
    table, scores = usage(language), Counter[str]()
    for reading in readings:
        for term, weight in reading.tfidf.items():
            is_name = reading.spellings[term][0].isupper()
            if reading.counts[term] > 1 or is_name or len(readings) > 1 or not reading.title:
                scores[term] += round(100 * (weight * reading.counts[term]) ** 0.5)

    def worth(term: str) -> float:
        return scores[term] * (0.5 if table.of(term).verb > 70 or LANGUAGES[language].is_weak_keyword(term) else 1)

    return sorted(
        (term for term, _ in scores.most_common(30) if term not in _weekdays(language)), key=worth, reverse=True
    )[:12]


def _trim(name: str, language: str) -> str:
    """`name` without a word that is capitalised only because it opens the sentence, or a weekday after it."""
    words = [word for word in name.split() if word.lower() not in _weekdays(language)]
    first = words[0].lower() if len(words) > 1 else ""
    opens = first in LANGUAGES[language].stopwords or usage(language).of(first).name < 15
    return " ".join(words[opens:])
