"""Summarises stories: the checker reads their sentences, the writers draft from the best, and it reads the drafts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from gistline.checker.checker import Checker
from gistline.domain.summary import KeySentence, Proposal, Summary
from gistline.domain.verdict import Verdict
from gistline.languages import LANGUAGES
from gistline.summaries.agreement import promise
from gistline.summaries.choosing import PASS, Judged, choose, choose_unchecked, judge, rank_headlines
from gistline.summaries.shortlist import admitted, cut_verdicts, phrase_of, second_opinion, shortlist
from gistline.summaries.signals import SummaryWeights, summary_weights
from gistline.summaries.writers import Brief, Draft, Form, Writer
from gistline.summaries.writers.headline import HeadlineWriter
from gistline.summaries.writers.shortener import ShortenerWriter

_BEST_SENTENCES, _BEST_HEADLINES = 5, 2


@dataclass(slots=True)
class Work:
    """A story on its way to a summary."""

    proposal: Proposal
    reports: dict[KeySentence, Verdict]
    ranked: list[KeySentence] = field(default_factory=list)
    drafts: dict[Draft, Verdict] = field(default_factory=dict)
    options: list[Judged] = field(default_factory=list)


class Summarizer:
    def __init__(self, checker: Checker) -> None:
        from gistline.summaries.writers.event_pg.event_pg_writer import EventPgWriter  # torch is slow to import.

        self.checker = checker
        self.writers: list[Writer] = [HeadlineWriter(), ShortenerWriter(), EventPgWriter()]

    def summarize(self, proposals: Sequence[Proposal]) -> list[Summary]:
        summaries: dict[int, Summary] = {}
        for language in {proposal.language for proposal in proposals}:
            if LANGUAGES[language].checker_base:
                own = {number: one for number, one in enumerate(proposals) if one.language == language}
                done = self.work_on(list(own.values()), language, summary_weights(language))
                for number, story in zip(own, done, strict=True):
                    if story.options:
                        summaries[number] = choose(story.proposal, story.options, story.ranked[0])
        return [summaries.get(number) or choose_unchecked(one, "extractive") for number, one in enumerate(proposals)]

    def work_on(self, proposals: Sequence[Proposal], language: str, weights: SummaryWeights) -> list[Work]:
        """All but the last choice."""
        read = self._check([[Draft(one.text, one) for one in proposal.sentences] for proposal in proposals], language)
        stories = [
            Work(one, dict(zip(one.sentences, own, strict=True))) for one, own in zip(proposals, read, strict=True)
        ]
        for story in stories:
            story.ranked = rank_headlines(story.proposal, story.reports, weights)
        # A lone article's title often needs no writer.
        self._draft([one for one in stories if len(one.reports) == 1], self.writers[:1], language, weights)
        self._draft([one for one in stories if one.reports and not _is_settled(one)], self.writers, language, weights)
        return stories

    def _draft(
        self, stories: Sequence[Work], writers: Sequence[Writer], language: str, weights: SummaryWeights
    ) -> None:
        briefs = [Brief(story.proposal, _best(story)) for story in stories]
        written = zip(*(writer.write(briefs, language) for writer in writers), strict=True)
        found = [admitted(chain(*own), story.proposal) for own, story in zip(written, stories, strict=True)]
        cuts = cut_verdicts(chain(*found), language)
        drafts = [shortlist(own, cuts, story.proposal) for own, story in zip(found, stories, strict=True)]
        for story, own, verdicts in zip(stories, drafts, self._check(drafts, language), strict=True):
            story.drafts = {
                one: second_opinion(one, its, cuts.get(one), story.proposal)
                for one, its in zip(own, verdicts, strict=True)
            }
            story.options = judge(own, list(story.drafts.values()), story.reports, story.proposal, weights)

    def _check(self, drafts: Sequence[Sequence[Draft]], language: str) -> list[list[Verdict]]:
        verdicts = iter(self.checker.check([phrase_of(one, language) for one in chain(*drafts)]))
        return [list(islice(verdicts, len(own))) for own in drafts]


def _is_settled(story: Work) -> bool:
    return any(option.draft.form is Form.WHOLE and option.confidence >= PASS for option in story.options)


def _best(story: Work) -> list[KeySentence]:
    """The best headlines, and then the sentences that hold most of what the articles agree on."""
    weights, language = story.proposal.weights, story.proposal.language
    others = sorted(story.ranked[_BEST_HEADLINES:], key=lambda one: -promise(one.text, weights, language))
    ranked = [*story.ranked[:_BEST_HEADLINES], *others]
    distinct = {sentence.text: sentence for sentence in reversed(ranked)}
    return [distinct[text] for text in dict.fromkeys(sentence.text for sentence in ranked)][:_BEST_SENTENCES]
