"""Candidate summaries: whole titles, and the phrases of titles and leads, shortened and passed through the gate."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gistline.domain.parse import Parse
from gistline.domain.summary import Candidate
from gistline.extractor.summary.compression import Shortening, shorten, tidy
from gistline.extractor.summary.grammar import GRAMMARS
from gistline.extractor.summary.reading import Reading
from gistline.faithfulness import Source, Tolls
from gistline.languages import fits
from gistline.languages.grams import expected_rouge, grams, plain

_MOST = 24
_MOST_OF_A_SENTENCE = 6
_STORY_ARTICLES = 8
_BODY_RISK = 0.01
_QUESTION_RISK = 0.06
_LOOSE_COMMA = re.compile(r" (?=, )")


class Origin(NamedTuple):
    """A sentence to take candidates from."""

    article: int
    sentence: str
    reading: Reading


def find_candidates(
    origins: Sequence[Origin], parses: Mapping[str, Parse], weights: Mapping[str, float], tolls: Tolls, language: str
) -> list[Candidate]:
    """The candidates, from the one that the articles agree on most, for the least risk, downwards."""
    openings = list(dict.fromkeys(origin.reading.opening for origin in origins))
    story = "\n".join(openings[:_STORY_ARTICLES])
    story = GRAMMARS[language].spelling(story)
    found: dict[str, tuple[float, Candidate]] = {}
    for origin in origins:
        for score, text, risk in _best_of(origin, parses, weights, story, language):
            known = found.get(text)
            articles = tuple(dict.fromkeys((*(known[1].articles if known else ()), origin.article)))
            if known and known[0] >= score:
                score, risk = known[0], known[1].risk
            found[text] = score, Candidate(text=text, articles=articles, risk=round(risk, 3))
    ranked = (candidate for _, candidate in sorted(found.values(), key=lambda scored: -scored[0]))
    return [candidate for candidate in ranked if not tolls.outdate(candidate.text)][:_MOST]


def _best_of(
    origin: Origin, parses: Mapping[str, Parse], weights: Mapping[str, float], story: str, language: str
) -> Iterator[tuple[float, str, float]]:
    """The score, text and risk of the best faithful shortenings of one sentence."""
    grammar, sentence = GRAMMARS[language], origin.sentence
    lowered, is_title = plain(sentence), sentence == origin.reading.title
    options = []
    if is_title and fits(tidy(sentence)):
        options.append(Shortening([(0, len(sentence))], _QUESTION_RISK * sentence.endswith(("?", "？"))))
    for phrase in grammar.phrases(sentence, origin.reading, parses, story):
        sizes = [grammar.size(sentence[start:stop]) for start, stop in phrase.units]
        options.extend(shorten(phrase, lowered, sizes, weights, grammar.limit))

    scored = []
    for spans, risk in options:
        said = grams(grammar.gap.join(lowered[start:stop] for start, stop in spans))
        is_whole = spans == [(0, len(sentence))]
        risk += 0 if is_whole else _BODY_RISK * (not is_title) + grammar.brevity_risk(len(said))
        scored.append((expected_rouge(said, weights, language) - risk, spans, risk))
    source, count = Source(sentence, language), 0
    for score, spans, risk in sorted(scored, key=lambda option: -option[0]):
        text = tidy(_LOOSE_COMMA.sub("", grammar.gap.join(sentence[start:stop] for start, stop in spans)))
        if fits(text) and source.allows(spans):
            yield score, text, risk
            if (count := count + 1) == _MOST_OF_A_SENTENCE:
                return
