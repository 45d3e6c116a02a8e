"""The miner's step: a batch of extractions in, each story's summary and chain stored."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

import msgspec

from gistline.chains.mining import Check, mine_chains
from gistline.chains.retelling import mark_retold
from gistline.domain.events import Mention
from gistline.domain.extraction import Extraction
from gistline.domain.summary import Proposal, Summary
from gistline.domain.verdict import Phrase, Verdict
from gistline.llm.answers import Answer, resummarize, reword
from gistline.llm.questions import Question, has_changed, question_about
from gistline.runtime.logs import log
from gistline.runtime.metrics import LATENCY
from gistline.store import llm_questions, results
from gistline.store.database import Database
from gistline.store.jobs import Job, JobQueue

_BATCH_ARTICLES = 48
_PROPOSALS_A_CALL, _PHRASES_A_CALL = 12, 96
"""Few enough that a slow CPU answers within the deadline. The lease is renewed between calls."""
_Item = TypeVar("_Item")
_EXTRACTIONS = msgspec.msgpack.Decoder(Extraction)


class Miner:
    def __init__(
        self,
        database: Database,
        summarize: Callable[[Sequence[Proposal]], list[Summary]],
        check: Check,
        *,
        only_final: bool = False,
        uses_llm: bool = False,
    ) -> None:
        """`only_final` passes over stories that wait for another extraction. A live story may always be waiting.

        With `uses_llm`, the language model's stored answers are used, and new questions are left for an `LlmCaller`.
        """
        self._database, self._uses_llm = database, uses_llm
        self._summarize, self._check = summarize, check
        self._jobs = JobQueue(
            database, "miner", batch_articles=_BATCH_ARTICLES, after="extractor" if only_final else None
        )

    def step(self) -> int:
        return self._jobs.work(self._mine)

    def _mine(self, jobs: Sequence[Job]) -> None:
        story_ids = [job.story_id for job in jobs]
        extractions = {job: _EXTRACTIONS.decode(job.extraction) for job in jobs}
        shown = results.on_show(self._database, story_ids)
        proposals = [_with_shown(found.proposal, *shown.get(job.story_id, ())) for job, found in extractions.items()]
        stories = [(_trusted(found.mentions, job), job.language) for job, found in extractions.items()]
        chains = mine_chains(stories, partial(self._verdicts, jobs))
        hidden = results.hidden_events(self._database, story_ids)
        chains = [
            mark_retold(chain, *story, hidden[story_id], partial(self._verdicts, jobs))
            for chain, story, story_id in zip(chains, stories, story_ids, strict=True)
        ]
        summaries = self._summaries(jobs, proposals)
        if self._uses_llm:
            answers = self._answers(jobs, list(map(question_about, proposals, summaries, chains)))
            chains = reword(chains, answers, partial(self._verdicts, jobs))
            summaries = resummarize(proposals, summaries, answers, partial(self._summaries, jobs))
        done = {
            job: results.StoryResult(
                _as_fallback(summary) if chain.provisional else summary, found.keywords, chain, found.subject
            )
            for (job, found), summary, chain in zip(extractions.items(), summaries, chains, strict=True)
        }
        results.save_results(self._database, done)
        for seconds in results.seconds_since_arrival(self._database, story_ids):
            LATENCY.observe(seconds)
        log("stories.mined", stories=story_ids)

    def _answers(self, jobs: Sequence[Job], questions: Sequence[Question | None]) -> list[Answer]:
        """The language model's answers that still hold. A story that has really changed is asked about again."""
        exchanges, answers = llm_questions.exchanges(self._database, [job.story_id for job in jobs]), {}
        for job, question in zip(jobs, questions, strict=True):
            if question and (last := exchanges.get(job.story_id)):
                if last.question and not has_changed(last.question, question):
                    answers[job] = last.answer
                else:
                    llm_questions.put_question(self._database, job, question)
        return [answers.get(job, Answer()) for job in jobs]

    def _summaries(self, jobs: Sequence[Job], proposals: Sequence[Proposal]) -> list[Summary]:
        return [one for part in self._parts(proposals, _PROPOSALS_A_CALL, jobs) for one in self._summarize(part)]

    def _verdicts(self, jobs: Sequence[Job], phrases: Sequence[Phrase]) -> list[Verdict] | None:
        verdicts: list[Verdict] = []
        for part in self._parts(phrases, _PHRASES_A_CALL, jobs):
            if (answer := self._check(part)) is None:
                return None
            verdicts += answer
        return verdicts

    def _parts(self, items: Sequence[_Item], size: int, jobs: Sequence[Job]) -> Iterator[Sequence[_Item]]:
        for start in range(0, len(items), size):
            self._jobs.renew(jobs)
            yield items[start : start + size]


def _as_fallback(summary: Summary) -> Summary:
    """A story with a fallback summary is done again when the summarizer answers."""
    return replace(summary, method="fallback")


def _with_shown(proposal: Proposal, summary: str | None = None, headline: str | None = None) -> Proposal:
    return replace(proposal, current=summary, current_headline=headline)


def _trusted(mentions: Sequence[Mention], job: Job) -> list[Mention]:
    articles = set(job.trusted(list(dict.fromkeys(mention.article for mention in mentions))))
    return [mention for mention in mentions if mention.article in articles]
