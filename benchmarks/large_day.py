"""Puts one large day through the clusterer, with a real suite hidden in it. Linux only.

    python benchmarks/large_day.py STREAM SUITE --articles 1000000 --stories stories.jsonl

`made_day.py` makes the day from STREAM, and it is dated as SUITE's middle article. SUITE keeps its own dates. The
articles are stored and described a few thousand at a time, as ingest and other replicas would. The leader has a process
of its own, and only its turns are timed. A second process then takes over. The stories that hold SUITE's articles are
written out for scoring. SIGTERM ends the made day early, and the rest is still done.
"""

import argparse
import heapq
import json
import multiprocessing
import signal
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import cache, wraps
from itertools import islice, takewhile
from pathlib import Path

import numpy as np
import psutil
from made_day import DAY, MadeDay

from gistline.boilerplate.recurring import READ_BYTES
from gistline.clusterer.describing import basis_of
from gistline.clusterer.service import Clusterer
from gistline.clusterer.story_store import StoryStore
from gistline.domain.arrival import Arrival
from gistline.domain.article import Article
from gistline.ingest.file_reader import read_files
from gistline.languages import LANGUAGES
from gistline.models.encoder import load_encoder
from gistline.pipeline.offline import arrival_of
from gistline.runtime.process import tune_process
from gistline.runtime.settings import Settings
from gistline.runtime.system import open_database
from gistline.store.database import Database
from gistline.stories.description import Description, describe_all
from gistline.stories.grouping import Grouper
from gistline.stories.versions import features_version

STORE = """
with given as (
    select * from unnest(
        %s::bigint[], %s::text[], %s::text[], %s::text[], %s::text[], %s::float8[], %s::bigint[], %s::bytea[]
    ) as given (key, id, title, text, outlet, published, basis, description)
), articles as (
    insert into article (key, identity, id, title, text, language, published_at, dated, outlet, abridged)
    overriding system value
    select key, key, id, title, text, %s, to_timestamp(published), true, outlet, false from given
), arrivals as (
    insert into arrival (position, article_key, language) overriding system value select key, key, %s from given
)
insert into arrival_description (position, basis, description) select key, basis, description from given
"""
STORIES = """
select json_build_object('articles', array_agg(article.id), 'saga', saga_of(story_id))
from article join membership on article_key = key where id <> '' group by story_id
"""
# Postgres would have done this over a day.
SETTLE = "vacuum analyze article_features"
AT_ONCE = 2560

Made = tuple[str, Arrival, Description]
"""The first is the id of one of the suite's articles, or else empty."""


def read(path: Path) -> tuple[str, list[str], list[Arrival], list[Description]]:
    """The file's main language, and its articles in that."""
    articles = [one for one in read_files([path], Settings()) if isinstance(one, Article)]
    [(language, _)] = Counter(one.language for one in articles).most_common(1)
    own, encode = (
        [one for one in articles if one.language == language],
        load_encoder(LANGUAGES[language].encoder).encode,
    )
    descriptions = describe_all([(one.title, one.text) for one in own], language, encode)
    return language, [one.id for one in own], [arrival_of(one, 0, 0) for one in own], descriptions


def store(database: Database, language: str, articles: Sequence[Made], first_key: int) -> None:
    version, rows = features_version(language), []
    for key, (id, one, description) in enumerate(articles, first_key):
        basis = basis_of(version, one.title[:READ_BYTES], one.text[:READ_BYTES])
        rows.append((key, id, one.title, one.text, one.outlet, one.published, basis, description.to_bytes()))
    with database.transaction() as cursor:
        cursor.execute(STORE, [*map(list, zip(*rows, strict=True)), language, language])


def timed(owner: type, name: str) -> list[float]:
    """Its one number is the CPU time spent in the method from now on."""
    method, spent = getattr(owner, name), [0.0]

    @wraps(method)
    def timing(*arguments: object) -> object:
        start = time.process_time()
        try:
            return method(*arguments)
        finally:
            spent[0] += time.process_time() - start

    setattr(owner, name, timing)
    return spent


def megabytes() -> float:
    return float(psutil.Process().memory_info().rss) / 2**20


@cache
def leader(url: str) -> tuple[Clusterer, list[float], list[float]]:
    tune_process()
    return Clusterer(Database(url)), timed(Grouper, "handle_all"), timed(StoryStore, "_recall")


def lead(url: str, count: int) -> tuple[list[float], float]:
    """Groups so many articles. Returns the seconds for each column of the table, and the memory."""
    clusterer, handling, recalling = leader(url)
    count -= clusterer.step() if not handling[0] else 0  # The first loads the models.
    with clusterer._database.transaction() as cursor:
        session = psutil.Process(cursor.connection.get_backend_pid())

    def clocks() -> np.ndarray:
        own, server = time.process_time(), sum(session.cpu_times()[:2])
        return np.array([handling[0] - recalling[0], own, own + server, time.perf_counter()])

    before = clocks()
    while count > 0:
        count -= clusterer.step()
    return (clocks() - before).tolist(), megabytes()


def feed(database: Database, language: str, articles: Iterator[Made], total: int) -> int:
    """Prints a row for each tenth. Returns the number of articles."""
    print(f"{'':>10}{'CPU ms an article':>39}")
    print(f"{'articles':>10}{'deciding':>13}{'leader':>13}{'with Postgres':>14}{'wall ms':>13}{'most MiB':>13}")
    done, tenths = 0, []
    with own_process() as pool:
        while True:
            count, seconds, memory = 0, np.zeros(4), 0.0
            while part := list(islice(articles, min(AT_ONCE, -(-total // 10) - count))):
                store(database, language, part, done + count + 1)
                spent, now = pool.submit(lead, database.url, len(part)).result()
                count, seconds, memory = count + len(part), seconds + spent, max(memory, now)
            if not count:
                break
            done += count
            tenths.append((count, seconds))
            print(f"{done:>10,}", *(f"{1000 * one / count:>12.2f}" for one in seconds), f"{memory:>13.0f}", flush=True)
    rates = (f"{rate:,.0f}" for rate in done / sum(seconds for _, seconds in tenths))
    print("Articles a second: {} deciding, {} in the leader, {} with Postgres, {} by the clock".format(*rates))
    costs = [seconds[2] / count for count, seconds in tenths]
    print(f"The last tenth against the second, with Postgres: {costs[-1] / costs[:2][-1]:.2f}", flush=True)
    return done


def take_over(url: str, language: str) -> None:
    """As a standby that has its encoder, from winning the lock until its first article is in a story."""
    tune_process()
    load_encoder(LANGUAGES[language].encoder)
    with Database(url) as database, closing(Clusterer(database)) as clusterer:
        before, start, own = megabytes(), time.perf_counter(), time.process_time()
        while not clusterer.step():
            time.sleep(0.1)
        print(
            f"Taking over: {time.perf_counter() - start:.1f} s, {time.process_time() - own:.1f} s of its CPU, ", end=""
        )
        print(f"and from {before:.0f} to {megabytes():.0f} MiB")


def own_process() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


def settle(database: Database) -> None:
    with database.transaction() as cursor:
        cursor.connection.autocommit = True
        for statement in ("set statement_timeout = 0", SETTLE):
            cursor.execute(statement)
        cursor.connection.autocommit = False


def report_size(database: Database, total: int) -> None:
    with database.transaction() as cursor:
        cursor.execute(
            "select pg_database_size(current_database()), count(*) as stories, max(article_count) from story"
        )
        size, stories, largest = cursor.fetchall()[0]
    print(f"{stories:,} stories, the largest of {largest:,} articles")
    print(f"Database: {size / 2**30:.2f} GiB, {size / total / 1000:.1f} kB an article")


def large_day(stream: Path, suite: Path, count: int) -> tuple[str, int, Made, Iterator[Made]]:
    """The language, the number of articles, the suite's middle one, and all of them in order."""
    (language, _, originals, descriptions), (_, *own) = read(stream), read(suite)
    hidden, stopped = list(zip(*own, strict=True)), threading.Event()
    middle = hidden[len(hidden) // 2]
    signal.signal(signal.SIGTERM, lambda *_: stopped.set())
    day = MadeDay(originals, descriptions, language).articles(count, middle[1].published // DAY * DAY)
    made = (("", *one) for one in takewhile(lambda _: not stopped.is_set(), day))
    return language, count + len(hidden), middle, heapq.merge(made, hidden, key=lambda one: one[1].published)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("stream", type=Path)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--articles", type=int, default=1_000_000, help="how many to make")
    parser.add_argument("--stories", type=Path, required=True, help="where to write the suite's stories")
    options = parser.parse_args()
    language, total, middle, articles = large_day(options.stream, options.suite, options.articles)
    with tempfile.TemporaryDirectory() as folder, open_database(Settings(home=Path(folder))) as database:
        total = feed(database, language, articles, total)
        with database.transaction() as cursor:
            cursor.execute(STORIES)
            options.stories.write_text("".join(f"{json.dumps(story)}\n" for (story,) in cursor.fetchall()))
        settle(database)
        report_size(database, total)
        store(database, language, [middle], total + 1)
        with own_process() as pool:
            pool.submit(take_over, database.url, language).result()


if __name__ == "__main__":
    tune_process()
    main()
