"""Finds the best ways to shorten a phrase, given the cuts that its language's grammar allows."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gistline.languages.grams import GRAM, plain

Span = tuple[int, int]

RISK_LIMIT = 0.4
_PAIRS = tuple(zip("“「『《(（【[", "”」』》)）】]", strict=True))
_LONE_QUOTE = re.compile(r"(?<!\w)['‘](?=\w)|(?<=[^\ss])['’](?!\w)")
_QUOTATION = re.compile(r"[“「]([^“”「」]*[\u3400-\u9fff][^“”「」]*)[”」]")
_FIRST_WORD = re.compile(r"""^['"‘“]?[a-z]+(?=[-'’ ,:]|$)""")
_LOOSE_END = " \u3000,，、;；:：-–—。!！…"


class Cut(NamedTuple):
    """Units `start` to `stop` (not included) may be left out, at some risk of a phrase that reads badly."""

    start: int
    stop: int
    risk: float


@dataclass(frozen=True, slots=True)
class Phrase:
    """A part of a sentence that can stand alone."""

    units: Sequence[Span]
    """Where its units are in the sentence. A unit is kept or left out as a whole."""
    cuts: Sequence[Cut] = field(default_factory=list)
    risk: float = 0.0
    closing: Sequence[Span] = ()
    """A question mark, which stays whatever is cut."""
    respellings: Mapping[Span, str] = field(default_factory=dict)
    """Units as a headline has them: a verb in the present tense, a word without its quotation marks."""
    claims_nothing: bool = False
    """A noun phrase that nobody denies. It may name the topic of a sentence whose every claim the gate refuses."""


class Limit(NamedTuple):
    size: int
    """The most that the units of a summary may measure."""
    gram_value: float
    """The ROUGE that a gram adds if the reference has it."""
    risk: float = RISK_LIMIT
    """A riskier summary is no candidate."""


class Shortening(NamedTuple):
    spans: list[Span]
    risk: float
    respellings: Mapping[Span, str]

    def pieces(self, sentence: str) -> Iterator[str]:
        for start, stop in self.spans:
            piece = sentence[start:stop]
            for (first, last), word in sorted(self.respellings.items(), reverse=True):
                if start <= first < stop:
                    piece = piece[: first - start] + word + piece[last - start :]
            yield piece


def shorten(
    phrase: Phrase, text: str, sizes: Sequence[int], weights: Mapping[str, float], limit: Limit
) -> Iterator[Shortening]:
    """For each size within the limit, the units with the most weight for the least risk. `text` is `plain`."""
    units = phrase.units
    cuts = defaultdict(list)
    for cut in phrase.cuts:
        cuts[cut.start].append(cut)
    # best[position][size] holds the value, the risk and the kept units of the best way to get there.
    best: list[dict[int, tuple[float, float, tuple[int, ...]]]] = [{} for _ in range(len(units) + 1)]
    best[0][0] = (0.0, phrase.risk, ())
    for index, (start, stop) in enumerate(units):
        said = GRAM.findall(plain(phrase.respellings.get((start, stop), "")) or text[start:stop])
        gain = limit.gram_value * sum(weights.get(gram, 0) for gram in said)
        moves = [(index + 1, sizes[index], gain, 0.0), *((cut.stop, 0, -cut.risk, cut.risk) for cut in cuts[index])]
        for size, (value, risk, kept) in best[index].items():
            for to, longer, change, riskier in moves:
                rival = best[to].get(size + longer)
                fits = size + longer <= limit.size and risk + riskier <= limit.risk
                if fits and (rival is None or value + change > rival[0]):
                    best[to][size + longer] = (value + change, risk + riskier, (*kept, index) if longer else kept)
    for _, risk, kept in best[-1].values():
        spans: list[Span] = []
        for before, index in zip((-2, *kept), kept, strict=False):
            spans.append((spans.pop()[0] if before == index - 1 else units[index][0], units[index][1]))
        if spans:
            yield Shortening([*spans, *phrase.closing], risk, phrase.respellings)


def tidy(text: str) -> str:
    """`text` as a headline: no loose punctuation, and a capital first. Empty if a quotation is left open."""
    text = " ".join(text.split()).strip(_LOOSE_END)
    if quoted := _QUOTATION.fullmatch(text):
        text = quoted[1].strip(_LOOSE_END)
    if text.endswith(".") and not re.search(r"\b(?:[A-Za-z]\.){2}$|\b[JS]r\.$", text):
        text = text.rstrip(". ")
    text = re.sub(r"""[,.:](?=['"’”]$)""", "", text)
    opened = [quote.start() == 0 or not text[quote.start() - 1].strip() for quote in _LONE_QUOTE.finditer(text)]
    unclosed = sum(opened) > len(opened) - sum(opened) + len(re.findall(r"s['’](?!\w)", text))
    if unclosed or 2 * sum(opened) < len(opened) or text.count('"') % 2:
        return ""
    if any(text.count(left) != text.count(right) for left, right in _PAIRS):
        return ""
    return _FIRST_WORD.sub(lambda word: word[0].title(), text)
