"""From a story's articles to its keywords and its proposal: which sentences to read, and what to make of them."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from gistline.domain.coverage import Coverage
from gistline.domain.graph import EventGraph
from gistline.domain.parse import Parse
from gistline.domain.summary import Candidate, KeySentence, Proposal
from gistline.extractor.graph import event_graph
from gistline.extractor.summary.agreement import gram_weights, story_kind
from gistline.extractor.summary.candidates import Origin, Story, find_candidates
from gistline.extractor.summary.compression import RISK_LIMIT, tidy
from gistline.extractor.summary.grammar import GRAMMARS
from gistline.extractor.summary.grammar.chinese_topics import topic_of
from gistline.extractor.summary.keywords import repeated_phrases, shown_keywords, topic_weights
from gistline.extractor.summary.reading import Reading, read, retitled
from gistline.faithfulness import Tolls
from gistline.languages import LANGUAGES, fits
from gistline.languages.grams import expected_rouge, grams

_PARSED_TITLES = 4
_PARSED_SENTENCES = 4
"""Sentences of bodies make up this number where titles are too few."""
_UNPARSED_TITLES = 8
_UNPARSED_SENTENCES = 20
_LONG_TITLE = 14
_STORY_TEXTS = 6
_ANCHORS = 5
_TRUST_UNTITLED = 1.5
_TRUST_IN_ONE = 0.55
_TOPICS = {"zh": topic_of}
_SETTLED = 0.13
"""Beside a title's candidate of no more risk, those of bodies stand no chance."""
_DOUBT = 0.25
_DOUBT_IN_ONE = 0.21
"""From these risks on, about half of the Chinese candidates read badly."""


class _Study(NamedTuple):
    readings: list[Reading]
    sentences: tuple[KeySentence, ...]
    topic: dict[str, float]
    weights: dict[str, float]
    key: list[Origin]
    """The key sentences that the articles agree on most. They make the graph."""
    origins: list[Origin]


def sentences_to_parse(coverage: Coverage) -> list[str]:
    """What `propose` needs parses of."""
    study, grammar = _study(coverage), GRAMMARS[coverage.language]
    if len(coverage.documents) == 1 and (not grammar.uses_parses or _has_fitting_title(study.readings)):
        return []
    return list(
        dict.fromkeys(text for _, sentence, reading in study.key for text in grammar.to_parse(sentence, reading))
    )


def story_graph(coverage: Coverage, parses: Mapping[str, Parse]) -> EventGraph | None:
    """The event semantic graph of the key sentences, or None if none was parsed."""
    parsed = [parses[text] for text in sentences_to_parse(coverage) if text in parses]
    return event_graph(coverage.language, parsed, _study(coverage).topic, len(coverage.documents))


def propose(coverage: Coverage, parses: Mapping[str, Parse]) -> tuple[tuple[str, ...], Proposal]:
    """The story's keywords, and what its summary could be. A story of one article gets no graph."""
    study, language = _study(coverage), coverage.language
    keywords, alone = shown_keywords(study.readings, language), len(coverage.documents) == 1
    if alone and _has_fitting_title(study.readings):
        candidates = [Candidate(text=tidy(study.readings[0].title), articles=(coverage.documents[0].key,))]
    else:
        candidates = _candidates(coverage, study, parses)
    proposal = Proposal(
        language=language,
        candidates=tuple(candidates[: 1 if alone else None]) or (_last_resort(coverage, study.readings, keywords),),
        sentences=study.sentences,
        weights={} if alone else study.weights,
        graph=None if alone else story_graph(coverage, parses),
    )
    return keywords, proposal


def _candidates(coverage: Coverage, study: _Study, parses: Mapping[str, Parse]) -> list[Candidate]:
    """The sound candidates, or else the newest title's topic: a true topic beats a broken clause."""
    story, reading, find_topic = _story(study, coverage.language), study.readings[-1], _TOPICS.get(coverage.language)
    if not find_topic or not reading.title:
        return find_candidates(study.origins, parses, story)
    found = find_candidates([one for one in study.origins if one.sentence == one.reading.title], parses, story)
    if not found or found[0].risk > _SETTLED:
        found = find_candidates(study.origins, parses, story)
    doubt = _DOUBT_IN_ONE if len(study.readings) == 1 else _DOUBT
    sound = [candidate for candidate in found if candidate.risk < doubt]
    if not sound and (topic := tidy(find_topic(reading))):
        return [Candidate(text=topic, articles=(coverage.documents[-1].key,), risk=doubt)]
    return sound or found


def _story(study: _Study, language: str) -> Story:
    readings = study.readings
    # One article agrees with itself on everything, so its words are worth less risk. Bodies agree on little.
    trust = _TRUST_IN_ONE if len(readings) == 1 else 1.0 if story_kind(readings) == "titled" else _TRUST_UNTITLED
    return Story(
        language=language,
        text=GRAMMARS[language].spelling("\n".join(reading.opening for reading in readings[-_STORY_TEXTS:])),
        weights={gram: trust * weight for gram, weight in study.weights.items()},
        anchors=[term[:5] for term in list(study.topic)[:_ANCHORS]],
        title_grams=frozenset(gram for reading in readings for gram in grams(reading.title)),
        tolls=Tolls(study.sentences),
    )


def _has_fitting_title(readings: Sequence[Reading]) -> bool:
    return fits(tidy(readings[0].title))


@lru_cache(maxsize=256)
def _study(coverage: Coverage) -> _Study:
    language = coverage.language
    readings = [read(document, language) for document in coverage.documents]
    is_settled = len(readings) == 1 and _has_fitting_title(readings)
    copies = {} if is_settled else retitled(coverage.reprints, readings, language)
    # A copy is as old as its original, so it comes first: its toll is never the newest.
    keyed = [*copies.items(), *zip((document.key for document in coverage.documents), readings, strict=True)]
    titles = [Origin(key, reading.title, reading) for key, reading in keyed if reading.title]
    leads = [Origin(key, text, r) for key, r in keyed for text in dict.fromkeys((*r.sentences[:1], r.core)) if text]
    weights = {} if is_settled else gram_weights([*readings, *copies.values()], language)

    def best(origins: Sequence[Origin], count: int) -> list[Origin]:
        distinct = {origin.sentence: origin for origin in reversed(origins)}.values()
        return sorted(distinct, key=lambda origin: -_promise(origin.sentence, weights, language))[: max(count, 0)]

    key = best(titles, _PARSED_TITLES)
    key += best(
        leads, max(1, _PARSED_SENTENCES - len(key)) if len(readings) > 1 else _needs_lead(readings[0]) + (not key)
    )
    if GRAMMARS[language].uses_parses:
        others = [origin for origin in titles if fits(origin.sentence)]
    else:
        bodies = leads if titles else [Origin(key, text, r) for key, r in keyed[-16:] for text in r.sentences]
        others = best(titles, _UNPARSED_TITLES) + best(bodies, 2 if titles else _UNPARSED_SENTENCES)
    origins = list({origin[:2]: origin for origin in (*key, *others)}.values())
    age = {key: place for place, (key, _) in enumerate(keyed)}
    said = {origin[:2]: origin.sentence == origin.reading.title for origin in (*titles, *leads, *origins)}
    sentences = tuple(
        KeySentence(article=article, text=text, is_title=said[article, text])
        for article, text in sorted(said, key=lambda pair: age[pair[0]])
    )
    return _Study(readings, sentences, topic_weights(readings), weights, key, origins)


def _needs_lead(reading: Reading) -> bool:
    """Whether a lone article's title is missing, or too long in one piece to be cut down safely."""
    return not reading.title or len(re.split("[:;—]", reading.title)[0].split()) > _LONG_TITLE


def _promise(sentence: str, weights: Mapping[str, float], language: str) -> float:
    """Roughly how good a summary the sentence holds: a long one must lose more to fit."""
    said = grams(sentence)
    strongest = sorted(dict.fromkeys(said), key=lambda gram: -weights.get(gram, 0))[:12]
    return expected_rouge(strongest, weights, language) + expected_rouge(said, weights, language)


def _last_resort(coverage: Coverage, readings: Sequence[Reading], keywords: Sequence[str]) -> Candidate:
    """When no phrase can be had: the title's topic, else a keyword, else its first words, else its first characters."""
    document, reading, language = coverage.documents[-1], readings[-1], LANGUAGES[coverage.language]
    given = (reading.title or reading.opening or document.title)[:200]
    options = (
        *repeated_phrases(reading, keywords, coverage.language),
        *sorted(
            (keyword for keyword in keywords if keyword in given and f"{keyword}-" not in given), key=len, reverse=True
        ),
        *(language.join(language.words(given)[:count]) for count in (3, 1)),
        "".join(given.split())[:12],
    )
    text = next((option for option in options if fits(option)), "…")
    return Candidate(text=tidy(text) or text, articles=(document.key,), risk=RISK_LIMIT)
