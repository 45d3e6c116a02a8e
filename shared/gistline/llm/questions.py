"""Which stories a language model is asked about, and when it is asked again."""

from dataclasses import dataclass

from gistline.domain.events import Chain
from gistline.domain.summary import KeySentence, Proposal, Summary
from gistline.domain.verdict import Phrase
from gistline.figures import figures, toll_counts
from gistline.languages import LANGUAGES
from gistline.languages.grams import expected_rouge, grams
from gistline.summaries.updates import Updates

LEAST_SOURCES = 3
_REPORTS = 8
_NEW_IN_ALL, _NEW_IN_HEADLINE = 0.25, 0.4
"""The shares of new terms past which a story has really changed."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    language: str
    reports: tuple[KeySentence, ...]
    """The sentences that the summary may be cut from, the headline first."""
    events: tuple[Phrase, ...]
    """Each event's built-in wording, with the sentence that it came from."""


def question_about(proposal: Proposal, summary: Summary, chain: Chain) -> Question | None:
    """None if the checker has not read the story, since it could not read the answer either."""
    if summary.confidence is None or chain.provisional:
        return None
    language, updates = proposal.language, Updates(proposal)
    standing = {one.text: one for one in proposal.sentences if not updates.overturn(one.text, one)}

    def rank(sentence: KeySentence) -> tuple[bool, float]:
        is_headline = sentence.text.startswith(summary.headline)
        return is_headline, expected_rouge(grams(sentence.text), proposal.weights, language)

    reports = sorted(standing.values(), key=rank, reverse=True)[:_REPORTS]
    events = (Phrase(language=language, text=one.text, source=one.evidence[0].sentence) for one in chain.events)
    return Question(language=language, reports=tuple(reports), events=tuple(events)) if reports else None


def has_changed(asked: Question, now: Question) -> bool:
    """Whether the headline or the events give a new figure, or many new terms. One more outlet is no change."""
    code, language = now.language, LANGUAGES[now.language]
    known = [*(one.text for one in asked.reports), *(one.source for one in asked.events)]
    told = [now.reports[0].text, *(one.text for one in now.events)]

    def counts(texts: list[str]) -> set[object]:
        of_people = {toll for text in texts for toll in toll_counts(text, code)}
        return {*of_people, *(figure.count for text in texts for figure in figures(text, code))}

    def terms(texts: list[str]) -> set[str]:
        return {term for text in texts for term in language.terms(text)}

    def is_new(texts: list[str], share: float) -> bool:
        return len(terms(texts) - terms(known)) > share * len(terms(texts))

    return bool(counts(told) - counts(known)) or is_new(told, _NEW_IN_ALL) or is_new(told[:1], _NEW_IN_HEADLINE)
