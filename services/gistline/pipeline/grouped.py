"""`summarize`: the extractor, summarizer and miner on articles that are already grouped, with no database."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from zoneinfo import ZoneInfo

from gistline.domain.article import Article
from gistline.domain.coverage import Coverage, Document, Member
from gistline.domain.events import Event
from gistline.domain.reprints import originals
from gistline.domain.scoring import score
from gistline.domain.story import Quote, Story, StoryEvent
from gistline.extractor.extract import Request, extract
from gistline.extractor.parsers import load_parser
from gistline.extractor.sample import sample, sample_reprints
from gistline.miner.chain import mine_chain
from gistline.runtime.settings import Settings
from gistline.summarizer.engine import Summarizer

_BATCH_ARTICLES = 256


@dataclass(frozen=True, slots=True, kw_only=True)
class GroupStory(Story):
    group: str


def summarize_groups(groups: Mapping[str, Sequence[Article]], settings: Settings) -> Iterator[GroupStory]:
    parser_of = cache(partial(load_parser, settings=settings))
    summarizer = Summarizer(settings.model_dir)
    for batch in _batches(groups):
        requests = [Request(coverage_of(groups[name]), wants_chain=True, known={}) for name in batch]
        extractions = [extraction for extraction, _ in extract(requests, parser_of, ZoneInfo(settings.timezone))]
        summaries = summarizer.summarize([extraction.proposal for extraction in extractions])
        for name, extraction, summary in zip(batch, extractions, summaries, strict=True):
            articles, language = groups[name], extraction.proposal.language
            yield GroupStory(
                id=name,
                group=name,
                language=language,
                summary=summary.text,
                keywords=extraction.keywords,
                score=score(_documents(articles), max(article.published_at for article in articles)),
                trend=None,
                source_count=len({article.outlet for article in articles}),
                first_seen=min(article.published_at for article in articles),
                last_seen=max(article.published_at for article in articles),
                articles=tuple(article.id for article in articles),
                chain=tuple(_told(event, articles) for event in mine_chain(extraction.mentions, language).events),
            )


def coverage_of(articles: Sequence[Article]) -> Coverage:
    """The group in its main language."""
    language = Counter(article.language for article in articles).most_common(1)[0][0]
    documents = {one.key: one for one in _documents(articles) if articles[one.key].language == language}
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


def _documents(articles: Sequence[Article]) -> list[Document]:
    """A document's key is its article's place in the group."""
    return [
        Document(key=key, title=a.title, text=a.text, published_at=a.published_at, dated=a.dated, outlet=a.outlet)
        for key, a in enumerate(articles)
    ]


def _batches(groups: Mapping[str, Sequence[Article]]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for name, articles in groups.items():
        batch.append(name)
        size += len(articles)
        if size >= _BATCH_ARTICLES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _told(event: Event, articles: Sequence[Article]) -> StoryEvent:
    quotes = tuple(Quote(article=articles[quote.article].id, sentence=quote.sentence) for quote in event.evidence)
    return StoryEvent(text=event.text, verb=event.verb, salience=event.salience, date=event.date, evidence=quotes)
