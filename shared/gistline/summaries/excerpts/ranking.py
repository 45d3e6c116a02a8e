"""Ranks a story's whole titles, clauses, names and topics by how much they say of what its articles agree on.

Without a grammar nothing can tell which words may be left out, so each is an unbroken stretch of one headline.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gistline.domain.coverage import Coverage, Document
from gistline.domain.summary import Candidate, KeySentence, Proposal
from gistline.languages import LANGUAGES
from gistline.languages.adjuncts import adjunct_words
from gistline.languages.denials import denials
from gistline.languages.headline_parts import ELLIPSES, QUESTION_ENDS, as_headline, is_cut_off, parts_of
from gistline.languages.length import fits
from gistline.languages.segmentation import find_words
from gistline.languages.titles import LONGEST
from gistline.lexicon.stream import sample_text, stream_statistics
from gistline.summaries.excerpts.headline_clauses import clauses_of, without_label
from gistline.summaries.excerpts.openings import openings_of, without_place
from gistline.summaries.excerpts.topics import topics_of

_MOST_CANDIDATES = 24
_KEYWORDS = 8
_LONGEST_SUMMARY = 100
"""Characters. The limit of eight words alone would let a whole paragraph through, in a script without spaces."""
_STEM = 6
_MAIN_TERMS = 6

# What each kind of excerpt is worth, beside the share of the story that it tells.
_LONE_TITLE, _TITLE, _CLAUSE, _LABEL, _PHRASE, _NAME, _GUESS = 1.0, 0.4, 0.36, 0.1, 0.1, -0.02, -0.3
# What it loses for each of these.
_OPENING, _QUESTION, _OUTDATED, _FURTHER_PART, _NAMELESS, _ONE_WORD = -0.15, -0.15, -0.6, -0.1, -0.25, -0.2
_BELOW_TITLE, _BELOW_LONE_TITLE, _LATE, _LATE_IF_LONE = -0.14, -0.3, -0.1, -0.3


class _Report(NamedTuple):
    key: int
    headline: str
    """The cleaned title, or else the first sentence."""
    lead: str
    is_titled: bool
    is_whole: bool
    """Cleaning cut nothing out of the headline's middle, and no denial off its ends."""


class _Excerpt(NamedTuple):
    text: str
    worth: float
    is_keyword: bool = False


def propose_excerpts(coverage: Coverage) -> tuple[tuple[str, ...], Proposal]:
    """The story's keywords, and what its summary could be. A candidate's risk is how far it falls short of the best."""
    story = _Story(coverage)
    merits: dict[str, float] = {}
    articles, keywords = defaultdict[str, dict[int, None]](dict), dict[str, float]()
    for report in reversed(story.reports):  # Of two that are as good, the newer wins.
        for excerpt in story.excerpts(report):
            if excerpt.is_keyword:
                keywords[excerpt.text] = max(
                    story.focus(excerpt.text) + excerpt.worth / 2, keywords.get(excerpt.text, -1)
                )
            text = as_headline(excerpt.text, coverage.language)
            if fits(text) and len(text) <= _LONGEST_SUMMARY:
                merits[text] = max(story.merit(text) + excerpt.worth, merits.get(text, -9))
                articles[text][report.key] = None
    best = sorted(merits, key=merits.__getitem__, reverse=True)[:_MOST_CANDIDATES]
    candidates = tuple(
        Candidate(text=text, articles=tuple(articles[text]), risk=round(merits[best[0]] - merits[text], 4))
        for text in best
    )
    proposal = Proposal(
        language=coverage.language,
        candidates=candidates or (_last_resort(story.reports[-1]),),
        sentences=tuple(
            KeySentence(article=one.key, text=one.headline, is_title=one.is_titled) for one in story.reports
        ),
    )
    return _distinct(sorted(keywords, key=keywords.__getitem__, reverse=True)), proposal


class _Story:
    def __init__(self, coverage: Coverage) -> None:
        self._denials, self._adjuncts = denials(coverage.language), adjunct_words(coverage.language)
        own = tuple(sample_text(document.title, document.text) for document in coverage.documents)
        self._statistics = stream_statistics(coverage.peers or own)
        originals = [self._report(document, coverage.language) for document in coverage.documents]
        self.reports = [
            *(self._report(one, coverage.language)._replace(lead="") for one in coverage.reprints),
            *originals,
        ]
        """From the oldest to the newest. A reprint offers its title, but has no vote."""
        self._is_lone = len(originals) == 1
        self._texts = [f"{report.headline}\n{report.lead}".lower() for report in originals]
        self._headlines = {report.key: self._stems(report.headline) for report in originals}
        votes, rarities = Counter[str](), dict[str, float]()
        for report in originals:
            in_headline, in_lead = self._headlines[report.key], self._stems(report.lead)
            rarities |= in_lead | in_headline
            for stem in in_headline | in_lead:
                votes[stem] += 10 * (stem in in_headline) + 4 * (stem in in_lead)
        self._weights: dict[str, float] = {stem: count**1.5 * rarities[stem] for stem, count in votes.items()}
        self._main = sorted(self._weights.values(), reverse=True)[:_MAIN_TERMS] or [1]
        self._latest = {unit: number for report in originals for unit, number in _figures(report.headline).items()}

    def merit(self, text: str) -> float:
        weights = [self._weights.get(stem, 0) for stem in self._stems(text)]
        return 0.7 * min(sum(weights) / sum(self._main), 1) + 0.3 * self.focus(text)

    def focus(self, text: str) -> float:
        """How central its words are, on average."""
        weights = [self._weights.get(stem, 0) for stem in self._stems(text)]
        return sum(weights) / (len(weights) or 1) / self._main[0]

    def excerpts(self, report: _Report) -> Iterator[_Excerpt]:
        if report.is_whole:
            yield from self._clauses(report)
        yield from self._topics(report.headline, 0, may_claim=report.is_whole)
        yield from self._topics(report.lead, _BELOW_LONE_TITLE if self._is_lone else _BELOW_TITLE, may_claim=True)

    def _clauses(self, report: _Report) -> Iterator[_Excerpt]:
        whole = report.headline
        if not is_cut_off(whole.rstrip(".…")) and (report.is_titled or not is_cut_off(whole)):
            worth = _LONE_TITLE if self._is_lone else _TITLE + _FURTHER_PART * (len(parts_of(whole)) - 1)
            yield self._claim(whole, _GUESS if is_cut_off(whole) else worth)
            if len(parts_of(whole)) == 1:
                yield from self._openings(whole, _CLAUSE)
        for clause in clauses_of(whole, self._denials, self._statistics):
            if clause.may_be_quoted and not self._is_confirmed(clause.text, report):
                continue
            worth = (_LABEL if clause.is_label else _CLAUSE) + _FURTHER_PART * (clause.parts - 1)
            worth += _NAMELESS * (self._has_name(whole) and not self._has_name(clause.text))
            worth += _ONE_WORD * (len(find_words(clause.text)) == 1)
            yield self._claim(clause.text, worth)
            if clause.parts == 1 and not clause.is_label:
                yield from self._openings(clause.text, worth)

    def _openings(self, clause: str, worth: float) -> Iterator[_Excerpt]:
        """What a denial denies may lie in the part that would go."""
        if not fits(clause) and not self._denials.search(clause):
            rest = without_place(clause, self._adjuncts)
            for opening in (rest, *openings_of(rest, self._adjuncts, self._statistics)):
                yield self._claim(opening, worth + _OPENING)

    def _has_name(self, text: str) -> bool:
        return any(topic.is_name for topic in topics_of(text, self._statistics))

    def _claim(self, text: str, worth: float) -> _Excerpt:
        return _Excerpt(text, worth + _QUESTION * text.endswith(QUESTION_ENDS) + _OUTDATED * self._is_outdated(text))

    def _topics(self, sentence: str, worth: float, *, may_claim: bool) -> Iterator[_Excerpt]:
        """Where something is denied, it is safe only to name who or what the sentence is about."""
        denied = [found.span() for found in self._denials.finditer(sentence)]
        for topic in topics_of(sentence[: _uncut_length(sentence)], self._statistics):
            text = sentence[topic.start : topic.end]
            words = [word.text for word in find_words(text)]
            if not self._adjuncts.free.isdisjoint(words):  # What follows "after" or the like belongs to the verb.
                continue
            size = len(words)
            is_repeated = sum(text.lower() in other for other in self._texts) > max(1, len(self._texts) // 5)
            if topic.is_name:
                kind = _NAME
            elif size == 1:
                if self._statistics.capitalises_nouns and text.islower():
                    continue
                kind = _GUESS / 2 if self._statistics.is_common_noun(text.lower()) else _GUESS
            elif topic.is_sure or is_repeated:
                kind = _PHRASE if topic.is_sure else _NAME
            else:
                continue
            kind += (_LATE_IF_LONE if self._is_lone else _LATE) * topic.start / len(sentence)
            is_beside_denial = any(start - 2 <= topic.end and topic.start <= end + 1 for start, end in denied)
            if is_beside_denial or (not topic.is_name and (denied or not may_claim)):
                if size > 1 and not topic.is_name:
                    continue
                kind += _GUESS
            if not is_cut_off(text) and not self._denials.fullmatch(text):
                is_keyword = topic.is_name or size == 1
                yield _Excerpt(
                    text, worth + kind + _ONE_WORD * (size == 1) + _OUTDATED * self._is_outdated(text), is_keyword
                )

    def _is_confirmed(self, clause: str, report: _Report) -> bool:
        """Whether another headline says much the same."""
        said = self._stems(clause).keys()
        others = (stems for key, stems in self._headlines.items() if key != report.key)
        return any(len(said & stems.keys()) > 0.6 * len(said) for stems in others)

    def _is_outdated(self, text: str) -> bool:
        return any(self._latest.get(unit, number) != number for unit, number in _figures(text).items())

    def _stems(self, text: str) -> dict[str, float]:
        """The start of each content word, which its inflections share, with the word's rarity."""
        terms = (word.text.lower() for word in find_words(text))
        return {
            part[:_STEM]: self._statistics.rarity(part)
            for term in terms
            for part in term.split("-")
            if part and not self._statistics.is_function_word(part)
        }

    def _report(self, document: Document, code: str) -> _Report:
        language = LANGUAGES[code]
        given = " ".join(document.title[: LONGEST + 1].split())
        title = without_label(_without_outlet(language.titles.clean(given), document.outlet))
        first = next(language.sentences(document.text[: 4 * LONGEST]), "")
        lead = " ".join(language.dateline.sub("", first).split())
        lead = lead if len(lead) <= LONGEST else f"{lead[:LONGEST]}…"
        if not title:
            return _Report(document.key, lead or f"{given[:LONGEST]}…", "", is_titled=False, is_whole=True)
        is_whole = title in given and not self._denials.search(given.replace(title, " "))
        return _Report(document.key, title, lead, is_titled=True, is_whole=is_whole)


def _without_outlet(title: str, outlet: str) -> str:
    parts = parts_of(title)
    if len(parts) < 2 or parts[-2].announces:
        return title
    name = _letters(title[parts[-1].start :])
    return title[: parts[-2].end] if name and name in _letters(outlet) else title


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def _uncut_length(sentence: str) -> int:
    """Before an ellipsis, the last word may be half of one."""
    words = find_words(sentence) if sentence.endswith(ELLIPSES) else []
    return words[-1].start if len(words) > 1 else len(sentence)


def _figures(text: str) -> dict[str, str]:
    """Each number, by the start of the word that it counts."""
    words = [word.text.lower() for word in find_words(text)]
    return {unit[:_STEM]: number for number, unit in pairwise(words) if number[0].isdigit()}


def _distinct(keywords: Sequence[str]) -> tuple[str, ...]:
    """Of two that share a word's stem, only the first stays; but a name takes the place of one of its own words."""
    shown: dict[str, set[str]] = {}
    for keyword in keywords[: 5 * _KEYWORDS]:
        stems = {word.text.lower()[:_STEM] for word in find_words(keyword)}
        sharing = [other for other in shown if shown[other] & stems]
        if not sharing:
            shown[keyword] = stems
        elif len(sharing) == 1 and len(shown[sharing[0]]) == 1 < len(stems) and sharing[0] in keyword:
            shown = dict((keyword, stems) if other == sharing[0] else (other, own) for other, own in shown.items())
    return tuple(shown)[:_KEYWORDS]


def _last_resort(report: _Report) -> Candidate:
    words = (word.text for word in find_words(report.headline) if len(word.text) <= _LONGEST_SUMMARY)
    return Candidate(text=max(filter(fits, words), key=len, default="…"), articles=(report.key,))
