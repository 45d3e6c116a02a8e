"""Candidate summaries: whole titles, and the shortenings and topics of sentences that pass the gate."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from gistline.domain.summary import Candidate
from gistline.extractor.summary.reading import Reading
from gistline.extractor.summary.shortener.search import Lattice, Shortening, shortenings, topics
from gistline.extractor.summary.shortener.units import SCRIPTS, Units
from gistline.extractor.summary.tidying import tidy
from gistline.extractor.summary.usage import usage
from gistline.faithfulness import Source, Tolls, present_tenses
from gistline.languages import LANGUAGES, fits
from gistline.languages.grams import GRAM, HAN, expected_rouge, grams

_MOST = 24
_SHORTENINGS = 5
_TOPICS = 2
_MOST_TRIES = 40
_PULL = {"en": 5, "zh": 2}
"""The log-probability that the search gives up for a gram that the reference is sure to have."""
_STAKE = 0.15
"""The ROUGE that it is worth to be sure that a summary reads well."""
_SURPRISE_DOUBT = 0.05
_TOPIC_DOUBT = 0.08
"""A topic says less than a clause, so it must be this much surer."""
_VERB = 40
_BODY_RISK = 0.06
_ECHO = 0.7
"""Where there are titles, a phrase from a body should have this share of its grams in them."""
_QUESTION_RISK = 0.015


class Origin(NamedTuple):
    """A sentence to take candidates from."""

    article: int
    sentence: str
    reading: Reading

    @property
    def is_title(self) -> bool:
        return self.sentence == self.reading.title


class Story(NamedTuple):
    fitting: Sequence[Origin]
    """Titles that are short enough as they stand."""
    shortened: Sequence[Origin]
    weights: Mapping[str, float]
    title_grams: frozenset[str]
    tolls: Tolls


def find_candidates(stories: Sequence[Story], language: str) -> list[list[Candidate]]:
    """Each story's candidates, from the one that the articles agree on most, for the least risk, downwards."""
    from gistline.extractor.summary.shortener.model import (  # torch is slow to import.
        lattices_of,
        load_network,
        verdicts,
    )

    network = load_network(language)
    lattices = lattices_of(dict.fromkeys(origin.sentence for story in stories for origin in story.shortened), network)
    drafts = [
        (number, origin, text, phrase)
        for number, story in enumerate(stories)
        for origin in story.shortened
        for text, phrase in _phrases(origin, lattices[origin.sentence], story.weights)
    ]
    judged = verdicts([(lattices[origin.sentence], phrase) for _, origin, _, phrase in drafts], network)
    options = [[(origin, tidy(origin.sentence), 0.0) for origin in story.fitting] for story in stories]
    for (number, origin, text, phrase), odds in zip(drafts, judged, strict=True):
        options[number].append((origin, text, _STAKE * _doubt(phrase, odds)))
    return [_ranked(own, story, language) for own, story in zip(options, stories, strict=True)]


def _ranked(options: Sequence[tuple[Origin, str, float]], story: Story, language: str) -> list[Candidate]:
    found: dict[str, Candidate] = {}
    for origin, text, risk in options:
        risk += _QUESTION_RISK * text.endswith(("?", "？"))
        if story.title_grams and not origin.is_title:
            said = grams(text)
            risk += _BODY_RISK + 0.5 * max(0, _ECHO - sum(gram in story.title_grams for gram in said) / len(said))
        known = found.get(text, Candidate(text=text, articles=(), risk=risk))
        articles = tuple(dict.fromkeys((*known.articles, origin.article)))
        found[text] = Candidate(text=text, articles=articles, risk=round(min(risk, known.risk), 4))
    return sorted(
        (candidate for candidate in found.values() if not story.tolls.outdate(candidate.text)),
        key=lambda candidate: candidate.risk - expected_rouge(grams(candidate.text), story.weights, language),
    )[:_MOST]


def _phrases(origin: Origin, lattice: Lattice, weights: Mapping[str, float]) -> list[tuple[str, Shortening]]:
    """The best faithful shortenings and topics of one sentence."""
    units, source = lattice.units, Source(origin.sentence, lattice.units.language)
    present = {} if origin.is_title else _present_verbs(lattice)
    clauses = islice(shortenings(lattice, _gains(lattice, present, weights)), _MOST_TRIES)
    true_clauses = (one for one in clauses if source.allows(units.runs(one.kept)))
    true_topics = (one for one in islice(topics(lattice), _MOST_TRIES) if _is_fit_topic(units, one.kept, source))
    return [
        *islice(_spelled(true_clauses, lattice, present), _SHORTENINGS),
        *islice(_spelled(true_topics, lattice, {}), _TOPICS),
    ]


def _is_fit_topic(units: Units, kept: Sequence[int], source: Source) -> bool:
    """A mere word is none. One with a verb in it may be a claim, and is held to the rules for claims."""
    (span,), language, table = units.runs(kept), LANGUAGES[units.language], usage(units.language)
    if sum(units.sizes[index] for index in kept) < SCRIPTS[units.language].limit / 4:
        return False
    has_verb = any(table.of(language.term(word)).verb > _VERB for word in language.words(units.text[slice(*span)]))
    return source.allows([span]) if has_verb else source.allows_topic(span)


def _present_verbs(lattice: Lattice) -> dict[int, str]:
    """By unit, the verbs that a headline would put in the present, where that leaves them true."""
    lowered = lattice.units.plain
    return {
        index: forms[tense - 1]
        for index, tense in enumerate(lattice.tenses)
        if tense and (forms := present_tenses(lowered, lattice.units.spans[index]))
    }


def _gains(lattice: Lattice, present: Mapping[int, str], weights: Mapping[str, float]) -> list[float]:
    lowered = lattice.units.plain
    said = (GRAM.findall(present.get(index) or lowered[slice(*span)]) for index, span in enumerate(lattice.units.spans))
    return [_PULL[lattice.units.language] * sum(weights.get(gram, 0) for gram in own) for own in said]


def _spelled(
    phrases: Iterable[Shortening], lattice: Lattice, present: Mapping[int, str]
) -> Iterator[tuple[str, Shortening]]:
    for phrase in phrases:
        text = tidy(lattice.units.spell(phrase.kept, present))
        if fits(text) and GRAM.search(text) and not _splits_a_word(lattice.units, phrase.kept):
            yield text, phrase


def _splits_a_word(units: Units, kept: Sequence[int]) -> bool:
    """Whether a lone character at a gap makes a known word with the one left out, as where jieba has cut wrongly."""
    lowered, spans = units.plain, {units.spans[index] for index in kept}
    pairs = (
        lowered[max(edge - 1, 0) : edge + 1]
        for start, stop in units.runs(kept)
        for edge, character in ((start, (start, start + 1)), (stop, (stop - 1, stop)))
        if character in spans
    )
    return any(len(HAN.findall(pair)) == 2 and pair in usage(units.language).words for pair in pairs)


def _doubt(phrase: Shortening, odds: float) -> float:
    """The chance that it reads badly, as fitted to verdicts on unseen titles, and more the less it is to the point."""
    badly = 1 / (1 + math.exp(0.5 + 0.9 * odds - 0.2 * phrase.surprise))
    return badly + _SURPRISE_DOUBT * phrase.surprise + _TOPIC_DOUBT * phrase.is_topic
