"""Candidate summaries: whole titles, and the phrases of titles and leads, shortened and passed through the gate."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gistline.domain.parse import Parse
from gistline.domain.summary import Candidate
from gistline.extractor.summary.compression import RISK_LIMIT, Shortening, shorten, tidy
from gistline.extractor.summary.grammar import GRAMMARS
from gistline.extractor.summary.reading import Reading
from gistline.faithfulness import Source, Tolls
from gistline.languages import fits
from gistline.languages.grams import GRAM, expected_rouge, plain

_MOST = 24
_MOST_OF_A_SENTENCE = 6

_ADRIFT_RISK = 0.06
_ECHO = 0.7
"""A phrase from a body should have this share of its grams in the titles."""
_QUESTION_RISK = 0.06
_LOOSE_COMMA = re.compile(r" (?=[,:] |\?$)")


class Origin(NamedTuple):
    """A sentence to take candidates from."""

    article: int
    sentence: str
    reading: Reading


class Story(NamedTuple):
    """What a candidate is measured against."""

    language: str
    text: str
    """Running text, in the grammar's spelling."""
    weights: Mapping[str, float]
    anchors: Sequence[str]
    """The top keywords as `plain` text. A phrase with none of them is about something else."""
    title_grams: frozenset[str]
    tolls: Tolls


def find_candidates(origins: Sequence[Origin], parses: Mapping[str, Parse], story: Story) -> list[Candidate]:
    """The candidates, from the one that the articles agree on most, for the least risk, downwards."""
    found: dict[str, tuple[float, Candidate]] = {}
    for origin in origins:
        for score, text, risk in _best_of(origin, parses, story):
            known = found.get(text)
            articles = tuple(dict.fromkeys((*(known[1].articles if known else ()), origin.article)))
            if known and known[0] >= score:
                score, risk = known[0], known[1].risk
            found[text] = score, Candidate(text=text, articles=articles, risk=round(risk, 3))
    ranked = (candidate for _, candidate in sorted(found.values(), key=lambda scored: -scored[0]))
    return [candidate for candidate in ranked if not story.tolls.outdate(candidate.text)][:_MOST]


def _best_of(origin: Origin, parses: Mapping[str, Parse], story: Story) -> Iterator[tuple[float, str, float]]:
    """The score, text and risk of the best faithful shortenings of one sentence."""
    grammar, sentence = GRAMMARS[story.language], origin.sentence
    lowered, is_title = plain(sentence), sentence == origin.reading.title
    options, topics = [], []
    if is_title and fits(tidy(sentence)):
        options.append(Shortening([(0, len(sentence))], _QUESTION_RISK * sentence.endswith(("?", "？")), {}))
    for phrase in grammar.phrases(sentence, origin.reading, parses, story.text):
        sizes = [grammar.size(phrase.respellings.get(unit) or sentence[slice(*unit)]) for unit in phrase.units]
        shortened = list(shorten(phrase, lowered, sizes, story.weights, grammar.limit))
        options += shortened
        topics += shortened if phrase.claims_nothing else []

    scored = []
    for option in options:
        text, risk = grammar.gap.join(option.pieces(lowered)), option.risk
        text = plain(text) if option.respellings else text
        said = GRAM.findall(text)
        if option.spans != [(0, len(sentence))]:
            risk += grammar.flaw(text) + _ADRIFT_RISK * (not any(anchor in text for anchor in story.anchors))
        if not is_title and story.title_grams:
            echo = sum(gram in story.title_grams for gram in said) / (len(said) or 1)
            risk += grammar.body_risk + 2 * option.risk + 0.5 * max(0, _ECHO - echo)
        if risk < grammar.limit.risk:
            scored.append((expected_rouge(said, story.weights, story.language) - risk, option, risk))
    source, count, topic = Source(sentence, story.language), 0, None
    for score, option, risk in sorted(scored, key=lambda entry: -entry[0]):
        text = tidy(_LOOSE_COMMA.sub("", grammar.gap.join(option.pieces(sentence))))
        if fits(text) and source.allows(option.spans):
            yield score, text, risk
            if (count := count + 1) == _MOST_OF_A_SENTENCE:
                return
        elif not topic and fits(text) and option in topics:
            topic = score - RISK_LIMIT, text, risk + RISK_LIMIT
    if topic and not count:
        yield topic
