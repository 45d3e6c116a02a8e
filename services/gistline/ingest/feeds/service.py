"""The poller. Any number may run: each leases the feeds that it fetches."""

import asyncio
import json
import logging
import random
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from itertools import count
from typing import TypeVar

import psycopg2

from gistline.boilerplate.classifier import classifier
from gistline.domain.article import Reject
from gistline.domain.errors import first_line
from gistline.ingest.feeds.addresses import FeedError, without_key
from gistline.ingest.feeds.contents import parse_feed
from gistline.ingest.feeds.encryption import decrypt
from gistline.ingest.feeds.fetching import Download, fetch
from gistline.ingest.identity import digest
from gistline.ingest.receiver import Receiver
from gistline.ingest.records import POLLED_FROM, Record
from gistline.ingest.revisions import Outcome
from gistline.ingest.urls import site_of_url
from gistline.runtime.health import beat
from gistline.runtime.logs import log
from gistline.runtime.metrics import ERRORS, FEED_POLLS, FEEDS
from gistline.runtime.settings import Settings
from gistline.store import feeds
from gistline.store.database import Cursor, Database
from gistline.store.feeds import ClaimedFeed, FeedContents

_T = TypeVar("_T")

HOST_REST_SECONDS = 1.0
"""Between the starts of two requests to one host, by whichever pollers."""
_OPEN_TO_A_HOST = 2  # so that a feed that hangs leaves room for its neighbours
_LONGEST_HOST_REST = 10  # after a Retry-After, which its own feed waits out in full
_AT_ONCE = 16
_LEASE_SECONDS = 180
_LONGEST_BACK_OFF = 6 * 3600
_TICK_SECONDS = 0.5
_TICKS_TO_A_COUNT = 20
_BATCH_RECORDS = 100


def serve(settings: Settings, database_url: str, stop: threading.Event) -> None:
    """Runs until `stop` is set. It then drops the open requests, and gives their feeds back."""
    classifier()  # A damaged model stops the start. Met later, it would pass for each record's own fault.
    with (
        closing(Receiver(settings, database_url)) as receiver,
        Database(database_url) as database,
        ThreadPoolExecutor(1, "feed-leases") as leases,
        ThreadPoolExecutor(4, "feed-items") as items,
    ):
        asyncio.run(_Poller(settings, receiver, database, leases, items).run(stop))


class _Poller:
    """Look-ups, items and leases each have their own threads, so that a stall in one does not reach the others."""

    def __init__(
        self,
        settings: Settings,
        receiver: Receiver,
        database: Database,
        leases: ThreadPoolExecutor,
        items: ThreadPoolExecutor,
    ) -> None:
        self._settings, self._receiver, self._database = settings, receiver, database
        self._leases, self._items = leases, items

    async def run(self, stop: threading.Event) -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(2 * _AT_ONCE, "feed-names"))
        polls: set[asyncio.Task[None]] = set()
        for tick in count():
            if stop.is_set():
                break
            beat()
            polls = {poll for poll in polls if not poll.done()}
            try:
                claimed = await self._transact(partial(self._claim, limit=_AT_ONCE - len(polls)))
                polls |= {asyncio.create_task(self._poll(feed)) for feed in claimed}
                if tick % _TICKS_TO_A_COUNT == 0:
                    await self._transact(_count_feeds)
            except psycopg2.Error as error:
                _note_outage(error)
                await asyncio.sleep(1)
            await asyncio.sleep(_TICK_SECONDS)
        for poll in polls:
            poll.cancel()
        await asyncio.gather(*polls, return_exceptions=True)

    def _claim(self, cursor: Cursor, limit: int) -> list[ClaimedFeed]:
        if not limit or self._receiver.is_full():
            return []
        return feeds.claim(cursor, limit, lease=_LEASE_SECONDS, rest=HOST_REST_SECONDS, open_to_a_host=_OPEN_TO_A_HOST)

    async def _poll(self, feed: ClaimedFeed) -> None:
        try:
            await self._transact(await self._outcome(feed))
        except psycopg2.Error as error:  # the lease runs out, and the feed is fetched again
            _note_outage(error)
        except asyncio.CancelledError:
            with suppress(psycopg2.Error):
                await self._transact(partial(feeds.release, feed=feed))
            raise

    async def _outcome(self, feed: ClaimedFeed) -> Callable[[Cursor], None]:
        """Fetches the feed and stores its items. Gives what is then to be noted of it."""
        started, contents = time.monotonic(), None
        try:
            address = decrypt(feed, self._settings)
            if download := await fetch(address, private=feed.private, etag=feed.etag, last_modified=feed.last_modified):
                download = replace(download, body=without_key(download.body, address.url))
                contents = await asyncio.get_running_loop().run_in_executor(self._items, self._store, feed, download)
        except FeedError as error:
            return self._failure(feed, error)
        except psycopg2.Error:
            raise
        except Exception as error:  # only its type, since its message may quote the address
            ERRORS.labels("feeds").inc()
            return self._failure(feed, FeedError(f"it could not be read ({type(error).__name__})"))
        FEED_POLLS.labels("fetched" if contents else "unchanged").inc()
        if contents:
            seconds = round(time.monotonic() - started, 2)
            log("feed.fetched", feed=feed.id, url=feed.url, articles=contents.articles, seconds=seconds)
        return partial(feeds.note_success, feed=feed, contents=contents, wait=_spread(self._settings.feed_seconds))

    def _failure(self, feed: ClaimedFeed, error: FeedError) -> Callable[[Cursor], None]:
        interval = self._settings.feed_seconds
        back_off = max(interval, min(interval * 2 ** min(feed.failures + 1, 20), _LONGEST_BACK_OFF))
        wait, rest = max(_spread(back_off), error.retry_after), min(error.retry_after, _LONGEST_HOST_REST)
        FEED_POLLS.labels("failed").inc()
        log("feed.failed", level=logging.WARNING, feed=feed.id, url=feed.url, error=str(error))
        return partial(feeds.note_failure, feed=feed, error=str(error), wait=wait, rest=rest)

    def _store(self, feed: ClaimedFeed, download: Download) -> FeedContents:
        """Stores the items that the last answer did not have, oldest first, as feeds put the latest on top."""
        parsed = parse_feed(download, feed.url)
        items, seen = {_fingerprint(item): item for item in reversed(parsed.items)}, set(feed.seen)
        fresh = [_marked(item, feed) for fingerprint, item in items.items() if fingerprint not in seen]
        batches = (fresh[start : start + _BATCH_RECORDS] for start in range(0, len(fresh), _BATCH_RECORDS))
        new = sum(receipt.outcome is Outcome.NEW for batch in batches for receipt in self._receiver.accept(batch))
        return FeedContents(
            title=parsed.title, etag=download.etag, last_modified=download.last_modified, seen=list(items), articles=new
        )

    async def _transact(self, work: Callable[[Cursor], _T]) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self._leases, self._database.transact, work)


def _marked(item: Record | Reject, feed: ClaimedFeed) -> Record | Reject:
    """By the feed's address and not its id, so that its articles are still its own if it is removed and added again."""
    origin = f"{site_of_url(feed.url)}/{digest(feed.url, feed.encrypted_url)}"
    return Record(item.place, {**item.fields, POLLED_FROM: origin}) if isinstance(item, Record) else item


def _fingerprint(item: Record | Reject) -> str:
    return digest(json.dumps(item.fields if isinstance(item, Record) else [item.cause, item.record], default=str))


def _spread(seconds: float) -> float:
    """Feeds that were added together drift apart."""
    return seconds * random.uniform(1, 1.1)


def _count_feeds(cursor: Cursor) -> None:
    counts = Counter(status.health for status in feeds.statuses(cursor))
    for health in feeds.HEALTHS:
        FEEDS.labels(health).set(counts[health])


def _note_outage(error: psycopg2.Error) -> None:
    ERRORS.labels("feeds").inc()
    log("step.failed", level=logging.ERROR, error=first_line(error))
