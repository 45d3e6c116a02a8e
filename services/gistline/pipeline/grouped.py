"""`summarize`: the extractor, summarizer and miner on articles that are already grouped, with no database."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Executor
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain
from typing import NamedTuple
from zoneinfo import ZoneInfo

from gistline.chains.mining import mine_chains
from gistline.checker.checker import Checker
from gistline.domain.article import Article, Reject
from gistline.domain.coverage import Coverage, Document, Member
from gistline.domain.errors import GistlineError
from gistline.domain.events import Chain, Event
from gistline.domain.extraction import Extraction
from gistline.domain.story import Quote, Story, StoryEvent
from gistline.domain.subject import Entity
from gistline.domain.summary import Summary
from gistline.extractor.extract import Request, extract
from gistline.languages import LANGUAGES, is_checked
from gistline.lexicon.stream import SAMPLE_ARTICLES, sample_text
from gistline.llm.answers import Answer, reword
from gistline.llm.questions import LEAST_SOURCES, Question, question_about
from gistline.parsing import Parser, load_parser
from gistline.pipeline.group_questions import GroupQuestions
from gistline.pipeline.workers import worker_pool, workers_for
from gistline.runtime.llm_caller import LlmCaller
from gistline.runtime.logs import log
from gistline.runtime.settings import Settings
from gistline.sections.classifier_file import load_classifier
from gistline.stories.meaning import meanings_of
from gistline.stories.reprints import originals
from gistline.stories.sampling import READ_CHARACTERS, sample, sample_reprints
from gistline.stories.scoring import score
from gistline.summaries.engine import Summarizer

Groups = Mapping[str, Sequence[Article]]
Answers = Mapping[str, Answer]
Peers = Mapping[str, tuple[str, ...]]

_BATCH_ARTICLES = 64
_ENCODED_ARTICLES = 4


@dataclass(frozen=True, slots=True, kw_only=True)
class GroupStory(Story):
    group: str


class _Setup(NamedTuple):
    peers: Peers
    settings: Settings
    meanings: Mapping[str, bytes]
    lone_chains: bool


class _Mined(NamedTuple):
    story: GroupStory
    question: Question | None
    """For the language model, if there is one and the story has enough sources."""


def summarize_groups(
    groups: Groups, settings: Settings, note_failure: Callable[[Reject], None]
) -> Iterator[GroupStory]:
    """A story for each group, in their order. A group that fails is noted, and the others go on."""
    workers = min(workers_for(sum(map(len, groups.values()))), len(list(_batches(groups))) or 1)
    try:
        with worker_pool(workers) as pool:
            yield from summarize_in(pool, groups, settings, note_failure, meanings={}, lone_chains=True)
    except BrokenExecutor:
        raise GistlineError("A worker died, perhaps for lack of memory.") from None


def summarize_in(
    pool: Executor,
    groups: Groups,
    settings: Settings,
    note_failure: Callable[[Reject], None],
    *,
    meanings: Mapping[str, bytes],
    lone_chains: bool,
) -> Iterator[GroupStory]:
    """`meanings` are the clusterer's. Without `lone_chains`, a group of one article gets no chain, as in `run`."""
    mine = partial(_mine, pool, _Setup(_peers(groups), settings, meanings, lone_chains), note_failure)
    if settings.llm_url:
        yield from _mine_and_ask(groups, mine, settings)
    else:
        yield from (mined.story for mined in mine(groups, {}))


def _mine(
    pool: Executor,
    setup: _Setup,
    note_failure: Callable[[Reject], None],
    groups: Groups,
    answers: Answers,
) -> Iterator[_Mined]:
    tasks = [
        pool.submit(_summarize_or_fail, batch, {name: answers[name] for name in answers.keys() & batch}, setup)
        for batch in _batches(groups)
    ]
    for outcome in chain.from_iterable(task.result() for task in tasks):
        if isinstance(outcome, Reject):
            note_failure(outcome)
        else:
            yield outcome


def _mine_and_ask(
    groups: Groups, mine: Callable[[Groups, Answers], Iterator[_Mined]], settings: Settings
) -> list[GroupStory]:
    """The language model is asked while later groups are mined. Those that it answers are then mined again."""
    stories, questions = {}, GroupQuestions()
    with LlmCaller(settings, questions) as caller:
        for story, question in mine(groups, {}):
            stories[story.group] = story
            if question:
                questions.put(story.group, story.source_count, question)
        caller.finish()
    answers = dict(questions.answers)
    if unanswered := questions.count - len(answers):
        log("llm.unanswered", level=logging.WARNING, stories=unanswered)
    again = mine({name: groups[name] for name in groups if answers.get(name)}, answers)
    return list((stories | {story.group: story for story, _ in again}).values())


def _peers(groups: Groups) -> Peers:
    texts = defaultdict[str, list[str]](list)
    for article in chain.from_iterable(groups.values()):
        if not is_checked(article.language) and len(texts[article.language]) < SAMPLE_ARTICLES:
            texts[article.language].append(sample_text(article.title, article.text))
    return {language: tuple(own) for language, own in texts.items()}


def _summarize_or_fail(groups: Groups, answers: Answers, setup: _Setup) -> Sequence[_Mined | Reject]:
    """After an error each group is tried alone. A fault of the setup, such as a missing model, is no group's."""
    try:
        return _summarize_batch(groups, answers, setup)
    except GistlineError:
        raise
    except Exception as error:
        if len(groups) == 1:
            return [Reject(place=f"group {min(groups)!r}", cause=f"could not be summarised: {error!r:.300}", record="")]
    return [outcome for name in groups for outcome in _summarize_or_fail({name: groups[name]}, answers, setup)]


def _summarize_batch(groups: Groups, answers: Answers, setup: _Setup) -> list[_Mined]:
    peers, settings, meanings, lone_chains = setup
    parser_of, summarizer = _models(settings)
    coverages = map(coverage_of, groups.values())
    requests = [
        Request(
            replace(one, peers=peers.get(one.language, ()), meaning=meanings.get(name) or _meaning(one)),
            wants_chain=lone_chains or len(own) > 1,
            known={},
        )
        for one, (name, own) in zip(coverages, groups.items(), strict=True)
    ]
    extractions = [extraction for extraction, _ in extract(requests, parser_of, ZoneInfo(settings.timezone))]
    given = [answers.get(name, Answer()) for name in groups]
    proposals = [replace(one.proposal, llm_summary=own.summary) for one, own in zip(extractions, given, strict=True)]
    summaries = summarizer.summarize(proposals)
    chains = mine_chains([(found.mentions, found.proposal.language) for found in extractions], summarizer.checker.check)
    reworded = reword(chains, given, summarizer.checker.check)
    stories = map(_story, groups, groups.values(), extractions, summaries, reworded)
    return [
        _Mined(story, question_about(*parts) if settings.llm_url and story.source_count >= LEAST_SOURCES else None)
        for story, parts in zip(stories, zip(proposals, summaries, chains, strict=True), strict=True)
    ]


def _meaning(coverage: Coverage) -> bytes | None:
    """Only the section needs one. Where words can tell that, the encoder's time and memory are spared."""
    if coverage.language in load_classifier().words:
        return None
    from gistline.models.encoder import load_encoder  # ONNX Runtime is slow to import.

    encode = load_encoder(LANGUAGES[coverage.language].encoder).encode
    read = [(one.title, one.text) for one in coverage.spread(_ENCODED_ARTICLES)]
    return bytes((127 * meanings_of(read, coverage.language, encode).mean(0)).round().astype("int8"))


@cache
def _models(settings: Settings) -> tuple[Callable[[str], Parser], Summarizer]:
    return cache(partial(load_parser, settings=settings)), Summarizer(Checker())


def _story(
    name: str, articles: Sequence[Article], extraction: Extraction, summary: Summary, chain: Chain
) -> GroupStory:
    language, times = extraction.proposal.language, [article.published_at for article in articles]
    return GroupStory(
        id=name,
        group=name,
        language=language,
        summary=summary.text,
        headline=summary.headline,
        confidence=summary.confidence,
        keywords=extraction.keywords,
        score=score(documents_of(articles), max(times)),
        trend=None,
        source_count=len({article.outlet for article in articles}),
        first_seen=min(times),
        last_seen=max(times),
        articles=tuple(article.id for article in articles),
        chain=tuple(_told(event, articles) for event in chain.events),
        section=extraction.subject.section or "other",
        tags=extraction.subject.tags,
        entities=tuple(Entity(name=one.name, kind=one.kind) for one in extraction.subject.entities),
    )


def coverage_of(articles: Sequence[Article]) -> Coverage:
    """The group in its main language."""
    language = Counter(article.language for article in articles).most_common(1)[0][0]
    documents = {one.key: one for one in documents_of(articles) if articles[one.key].language == language}
    own = {one.key for one in originals(sorted(documents.values(), key=lambda one: one.published_at))}
    members = [
        Member(key=key, published_at=one.published_at, outlet=one.outlet, is_reprint=key not in own)
        for key, one in documents.items()
    ]
    return Coverage(
        language=language,
        documents=tuple(documents[member.key] for member in sample(members)),
        reprints=tuple(documents[member.key] for member in sample_reprints(members)),
    )


def documents_of(articles: Sequence[Article]) -> list[Document]:
    """A document's key is its article's place in the group."""
    return [
        Document(
            key=key,
            title=a.title,
            text=a.text[:READ_CHARACTERS],
            published_at=a.published_at,
            dated=a.dated,
            outlet=a.outlet,
            tags=a.tags,
        )
        for key, a in enumerate(articles)
    ]


def _batches(groups: Groups) -> Iterator[dict[str, Sequence[Article]]]:
    batch: dict[str, Sequence[Article]] = {}
    for name, articles in groups.items():
        batch[name] = articles
        if sum(map(len, batch.values())) >= _BATCH_ARTICLES:
            yield batch
            batch = {}
    if batch:
        yield batch


def _told(event: Event, articles: Sequence[Article]) -> StoryEvent:
    quotes = tuple(Quote(article=articles[quote.article].id, sentence=quote.sentence) for quote in event.evidence)
    return StoryEvent(
        text=event.text,
        verb=event.verb,
        salience=event.salience,
        date=event.date,
        reported_at=event.reported_at,
        evidence=quotes,
    )
