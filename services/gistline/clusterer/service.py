"""The clusterer as a service: leads languages, and turns their arrivals into stories a batch at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from itertools import takewhile

import psycopg2

from gistline.boilerplate import is_news
from gistline.boilerplate.recurring import READ_BYTES
from gistline.clusterer.describing import describe_ahead, usable_descriptions
from gistline.clusterer.encoder_loader import EncoderLoader
from gistline.clusterer.leadership import Leadership
from gistline.clusterer.linking import relink
from gistline.clusterer.page_loader import PageLoader
from gistline.clusterer.story_store import StoryStore
from gistline.domain.arrival import Arrival
from gistline.languages import LANGUAGES
from gistline.languages.generic import MULTILINGUAL_ENCODER
from gistline.runtime.logs import log
from gistline.store import clustering
from gistline.store.clustering import ArrivalQueue, Waiting
from gistline.store.database import Cursor, Database
from gistline.store.jobs import request_refresh
from gistline.stories.meaning import Encode

BATCH = 128
CACHED_ARTICLES = 40_000
"""Whose features stay in memory between batches, over all the languages that a process leads."""


class Clusterer:
    """Any number may run. One leads each language, and decides its stories. Any may describe articles for a leader."""

    def __init__(self, database: Database, *, is_replica: bool = False) -> None:
        # Leadership is a lock held by a session, so the session must be ours alone.
        self._database = Database(database.url)
        self._is_replica = is_replica
        self._leadership = Leadership(is_replica=is_replica)
        self._pages: dict[str, PageLoader] = {}
        """Of the led languages that have had arrivals, as are the stores."""
        self._stores: dict[str, StoryStore] = {}
        self._generation: int | None = None
        self._arrivals = ArrivalQueue(self._database)
        self._loader_of = cache(EncoderLoader)

    def step(self) -> int:
        """Handles one batch for each language that has arrivals and that this process leads. Returns their number."""
        with self._closing_on_failure():
            languages = self._take_the_lead()
            self._arrivals.refund_interrupted()  # even if another has the lead by now
            handled = 0
            for language, encode in languages.items():
                with self._arrivals.attempt() as batch:
                    handled += self._handle_batch(language, encode, batch)
            return handled

    def describe(self) -> int:
        """Describes one batch for each language whose leader is behind. Returns the number of articles.

        It loads the encoder of any language that has arrivals, so a standby is ready before it has to take over.
        """
        with self._closing_on_failure():
            with self._database.transaction() as cursor:
                waiting = clustering.waiting_languages(cursor)
                encoders = {code: self._encoder(cursor, LANGUAGES[code].encoder) for code in waiting}
            return sum(describe_ahead(self._database, code, encode) for code, encode in encoders.items() if encode)

    def close(self) -> None:
        """Gives up every language."""
        self._leadership, self._pages, self._stores = Leadership(is_replica=self._is_replica), {}, {}
        self._database.close()

    @contextmanager
    def _closing_on_failure(self) -> Iterator[None]:
        """The session may be gone, and memory may be ahead of what was committed."""
        try:
            yield
        except BaseException:
            self.close()
            raise

    def _take_the_lead(self) -> dict[str, Encode]:
        """Returns the languages that this process leads and that have arrivals, if their encoders are ready."""
        if not self._database_answers():
            self.close()
        with self._database.transaction() as cursor:
            waiting = clustering.waiting_languages(cursor)
            self._leadership.update(cursor, waiting, lambda code: len(self._pages.get(code, ())))
            led = self._leadership.languages
            self._pages = {code: pages for code, pages in self._pages.items() if code in led}
            self._stores = {code: store for code, store in self._stores.items() if code in led}
            return {code: encode for code in waiting if code in led and (encode := self._prepare(cursor, code))}

    def _prepare(self, cursor: Cursor, language: str) -> Encode | None:
        """While its encoder cannot be had, a language's arrivals are set aside, so that they hold up no others."""
        encode = self._encoder(cursor, LANGUAGES[language].encoder)
        if encode and language not in self._pages:
            clustering.resume(cursor, language)
        elif not encode and (failure := self._loader_of(LANGUAGES[language].encoder).failure):
            clustering.postpone(cursor, language, failure)
        return encode

    def _encoder(self, cursor: Cursor, repository: str) -> Encode | None:
        return self._loader_of(repository).get(partial(clustering.show_life, cursor))

    def _database_answers(self) -> bool:
        """After a pause or a restart of the server, the session is gone, and so is the lead."""
        try:
            with self._database.transaction() as cursor:
                clustering.hold_off_pruning(cursor)
        except psycopg2.Error:
            return False
        return True

    def _handle_batch(self, language: str, encode: Encode, batch: list[Waiting]) -> int:
        """Fills `batch` with the next arrivals, and handles them."""
        if not (offered := self._next_arrivals(language, encode)):
            return 0
        # Reading the index back is slow and no article's fault, so it comes before the attempt is counted.
        pages = self._pages.setdefault(language, PageLoader(self._database, language))
        taken = offered[: pages.load([one.arrival for one in offered])]
        with self._database.transaction() as cursor:
            store = self._store(cursor, language, encode)
            if outdated := pages.outdated[:BATCH]:  # A step at a time, so that none is long and each is kept.
                store.renew(cursor, outdated)
                del pages.outdated[:BATCH]
                log("features.renewed", language=language, articles=len(outdated))
                return len(outdated)
            batch += taken
            clustering.count_attempt(cursor, batch)

        with self._database.transaction() as cursor:
            if clustering.hold_off_pruning(cursor) != self._generation:
                clustering.refund_attempt(cursor, batch)
                batch.clear()
            store.group(cursor, [_judged(one, language) for one in batch], usable_descriptions(batch, language))
            changed = store.save(cursor)
            relink(cursor, store.grouper, changed, partial(self._encoder, cursor, MULTILINGUAL_ENCODER))
            clustering.finish(cursor, batch)
            request_refresh(cursor, [story.id for story in changed])
        keys = {one.arrival.key for one in batch}
        joined = {story.id: [member.key for member in story.members if member.key in keys] for story in changed}
        log("articles.clustered", article_keys_by_story=joined)
        return len(batch)

    def _next_arrivals(self, language: str, encode: Encode) -> Sequence[Waiting]:
        """Those before the first that another replica is describing. If that is next, it describes later ones."""
        while True:
            with self._database.transaction() as cursor:
                offered = _suspects_alone(clustering.waiting(cursor, language, limit=BATCH, characters=READ_BYTES))
            ready = list(takewhile(lambda one: not one.in_hand, offered))
            if ready or not offered or not describe_ahead(self._database, language, encode):
                return ready or offered

    def _store(self, cursor: Cursor, language: str, encode: Encode) -> StoryStore:
        """Trimmed, and in step with edits and pruning, which it holds off until the transaction ends."""
        if (generation := clustering.hold_off_pruning(cursor)) != self._generation:
            self._generation, self._stores = generation, {}
        if language not in self._stores:
            self._stores[language] = StoryStore(cursor, language, encode, self._pages[language].pages)
        self._stores[language].grouper.trim(CACHED_ARTICLES // len(self._stores))
        return self._stores[language]


def _suspects_alone(offered: Sequence[Waiting]) -> Sequence[Waiting]:
    """The arrivals before the first that was already tried; or that one alone, if it is next."""
    first_tried = next((number for number, one in enumerate(offered) if one.attempts), len(offered))
    return offered[: max(first_tried, 1)]


def _judged(waiting: Waiting, language: str) -> Arrival:
    """Ingest keeps block pages from the clusterer, but version 0.1.0 stored them as news."""
    arrival = waiting.arrival
    if waiting.unjudged and not is_news(arrival.title, arrival.text, arrival.outlet, language):
        return replace(arrival, withdrawn=True)
    return arrival
