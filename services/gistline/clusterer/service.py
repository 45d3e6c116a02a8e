"""The clusterer as a service: leads languages, and turns their arrivals into stories a batch at a time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

import psycopg2

from gistline.boilerplate import is_news
from gistline.boilerplate.recurring import READ_BYTES
from gistline.clusterer.encoder_loader import EncoderLoader
from gistline.clusterer.linking import relink
from gistline.clusterer.page_cache import PageCache
from gistline.domain.arrival import Arrival
from gistline.languages import LANGUAGES, is_trained
from gistline.languages.generic import MULTILINGUAL_ENCODER
from gistline.runtime.logs import log
from gistline.store import clustering, edits
from gistline.store.clustering import ArrivalQueue, Waiting
from gistline.store.database import Cursor, Database
from gistline.store.jobs import request_refresh
from gistline.stories.meaning import ENCODER_BATCH, Encode

BATCH = 128
SILENCE_SECONDS = 15.0
"""A leader that does not use its connection for this long loses it, and its languages with it."""


class Clusterer:
    """Any number may run. One leads each language, and the others stand by."""

    def __init__(self, database: Database) -> None:
        # Leadership is a lock held by a session, so the session must be ours alone.
        self._database = Database(database.url)
        self._led: set[str] = set()
        self._caches: dict[str, PageCache] = {}
        """Of the led languages that have had arrivals."""
        self._generation: int | None = None
        self._arrivals = ArrivalQueue(self._database)
        self._loader_of = cache(EncoderLoader)

    def step(self) -> int:
        """Handles one batch for each language that has arrivals and that this process leads. Returns their number."""
        try:
            languages = self._take_the_lead()
            self._arrivals.refund_interrupted()  # even if another has the lead by now
            handled = 0
            for language, encode in languages.items():
                with self._arrivals.attempt() as batch:
                    handled += self._handle_batch(language, encode, batch)
            return handled
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """Gives up every language."""
        self._led, self._caches = set(), {}
        self._database.close()

    def _take_the_lead(self) -> dict[str, Encode]:
        """Returns the languages that this process leads and that have arrivals, if their encoders are ready."""
        if not self._database_answers():
            self.close()
        with self._database.transaction() as cursor:
            waiting = clustering.waiting_languages(cursor)
            for language in dict.fromkeys([*filter(is_trained, LANGUAGES), *waiting]):
                if language not in self._led and clustering.try_to_lead(cursor, language, SILENCE_SECONDS):
                    self._led.add(language)
                    log("clusterer.leads", language=language)
            return {code: encode for code in waiting if code in self._led and (encode := self._prepare(cursor, code))}

    def _prepare(self, cursor: Cursor, language: str) -> Encode | None:
        """While its encoder cannot be had, a language's arrivals are set aside, so that they hold up no others."""
        encode = self._encoder(cursor, LANGUAGES[language].encoder)
        if encode and language not in self._caches:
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
        # Reading stories back is slow and no article's fault, so it comes before the attempt is counted.
        with self._database.transaction() as cursor:
            generation = clustering.hold_off_pruning(cursor)
            if generation != self._generation:
                self._generation = generation
                self._caches = {}
            offered = clustering.waiting(cursor, language, limit=BATCH, characters=READ_BYTES)
            if not offered:
                return 0
            if language not in self._caches:
                self._caches[language] = PageCache(cursor, language, encode)
            pages = self._caches[language]
            taken = pages.prepare(cursor, _suspects_alone(offered))
            if renewed := pages.renew(cursor, BATCH):  # A step at a time, so that none is long and each is kept.
                log("features.renewed", language=language, articles=renewed)
                return renewed
            batch += taken
            clustering.count_attempt(cursor, batch)

        with self._database.transaction() as cursor:
            if clustering.hold_off_pruning(cursor) != generation:
                clustering.refund_attempt(cursor, batch)
                batch.clear()
            pages.grouper.seal(edits.hidden_stories(cursor))
            for start in range(0, len(batch), ENCODER_BATCH):
                pages.grouper.handle_all([_judged(one, language) for one in batch[start : start + ENCODER_BATCH]])
                clustering.show_life(cursor)  # or a slow machine would pass for a paused one, at every try
            changed = pages.save(cursor)
            relink(cursor, pages.grouper, changed, partial(self._encoder, cursor, MULTILINGUAL_ENCODER))
            clustering.finish(cursor, batch)
            request_refresh(cursor, [story.id for story in changed])
        keys = {one.arrival.key for one in batch}
        joined = {story.id: [member.key for member in story.members if member.key in keys] for story in changed}
        log("articles.clustered", article_keys_by_story=joined)
        return len(batch)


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
