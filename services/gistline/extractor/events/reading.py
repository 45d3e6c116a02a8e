"""A story's sentences as bags of terms: enough, without a parse, to see which of them the outlets agree on."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from gistline.background import background
from gistline.domain.coverage import Coverage, Document
from gistline.domain.parse import LONGEST_PARSE
from gistline.extractor.datelines import without_dateline
from gistline.extractor.events.grammar import GRAMMARS
from gistline.languages import LANGUAGES

_LONGEST_READ = 12_000
"""Characters of an article."""
_STORY_BUDGET = 512
"""Sentences parsed, however large the story."""


class Sentence(NamedTuple):
    text: str
    place: int
    terms: frozenset[str]


class Reading:
    def __init__(self, coverage: Coverage) -> None:
        self._idf = background(coverage.language).idf
        depth = min(40, 6 + 3 * len(coverage.documents))
        self.articles = [(document, _sentences(document, coverage.language, depth)) for document in coverage.documents]
        self._outlets: list[str] = []
        self._holders: defaultdict[str, set[int]] = defaultdict(set)
        for document, sentences in self.articles:
            for sentence in sentences:
                for term in sentence.terms:
                    self._holders[term].add(len(self._outlets))
                self._outlets.append(document.outlet)

    def chosen(self) -> list[str]:
        """From each article, the sentences that are early, agree with the others, and do not repeat each other."""
        articles = len(self.articles)
        spread = Counter(term for _, sentences in self.articles for term in {t for s in sentences for t in s.terms})
        weights = {term: self._idf(term) * math.log(count) for term, count in spread.items() if count > 1}
        chosen = (text for _, sentences in self.articles for text in _best(sentences, weights, quota(articles)))
        return list(dict.fromkeys(chosen))

    def echoes(self, verb: str, arguments: Iterable[str]) -> int:
        """How many outlets have a sentence with the verb and any of the arguments."""
        with_verb = self._holders.get(verb, set())
        return len(
            {self._outlets[number] for term in arguments for number in with_verb & self._holders.get(term, set())}
        )


def quota(articles: int) -> int:
    """Sentences parsed in each article. Small stories are many, so they get few."""
    return max(1, min(_STORY_BUDGET // max(articles, 1), max(6 // max(articles, 1), 2, min(articles // 2, 12))))


@lru_cache(maxsize=256)  # A story is read once to choose its sentences, and again when their parses are back.
def _sentences(document: Document, code: str, depth: int) -> tuple[Sentence, ...]:
    language, grammar = LANGUAGES[code], GRAMMARS[code]
    body = document.text.strip() or document.title
    texts = map(without_dateline, islice(language.sentences(body[:_LONGEST_READ]), depth))
    news = [
        text
        for text in dict.fromkeys(texts)
        if len(text) >= grammar.shortest and not grammar.not_news.search(text[:LONGEST_PARSE])
    ]
    return tuple(Sentence(text, n, frozenset(language.terms(text[:LONGEST_PARSE]))) for n, text in enumerate(news))


def _best(sentences: Iterable[Sentence], weights: dict[str, float], count: int) -> list[str]:
    def worth(sentence: Sentence) -> float:
        agreed = math.fsum(weights.get(term, 0) * (0.5 if term in covered else 1) for term in sentence.terms)
        return (1 + agreed) / (8 + len(sentence.terms)) * (1 + 2 / (1 + sentence.place))

    left = list(sentences)
    best: list[str] = []
    covered: set[str] = set()
    while left and len(best) < count:
        left.remove(pick := max(left, key=worth))
        best.append(pick.text)
        covered |= pick.terms
    return best
