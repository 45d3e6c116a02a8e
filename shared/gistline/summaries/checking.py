"""A summary must be one sentence of an article with words left out, and none of those may bear on its truth.

So every name and number is the article's, and the order of the words, and with it who did what, is kept.
A topic may also add a link, and `topics.py` has its further rules.

A negation, hedge, condition or speaker stays with what it governs, a number keeps its bounds, and a passive stays
passive. The gate knows its cues from each pack's `hedges.py` and knows no grammar, so the networks look for the rest.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gistline.domain.summary import KeySentence, Proposal
from gistline.languages import LANGUAGES
from gistline.languages.grams import GRAM
from gistline.languages.length import fits
from gistline.languages.punctuation import FULL_STOP, JOINING_MARKS, LABEL_BAR, PERCENT_SIGNS, QUESTION_MARKS, tidy
from gistline.languages.scripts import plain
from gistline.languages.syntax import Span
from gistline.languages.truth import FOLLOWING_WORD
from gistline.summaries.updates import Updates


def _bits(start: int, stop: int) -> int:
    return (1 << stop) - (1 << start)


class SourceSentence:
    """A sentence, and which of its parts must stay if another does. Sets of characters are held as bits."""

    def __init__(self, text: str, language: str) -> None:
        self.text = text
        self._plain = plain(text)
        self._cues = LANGUAGES[language].truth_cues
        self._needs = list(self._read_needs())
        if start := text.rfind(LABEL_BAR) + 1:  # A label would hide a cue that counts only at the start of a title.
            own = SourceSentence(text[start:], language)._needs
            self._needs += [(cue << start, claim << start, topic << start) for cue, claim, topic in own]

    def allows(self, kept: Sequence[Span]) -> bool:
        """Whether the sentence, cut down to these spans, still says something that the whole says."""
        mask = sum(_bits(*span) for span in kept)
        return all(mask & cue == cue for cue, reach, _ in self._needs if mask & reach)

    def allows_topic(self, kept: Sequence[Span]) -> bool:
        """Whether a noun phrase may stand alone. It claims nothing, so only a denial reaches beyond the next word."""
        mask = sum(_bits(*span) for span in kept)
        return all(mask & cue == cue for cue, _, reach in self._needs if mask & reach)

    def _read_needs(self) -> Iterator[tuple[int, int, int]]:
        """Each cue, with the characters that may not be kept without it in a claim, and in a topic."""
        text, cues = self._plain, self._cues
        for pattern, ends, looks_back in (
            (cues.rest_of_clause, cues.clause_end, False),
            (cues.rest_of_statement, cues.statement_end, False),
            (cues.whole_statement, cues.statement_end, True),
            (cues.whole_clause, cues.clause_end, True),
        ):
            for cue in pattern.finditer(text):
                if looks_back and cue[0] in cues.conditions and cues.tentative.search(text, 0, cue.start()):
                    continue
                if pattern is cues.whole_statement and cues.verdicts_stand_apart:
                    start, stop = 0, len(text)
                else:
                    earlier = (
                        [end.end() for end in ends.finditer(text, 0, cue.start())] if looks_back else [cue.start()]
                    )
                    end = ends.search(text, cue.end() - (pattern is cues.whole_clause))
                    start, stop = max(earlier, default=0), end.start() if end else len(text)
                reach = _bits(start, stop)
                yield _bits(*cue.span()), reach, reach if cues.denial.search(cue[0]) else self._next_word(cue) & reach
        marks, start = sum(1 << place for place, character in enumerate(text) if character in JOINING_MARKS), 0
        while unfinished := cues.unfinished.search(text, start):  # One may begin within what another needs.
            word = unfinished.span(unfinished.lastindex or 0)
            yield _bits(*unfinished.span()) & ~marks, _bits(*word), _bits(*word)
            start = word[1]
        for cue in cues.next_word.finditer(text):
            yield _bits(*cue.span()), self._next_word(cue), self._next_word(cue)
        for number in cues.number.finditer(text):
            yield (whole := _bits(*number.span())), whole, whole

    def _next_word(self, cue: re.Match[str]) -> int:
        word = FOLLOWING_WORD.match(self._plain, cue.end())
        return _bits(max(cue.end(), word.end() - 1), word.end()) if word else 0


def align(summary: str, sentence: KeySentence, language: str) -> list[Span] | None:
    """The spans of the sentence that spell `summary`, as few as can be, or None if its words are not there in order."""
    wanted, said = plain(summary), plain(sentence.text)
    words = GRAM.findall(wanted)
    if not words or sum(word not in said for word in words) > 1:
        return None
    found, present_tenses = list(GRAM.finditer(said)), LANGUAGES[language].present_tenses
    forms = [{gram[0], *(() if sentence.is_title else present_tenses(said, gram.span()))} for gram in found]
    # For each place where the words so far can end: the fewest runs of grams that lead there.
    paths: dict[int, list[Span]] = {-2: []}
    for word in words:
        previous, paths = paths, {}
        for index in (index for index, own in enumerate(forms) if word in own):
            options = [
                [*runs[:-1], (runs[-1][0], index)] if end == index - 1 else [*runs, (index, index)]
                for end, runs in previous.items()
                if end < index
            ]
            if options:
                paths[index] = min(reversed(options), key=len)
    if not paths:
        return None
    spans = []
    for first, last in min(paths.values(), key=lambda runs: (len(runs), runs[-1][1] - runs[0][0])):
        start, stop = found[first].start(), found[last].end()
        start -= start > 0 and said[start - 1] in "$£€" and said[start - 1] in wanted
        stop += said[stop : stop + 1] in PERCENT_SIGNS and said[stop] in wanted
        spans.append((start, stop))
    if any(FULL_STOP.search(said, stop, start) for (_, stop), (start, _) in pairwise(spans)):
        return None  # A title may hold several sentences.
    if summary.endswith(QUESTION_MARKS):
        spans += [(at, at + 1) for at in range(spans[-1][1], len(said)) if said[at] in QUESTION_MARKS][:1]
    return spans


def supported(summary: str, proposal: Proposal) -> dict[KeySentence, str]:
    """The sentences that say `summary`, each with its own script and case. Empty if it does not pass the gate."""
    spellings = {}
    for sentence in proposal.sentences if fits(summary) else ():
        spans = align(summary, sentence, proposal.language)
        if spans and SourceSentence(sentence.text, proposal.language).allows(spans):
            spellings[sentence] = tidy(_respelled(summary, [sentence.text[start:stop] for start, stop in spans]))
    updates = Updates(proposal) if spellings else None
    return {one: text for one, text in spellings.items() if updates and text and not updates.overturn(summary, one)}


def _respelled(summary: str, pieces: Sequence[str]) -> str:
    text, letters = " ".join(pieces), list(summary)
    said = plain(text)
    for own, given in zip(GRAM.finditer(plain(summary)), GRAM.finditer(text), strict=False):
        if own[0] == said[given.start() : given.end()]:
            letters[own.start() : own.end()] = given[0]
    return "".join(letters)
