"""Chooses the titles and sentences to look for events in. Bags of terms show which of them the outlets agree on."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from gistline.domain.coverage import Coverage, Document
from gistline.domain.parse import LONGEST_PARSE
from gistline.languages import LANGUAGES
from gistline.languages.punctuation import QUESTION_MARKS
from gistline.lexicon.background import background
from gistline.models.logistic import cosines, incidence

_LONGEST_READ = 6_000
"""Characters of an article."""
_DEPTH = 16
_STORY_SENTENCES = 128
_WIDELY_REPORTED = 3
"""Outlets. Such stories fill the lists, so they are read more deeply."""
_ECHO = 0.3
"""The least likeness of words at which another article tells what a sentence does."""


class Passage(NamedTuple):
    text: str
    to_parse: str
    """The same characters, but a title has the case of running text."""
    place: int
    """0 for the title."""
    terms: frozenset[str]


def choose_sentences(coverage: Coverage) -> list[tuple[Document, Passage]]:
    """Every title, and from each body the sentences that are early, agree with the others, and do not repeat."""
    read = {document: _sentences(document, coverage.language) for document in coverage.documents}
    idf = background(coverage.language).idf
    spread = Counter(term for sentences in read.values() for term in {t for one in sentences for t in one.terms})
    weights = {term: idf(term) * math.log(count) for term, count in spread.items() if count > 1}
    quota, said = _quota(coverage), Counter[str]()
    chosen = [
        (document, sentence)
        for document, sentences in read.items()
        for sentence in (*(one for one in sentences if not one.place), *_best(sentences, weights, quota, said))
    ]
    return _leading_or_echoed(chosen, coverage.language) if len(read) > 1 and chosen else chosen


def _leading_or_echoed(chosen: Sequence[tuple[Document, Passage]], code: str) -> list[tuple[Document, Passage]]:
    """What only one article tells, and after its lead, hardly ever joins a chain. So it is not parsed or checked."""
    terms, held = incidence([sorted(sentence.terms) for _, sentence in chosen])
    articles = np.array([document.key for document, _ in chosen])
    likeness = cosines(held * np.array(list(map(background(code).idf, terms)))) * (articles[:, None] != articles)
    return [one for one, echo in zip(chosen, likeness.max(axis=1), strict=True) if one[1].place <= 1 or echo > _ECHO]


def _quota(coverage: Coverage) -> int:
    """Sentences from each body."""
    articles = len(coverage.documents)
    if len({document.outlet for document in coverage.documents}) < _WIDELY_REPORTED:
        return max(2, 6 // articles) if articles < 3 else 1
    return min(max(2, 20 // articles), _STORY_SENTENCES // articles)


@lru_cache(maxsize=256)  # An article is needed to choose its sentences, and again when their parses are back.
def _sentences(document: Document, code: str) -> tuple[Passage, ...]:
    language = LANGUAGES[code]
    if language.round_up.search(language.normalize(document.title[:LONGEST_PARSE])):
        return ()
    body, title = document.text[:_LONGEST_READ], language.titles.clean(document.title)
    lines = ["" if language.titles.is_bait(title) else title]
    lines += (language.dateline.sub("", text) for text in islice(language.sentences(body), _DEPTH))
    news = [text for text in dict.fromkeys(lines[1:]) if text != lines[0] and _may_be_news(text, code)]
    found = [Passage(text, text, place, frozenset(language.terms(text))) for place, text in enumerate(news, 1)]
    if _may_be_news(lines[0], code):
        found.insert(0, Passage(title, language.sentence_case(title, body), 0, frozenset(language.terms(title))))
    return tuple(found)


def _may_be_news(text: str, code: str) -> bool:
    language = LANGUAGES[code]
    is_long_enough = language.size(text) >= language.tuning.event_lengths[0]
    return is_long_enough and len(text) <= LONGEST_PARSE and not text.endswith(QUESTION_MARKS)


def _best(sentences: Iterable[Passage], weights: dict[str, float], count: int, said: Counter[str]) -> list[Passage]:
    """The lead, then others. `said` counts the terms of those chosen so far, so that each article adds to them."""

    def worth(sentence: Passage) -> float:
        agreed = math.fsum(weights.get(term, 0) / math.sqrt(1 + said[term]) for term in sentence.terms)
        return (1 + agreed) / (8 + len(sentence.terms)) * (1 + 2 / sentence.place)

    left = [sentence for sentence in sentences if sentence.place]
    best: list[Passage] = []
    while left and len(best) < count:
        left.remove(pick := max(left, key=worth) if best else left[0])
        best.append(pick)
        said.update(pick.terms)
    return sorted(best, key=lambda sentence: sentence.place)
