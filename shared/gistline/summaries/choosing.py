"""Chooses a story's headline among its sentences, and its summary among the drafts.

A sentence ranks higher as the headline when it is whole, says what happened and agrees with the other articles, of
which the later have more say. Of equally sound drafts, a whole title beats a clause, a clause a shortening, and a
shortening a topic. A topic is allowed because a true one is better than a broken sentence. The texts on show stay until
others are clearly better, so that a list does not flicker.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gistline.domain.summary import KeySentence, Proposal, Summary
from gistline.domain.verdict import Verdict
from gistline.languages import LANGUAGES
from gistline.languages.punctuation import trim
from gistline.models.logistic import chances
from gistline.summaries.checking import supported
from gistline.summaries.signals import UNCHECKED, SummaryWeights, draft_signals
from gistline.summaries.topics import naming
from gistline.summaries.updates import Updates
from gistline.summaries.writers import Draft, Form
from gistline.summaries.writers.llm import LLM

PASS = 0.8
"""The least confidence of a summary, unless nothing that can be said of the story reaches it."""
_HOLDS = 0.5
"""The confidence that news on show needs against a topic. Titles that only name the topic lower it."""
_BETTER_HEADLINE, _BETTER_SUMMARY, _BETTER_EXCERPT = 0.06, 0.6, 0.06
"""The worth by which a new text must beat the one on show."""
_TOPIC_WORTH = 0.4
"""A summary that gives the news is worth 1."""
_FAULT_COST = 8.0
_AGREEMENT_WORTH = 2.0
_FORM_WORTH = {Form.WHOLE: 0.04, Form.CLAUSE: 0.02}
_LLM_WORTH = 1.0
"""Enough to beat a like summary that is on show, but not one that the articles agree on much more."""
_BODY_COST = 0.25
"""A first sentence is the headline only if it is this much better than every title."""


class Judged(NamedTuple):
    draft: Draft
    confidence: float
    worth: float
    gives_news: bool


def rank_headlines(
    proposal: Proposal, reports: Mapping[KeySentence, Verdict], weights: SummaryWeights
) -> list[KeySentence]:
    """From the sentence that tells the story best as it now stands."""
    sentences = list(reports)
    if len(sentences) < 2:
        return sentences
    drafts = [Draft(sentence.text, sentence, Form.WHOLE) for sentence in sentences]
    signals, updates = draft_signals(drafts, list(reports.values()), reports, proposal), Updates(proposal)
    worth = chances(signals, weights.fair) * (0.3 + 0.7 * chances(signals, weights.news))
    worth += 0.15 * (signals["latest words"] + signals["latest meaning"]) - 0.01 * signals["age"]
    worth -= _BODY_COST * signals["from a body"] + 0.03 * np.maximum(signals["length"] - 0.7, 0)
    worth += [_BETTER_HEADLINE * (_headline(one) == proposal.current_headline) for one in sentences]
    worth -= [updates.overturn(one.text, one) for one in sentences]
    return [sentences[number] for number in np.argsort(-worth, kind="stable")]


def judge(
    drafts: Sequence[Draft],
    verdicts: Sequence[Verdict],
    reports: Mapping[KeySentence, Verdict],
    proposal: Proposal,
    weights: SummaryWeights,
) -> list[Judged]:
    if not drafts:
        return []
    signals = draft_signals(drafts, verdicts, reports, proposal)
    # Nothing outweighs the checker's own doubt.
    fair = np.minimum(chances(signals, weights.fair), np.sqrt([one.fair for one in verdicts]))
    news = np.minimum(chances(signals, weights.news), np.sqrt([one.news for one in verdicts]))
    worth = fair * (_TOPIC_WORTH + (1 - _TOPIC_WORTH) * news) - _FAULT_COST * (1 - fair)
    worth += _AGREEMENT_WORTH * signals["agreement"]
    worth += [_FORM_WORTH.get(one.form, 0) + _LLM_WORTH * (one.method == LLM) for one in drafts]
    options = map(Judged, drafts, fair.tolist(), worth.tolist(), (news > 0.5).tolist())
    return [option for option in options if option.draft.method != LLM or option.confidence >= PASS]


def choose(proposal: Proposal, options: Sequence[Judged], headline: KeySentence) -> Summary:
    """A title that fits and passes is not cut, no topic displaces the news on show, and none holds off better news."""
    passing = [option for option in options if option.confidence >= PASS]
    uncut = {option.draft.source for option in passing if option.draft.form is Form.WHOLE}
    passing = [option for option in passing if option.draft.form is Form.WHOLE or option.draft.source not in uncut]
    if held := [
        one for one in options if one.draft.text == proposal.current and one.gives_news and one.confidence > _HOLDS
    ]:
        passing = [option for option in passing if option.gives_news] or held
    best = max(passing or options, key=lambda option: option.worth)
    staying = (
        one
        for one in passing or options
        if one.draft.text == proposal.current
        and one.worth + _BETTER_SUMMARY >= best.worth
        and one.gives_news >= best.gives_news
    )
    draft, confidence, *_ = next(staying, best)
    articles = (
        *([draft.source.article] if draft.source else []),
        *(one.article for one in supported(draft.text, proposal)),
    )
    return _summary(proposal, draft.text, tuple(dict.fromkeys(articles)), draft.method, headline, round(confidence, 2))


def choose_unchecked(proposal: Proposal, method: str) -> Summary:
    """The summary on show if it still has support, else the extractor's best candidate."""
    reports = {sentence: Verdict() for sentence in proposal.sentences}
    headline = next(iter(rank_headlines(proposal, reports, UNCHECKED)), None)
    # Without a checker's pack, the gate does not know which words may be left out.
    if (
        proposal.current
        and LANGUAGES[proposal.language].checker_base
        and (said := list(supported(proposal.current, proposal) or naming(proposal.current, proposal)))
    ):
        return _summary(proposal, proposal.current, tuple(dict.fromkeys(one.article for one in said)), method, headline)
    best = min(proposal.candidates, key=lambda one: one.risk - _BETTER_EXCERPT * (one.text == proposal.current))
    return _summary(proposal, best.text, best.articles, method, headline)


def _summary(
    proposal: Proposal,
    text: str,
    articles: tuple[int, ...],
    method: str,
    headline: KeySentence | None,
    confidence: float | None = None,
) -> Summary:
    """A story with no sentence at all has its summary for a headline."""
    having = tuple(dict.fromkeys(one.article for one in proposal.sentences if headline and one.text == headline.text))
    return Summary(
        text=text,
        articles=articles,
        method=method,
        confidence=confidence,
        headline=_headline(headline) if headline else text,
        headline_articles=having or articles,
    )


def _headline(sentence: KeySentence) -> str:
    return sentence.text if sentence.is_title else trim(sentence.text) or sentence.text
