"""From a story's articles to its keywords and its proposal: which sentences to read, and what to make of them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from gistline.domain.coverage import Coverage
from gistline.domain.graph import EventGraph
from gistline.domain.parse import Parse
from gistline.domain.summary import Candidate, KeySentence, Proposal
from gistline.languages import LANGUAGES, is_checked, is_trained
from gistline.languages.grams import expected_rouge, grams
from gistline.languages.length import fits
from gistline.languages.punctuation import tidy
from gistline.summaries.agreement import gram_weights, promise
from gistline.summaries.excerpts.ranking import propose_excerpts
from gistline.summaries.keywords import shown_keywords, topic_weights
from gistline.summaries.sentences import Reading, read, retitled
from gistline.summaries.updates import Updates
from gistline.summaries.writers.event_pg.semantic_graph import event_graphs

Keywords = tuple[str, ...]

_KEY_SENTENCES = 4
"""Titles, and at least one sentence of a body. More of those make up the number where titles are too few."""
_SENTENCES_UNTITLED = 6
_LAST_RESORT_RISK = 1.0


class _Study(NamedTuple):
    readings: list[Reading]
    key: list[tuple[str, Reading]]
    """The sentences that the articles agree on most, each with its article. They make the graph."""
    sentences: tuple[KeySentence, ...]
    weights: dict[str, float]


def sentences_to_parse(coverage: Coverage) -> list[str]:
    """What `propose` needs parses of."""
    if not is_checked(coverage.language):
        return []
    key = _study(coverage).key
    return list(dict.fromkeys(LANGUAGES[coverage.language].sentence_case(text, own.opening) for text, own in key))


def story_graph(coverage: Coverage, parses: Mapping[str, Parse]) -> EventGraph | None:
    """The event semantic graph of the key sentences. A story of one article has none."""
    return next(story_graphs(coverage, parses), None)


def story_graphs(coverage: Coverage, parses: Mapping[str, Parse]) -> Iterator[EventGraph]:
    """One around each key sentence, from the most representative."""
    if parsed := [parses[text] for text in sentences_to_parse(coverage)]:
        keywords = topic_weights(_study(coverage).readings, coverage.language)
        yield from event_graphs(coverage.language, parsed, keywords, len(coverage.documents))


def propose(coverage: Coverage, parses: Mapping[str, Parse]) -> tuple[Keywords, Proposal]:
    """The story's keywords, and what its summary is made from."""
    if not is_trained(coverage.language):
        return propose_excerpts(coverage)
    study = _study(coverage)
    keywords = shown_keywords(study.readings, coverage.language)
    if not is_checked(coverage.language):
        return keywords, propose_excerpts(coverage)[1]
    proposal = Proposal(
        language=coverage.language,
        candidates=(_last_resort(coverage, study.readings, keywords),),
        sentences=study.sentences,
        weights=study.weights,
        graph=story_graph(coverage, parses),
    )
    return keywords, replace(proposal, candidates=(*_short_titles(proposal), *proposal.candidates))


def _short_titles(proposal: Proposal) -> list[Candidate]:
    """Those that the articles agree on most come first."""
    updates, articles = Updates(proposal), defaultdict(list)
    for sentence in proposal.sentences:
        if sentence.is_title and fits(text := tidy(sentence.text)) and not updates.overturn(text, sentence):
            articles[text].append(sentence.article)
    agreement = {text: expected_rouge(grams(text), proposal.weights, proposal.language) for text in articles}
    best = sorted(articles, key=agreement.__getitem__, reverse=True)[:_KEY_SENTENCES]
    return [
        Candidate(text=text, articles=tuple(articles[text]), risk=agreement[best[0]] - agreement[text]) for text in best
    ]


@lru_cache(maxsize=256)
def _study(coverage: Coverage) -> _Study:
    language, originals = coverage.language, coverage.documents
    readings = [read(document, language) for document in originals]
    is_settled = len(readings) == 1 and fits(tidy(readings[0].title))
    copies = {} if is_settled else retitled(coverage.reprints, readings, language)
    # A copy is as old as its original, so it comes first: its toll is never the newest.
    keyed = {**copies, **{document.key: reading for document, reading in zip(originals, readings, strict=True)}}
    hours = {one.key: (one.published_at - originals[0].published_at).total_seconds() / 3600 for one in originals}
    titles = [(key, reading.title) for key, reading in keyed.items() if reading.title]
    leads = [
        (key, text) for key, own in keyed.items() for text in dict.fromkeys((*own.sentences[:1], own.core)) if text
    ]
    # One title agrees with itself on everything, so the shortener alone judges its words.
    weights = {} if len(keyed) == len(titles) == 1 else gram_weights([*readings, *copies.values()], language)

    def best(origins: Sequence[tuple[int, str]], count: int) -> list[tuple[int, str]]:
        distinct = {text: (key, text) for key, text in reversed(origins)}.values()
        return sorted(distinct, key=lambda origin: -promise(origin[1], weights, language))[:count]

    best_titles = best(titles, _KEY_SENTENCES)
    key = best_titles + best(leads, max(1, _KEY_SENTENCES - len(best_titles))) if len(readings) > 1 else []
    bodies = [] if titles else [(key, text) for key, own in list(keyed.items())[-16:] for text in own.sentences]
    untitled = [(key, own.sentences[0]) for key, own in keyed.items() if own.sentences and not own.title]
    said = dict.fromkeys([*titles, *untitled, *key, *best(bodies, _SENTENCES_UNTITLED)])
    age = {key: place for place, key in enumerate(keyed)}
    sentences = tuple(
        KeySentence(
            article=key,
            text=text,
            is_title=text == keyed[key].title,
            hours=max(hours.get(key, 0), 0),
            label=keyed[key].label if text == keyed[key].title else "",
        )
        for key, text in sorted(said, key=lambda origin: age[origin[0]])
    )
    return _Study(readings, [(text, keyed[article]) for article, text in key], sentences, weights)


def _last_resort(coverage: Coverage, readings: Sequence[Reading], keywords: Sequence[str]) -> Candidate:
    """When no phrase can be had: a keyword of the title, else its first words, else its first characters."""
    document, reading, language = coverage.documents[-1], readings[-1], LANGUAGES[coverage.language]
    given = (reading.title or reading.opening or document.title)[:200]
    options = (
        *sorted(
            (keyword for keyword in keywords if keyword in given and f"{keyword}-" not in given), key=len, reverse=True
        ),
        *(language.join(language.words(given)[:count]) for count in (3, 1)),
        "".join(given.split())[:12],
    )
    text = next((option for option in options if fits(option)), "…")
    return Candidate(text=tidy(text) or text, articles=(document.key,), risk=_LAST_RESORT_RISK)
