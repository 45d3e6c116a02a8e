"""`analyze`: the whole pipeline in the caller's own process."""

import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields
from datetime import datetime
from typing import TYPE_CHECKING, Any

from gistline.api.progress import is_watched, progress_line
from gistline.client.records import Articles
from gistline.domain.article import Article, Reject
from gistline.domain.story import Story
from gistline.domain.story_list import StoryList
from gistline.runtime.settings import Settings
from gistline.stories.scoring import score, trend

if TYPE_CHECKING:
    from gistline.api.inputs import Input
    from gistline.pipeline.offline import Group

_FAULTS_NAMED = 5


@dataclass(frozen=True, slots=True, kw_only=True)
class AnalyzedStory(Story):
    rows: tuple[int, ...]
    """The places of its articles in what was given to `analyze`, counted from 0."""


def analyze(articles: Articles, *, progress: bool | None = None) -> StoryList[AnalyzedStory]:
    """Groups articles into stories, each with its summary and chain. The top story comes first.

    `articles` are dicts with the fields that files may have, or strings, or the rows of a DataFrame. One that cannot be
    read is named in a warning, and the rest go on. By default, progress is shown in a terminal or a notebook.
    """
    from gistline.api.inputs import read_input  # The stages take seconds to import, which a `Client` is spared.
    from gistline.pipeline.offline import group

    settings, shown = Settings.from_environment(), is_watched() if progress is None else progress
    given = read_input(articles, settings)
    _warn("Some articles are in no story", given.faults)
    if not given.articles:
        return StoryList()
    with progress_line("Grouping articles", len(given.articles), shown=shown) as advance:
        groups = {str(one.id): one for one in group(given.articles, advance)}
    members = {id: [given.articles[place] for place in one.members] for id, one in groups.items()}
    mined, failures = _mine(members, {id: one.meaning for id, one in groups.items()}, settings, shown=shown)
    _warn("Some stories are left out", [f"{one.place}: {one.cause}" for one in failures])

    newest = max(article.published_at for article in given.articles)
    sagas = Counter(groups[story.id].saga for story in mined)
    stories = [_placed(story, groups[story.id], sagas, given, newest) for story in mined]
    # Scores underflow to 0 after 500 days, and the latest of such stories then comes first.
    return StoryList(sorted(stories, key=lambda one: (-one.score, -one.last_seen.timestamp(), int(one.id))))


def _mine(
    groups: Mapping[str, Sequence[Article]], meanings: Mapping[str, bytes], settings: Settings, *, shown: bool
) -> tuple[list[Story], list[Reject]]:
    """In a thread: a worker process would import the caller's script again, and run it if it has no guard."""
    from gistline.pipeline.grouped import summarize_in

    pool, stories, failures = ThreadPoolExecutor(1, "gistline"), list[Story](), list[Reject]()
    try:
        with progress_line("Mining stories", len(groups), shown=shown) as advance:
            for story in summarize_in(pool, groups, settings, failures.append, meanings=meanings, lone_chains=False):
                stories.append(story)
                advance(1)
    finally:
        pool.shutdown(cancel_futures=True)
    return stories, failures


def _placed(story: Story, group: "Group", sagas: Counter[int | None], given: "Input", now: datetime) -> AnalyzedStory:
    """With all that depends on the other stories."""
    from gistline.pipeline.grouped import documents_of

    articles = sorted((given.articles[place] for place in group.members), key=lambda one: one.published_at)
    documents, more = documents_of(articles), 0 if group.saga is None else sagas[group.saga] - 1
    own: dict[str, Any] = {field.name: getattr(story, field.name) for field in fields(Story)} | {
        "score": score(documents, now),
        "trend": trend(documents, now),
        "articles": tuple(article.id for article in articles),
        "saga": str(group.saga) if more else None,
        "more_stories": more,
        "routine": group.routine,
    }
    return AnalyzedStory(**own, rows=tuple(sorted(row for one in articles for row in given.rows[one.identity])))


def _warn(what: str, faults: Sequence[str]) -> None:
    if faults:
        more = f"; and {len(faults) - _FAULTS_NAMED:,} more" if len(faults) > _FAULTS_NAMED else ""
        warnings.warn(f"{what}: {'; '.join(faults[:_FAULTS_NAMED])}{more}.", stacklevel=3)
