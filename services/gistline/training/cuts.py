"""Fits the weights of the signs of English cuts to shortenings that were judged by reading.

A shortening reads well if its phrase and each of its cuts do, so its chance is a product of logistic terms.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from gistline.domain.errors import GistlineError
from gistline.domain.parse import Parse
from gistline.evaluation.examples import coverage_of
from gistline.extractor.parsers import Parser
from gistline.extractor.summary.compression import Phrase
from gistline.extractor.summary.grammar.english import EnglishGrammar
from gistline.extractor.summary.reading import Reading, read
from gistline.languages.grams import grams, plain

_WORTH = {"good": 1.0, "topic": 0.8, "name": 0.5, "broken": 0.0}
_RIDGE = 3.0
_RARE = 3
_DANGER = 1.3
_STARTS = {
    **{"idle": -4.5, "possessive": 2, "passive": 1.5, "progressive": 1, "perfect": 0.5, "own plan": 1.5},
    **{"word": -2, "word idle": -2, "word all_of_subject": 0.7, "inner": -1.3, "opening": -3},
    **{"tail": -1.8, "tail orphans True False": 2, "tail since verb 0": 1, "topic": -0.7, "topic name": 1},
    **{"left": -4, "left 1": 6, "left 2": 4, "left 3": 2.5, "left 4": 1, "!left dangling": 7},
    **{"clause": -3.2, "clause verbless": 1.5, "whole later": 1, "embedded": 1.5, "!embedded claim": 2},
    **{"source": -1.5, "source authority": -1.5, "source quoted": -2, "source before name": 0.5},
    **{"!extreme": 2, "!completes": 3, "!leads_on": 2, "!partitive": 3.5, "!time_apart": 3.5, "!pair": 4},
    **{"!tail open_clause": 3, "!tail verb_not_object": 2.5, "!clause pronoun": 2.5, "!bare_object": 0.3},
    **{
        "!empty_noun": 3,
        "!awaiting": 2,
        "!clause points_back": 2.5,
        "!clause subordinate": 2.5,
        "!tail subordinate": 3,
        "!tail late_verb": 3,
        "!tail says_a_noun": 2,
    },
}
"""The weights that hold where the judgements say little. Other known dangers start at `_DANGER`, the rest at 0."""
_TAG = 2.0**-40
"""A risk too small to matter, whose multiples number the recorded signs."""


class Judgement(msgspec.Struct):
    sentence: str
    """The article's cleaned title, or a sentence of its text."""
    summary: str
    verdict: Literal["good", "topic", "name", "broken"]
    title: str = ""
    text: str = ""


def fit_cuts(judgements: Sequence[Judgement], parser: Parser) -> dict[str, float]:
    """The weight of each sign. A summary that the grammar cannot make is passed over."""
    explained = list(_explained(judgements, parser))
    if not explained:
        raise GistlineError("No summary is a shortening that Gistline can make of its sentence. Judge its own output.")
    counts = Counter(sign for _, terms in explained for sign in set().union(*terms))
    signs = sorted({*_STARTS, *(sign for sign, count in counts.items() if count >= _RARE or sign[0] == "!")})
    column = {sign: index for index, sign in enumerate(signs)}
    terms = [term for _, own in explained for term in own]
    cells = [(row, column[sign]) for row, term in enumerate(terms) for sign in term if sign in column]
    table = csr_array((np.ones(len(cells)), np.array(cells).reshape(-1, 2).T), shape=(len(terms), len(signs)))
    owner = np.array([index for index, (_, own) in enumerate(explained) for _ in own], dtype=int)
    worth, start = np.array([worth for worth, _ in explained]), np.array([_start(sign) for sign in signs])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logits = table @ weights
        cost = np.bincount(owner, np.logaddexp(0, logits)) + 1e-6
        slope = (worth - (1 - worth) / np.expm1(cost))[owner] / (1 + np.exp(-logits))
        misfit = (worth * cost - (1 - worth) * np.log(-np.expm1(-cost))).sum()
        return misfit + _RIDGE / 2 * ((weights - start) ** 2).sum(), table.T @ slope + _RIDGE * (weights - start)

    fitted = minimize(loss, start, jac=True, method="L-BFGS-B").x.round(2).tolist()
    return {sign: weight for sign, weight in zip(signs, fitted, strict=True) if abs(weight) > 0.02}


def _start(sign: str) -> float:
    return _STARTS.get(sign, _DANGER * sign.startswith("!"))


def _explained(judgements: Sequence[Judgement], parser: Parser) -> Iterator[tuple[float, list[list[str]]]]:
    """For each summary its worth, and the signs of its phrase, of its cuts and of what they leave."""
    recorded: list[list[str]] = []

    def record(signs: Iterable[str]) -> float:
        recorded.append(list(signs))
        return (len(recorded) - 1) * _TAG

    grammar = EnglishGrammar(record)
    readings: list[Reading] = [read(coverage_of("en", [(j.title, j.text)]).documents[0], "en") for j in judgements]
    texts = list({text for j, r in zip(judgements, readings, strict=True) for text in grammar.to_parse(j.sentence, r)})
    parses: Mapping[str, Parse] = dict(zip(texts, parser.parse(texts), strict=True))
    for judgement, reading in zip(judgements, readings, strict=True):
        recorded.clear()
        left = grammar.flaw(plain(judgement.summary))
        ways = [
            [recorded[round(risk / _TAG)] for risk in (left, phrase.risk, *cuts)]
            for phrase in grammar.phrases(judgement.sentence, reading, parses, reading.opening)
            for cuts in _ways(phrase, judgement.sentence, grams(judgement.summary), 0)
        ]
        if ways:
            yield _WORTH[judgement.verdict], min(ways, key=_first_guess)


def _first_guess(terms: Sequence[Sequence[str]]) -> float:
    return float(np.logaddexp(0, [sum(map(_start, term)) for term in terms]).sum())


def _ways(phrase: Phrase, sentence: str, wanted: list[str], index: int) -> Iterator[tuple[float, ...]]:
    """The risks of each set of cuts that leaves `wanted` of the phrase's units from `index` on."""
    if index == len(phrase.units):
        yield from [] if wanted else [()]
        return
    unit = phrase.units[index]
    said = grams(phrase.respellings.get(unit) or sentence[slice(*unit)])
    if wanted[: len(said)] == said:
        yield from _ways(phrase, sentence, wanted[len(said) :], index + 1)
    for cut in phrase.cuts:
        if cut.start == index:
            yield from ((cut.risk, *later) for later in _ways(phrase, sentence, wanted, cut.stop))
