"""Fits the summaries' logistic models to verdicts on whole stories."""

from collections.abc import Iterator, Sequence

import numpy as np

from gistline.domain.summary import Proposal
from gistline.summaries.engine import Summarizer, Work
from gistline.summaries.signals import SummaryWeights, draft_signals
from gistline.summaries.writers import Draft, Form
from gistline.training.checker.labels import JudgedStory
from gistline.training.checker.regression import Cases, fit

FIRST_WEIGHTS = SummaryWeights(fair={"fair": 1, "source's share of meaning": 3, "bias": -3}, news={"news": 1})
"""They choose the sentences to draft from, until there are fitted ones."""


def fit_summary_weights(
    stories: Sequence[JudgedStory], proposals: Sequence[Proposal], summarizer: Summarizer, language: str
) -> SummaryWeights:
    """Of the headlines and drafts that the new checker leads to, those that have a label count."""
    worked = summarizer.work_on(proposals, language, FIRST_WEIGHTS)
    fair, news = zip(
        *(both for story, work in zip(stories, worked, strict=True) for both in cases_of(story, work)), strict=True
    )
    return SummaryWeights(fair=fit(fair), news=fit(news))


def cases_of(story: JudgedStory, work: Work) -> Iterator[tuple[Cases, Cases]]:
    whole = {Draft(sentence.text, sentence, Form.WHOLE): verdict for sentence, verdict in work.reports.items()}
    texts = whole | {draft: verdict for draft, verdict in work.drafts.items() if draft.form is not Form.WHOLE}
    if texts:
        signals = draft_signals(list(texts), list(texts.values()), work.reports, work.proposal)
        letters = np.array([story.letters.get(draft.text, "") for draft in texts])
        is_fair = np.isin(letters, ["n", "t"])
        yield Cases(signals, is_fair, letters != ""), Cases(signals, letters == "n", is_fair)
