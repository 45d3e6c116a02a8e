"""Puts one large day through the clusterer, with a real suite hidden in it. Linux only.

    python benchmarks/large_day.py STREAM SUITE --articles 300000 --stories stories.jsonl

`made_day.py` makes the day from STREAM, and it is dated as SUITE's middle article. SUITE keeps its own dates. All the
articles are stored and described beforehand, as ingest and other replicas would, so the times are those of the leader's
serial work. A second process then takes over. The stories that hold SUITE's articles are written out for scoring.
"""

import argparse
import heapq
import json
import multiprocessing
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import wraps
from itertools import islice, pairwise
from pathlib import Path

import psutil
from made_day import DAY, MadeDay

from gistline.boilerplate.recurring import READ_BYTES
from gistline.clusterer.describing import basis_of
from gistline.clusterer.service import Clusterer
from gistline.clusterer.story_store import StoryStore
from gistline.domain.arrays import Floats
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
from gistline.stories.description import describe
from gistline.stories.grouping import Grouper
from gistline.stories.meaning import meanings_of, news_opening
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
# Postgres would have vacuumed these over a day. The descriptions' table is as large as it is only here.
SETTLE = ("vacuum analyze article_features", "vacuum full arrival, arrival_description")

Made = tuple[str, Arrival, Floats]
"""The id of one of the suite's articles, or an empty one; the article; and its vector."""


def read(path: Path) -> tuple[str, list[str], list[Arrival], Floats]:
    """The file's main language, and its articles in that."""
    articles = [one for one in read_files([path], Settings()) if isinstance(one, Article)]
    [(language, _)] = Counter(one.language for one in articles).most_common(1)
    own = [one for one in articles if one.language == language]
    vectors = meanings_of(
        [(one.title, one.text) for one in own], language, load_encoder(LANGUAGES[language].encoder).encode
    )
    return language, [one.id for one in own], [arrival_of(one, 0, 0) for one in own], vectors


def store(database: Database, language: str, articles: Iterable[Made], first_key: int = 1) -> None:
    version, numbered = features_version(language), enumerate(articles, first_key)
    while part := list(islice(numbered, 1000)):
        rows = []
        for key, (id, one, vector) in part:
            description = describe(one.title, news_opening(one.title, one.text, language), language, vector).to_bytes()
            basis = basis_of(version, one.title[:READ_BYTES], one.text[:READ_BYTES])
            rows.append((key, id, one.title, one.text, one.outlet, one.published, basis, description))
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


def lead(url: str, total: int) -> None:
    tune_process()
    handling, recalling = timed(Grouper, "handle_all"), timed(StoryStore, "_recall")
    with Database(url) as database, closing(Clusterer(database)) as clusterer:
        done = clusterer.step()  # This also loads the models.
        with database.transaction() as cursor:
            cursor.execute("select distinct pid from pg_locks where locktype = 'advisory'")
            session = psutil.Process(cursor.fetchall()[0][0])

        def clocks() -> Sequence[float]:
            own, server = time.process_time(), sum(session.cpu_times()[:2])
            return done, handling[0] - recalling[0], own, own + server, time.perf_counter()

        print(
            f"{'':>10}{'CPU ms an article':>33}\n{'articles':>10}{'deciding':>10}{'leader':>8}{'with Postgres':>15}",
            end="",
        )
        print(f"{'wall ms':>9}{'MiB':>7}\n{done:>10,}{megabytes():>49.0f}")
        marks = [clocks()]
        for tenth in range(1, 11):
            while done < total * tenth // 10:
                done += clusterer.step()
            marks.append(clocks())
            deciding, own, both, wall = each_article(*marks[-2:])
            print(f"{done:>10,}{deciding:>10.2f}{own:>8.2f}{both:>15.2f}{wall:>9.2f}{megabytes():>7.0f}", flush=True)
    rates = (f"{1000 / cost:,.0f}" for cost in each_article(marks[0], marks[-1]))
    print("Articles a second: {} deciding, {} in the leader, {} with Postgres, {} by the clock".format(*rates))
    tenths = [each_article(*ends) for ends in pairwise(marks)]
    print(f"The last tenth against the second, with Postgres: {tenths[-1][2] / tenths[1][2]:.2f}")


def each_article(before: Sequence[float], after: Sequence[float]) -> list[float]:
    articles, *seconds = (late - early for early, late in zip(before, after, strict=True))
    return [1000 * one / max(articles, 1) for one in seconds]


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


def in_a_process(*call: object) -> None:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        pool.submit(*call).result()


def settle(database: Database) -> None:
    with database.transaction() as cursor:
        cursor.connection.autocommit = True
        for statement in ("set statement_timeout = 0", *SETTLE):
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
    (language, _, originals, vectors), (_, *own) = read(stream), read(suite)
    hidden = list(zip(*own, strict=True))
    middle = hidden[len(hidden) // 2]
    made = (("", *one) for one in MadeDay(originals, vectors, middle[1].published // DAY * DAY).articles(count))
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
        store(database, language, articles)
        in_a_process(lead, database.url, total)
        with database.transaction() as cursor:
            cursor.execute(STORIES)
            options.stories.write_text("".join(f"{json.dumps(story)}\n" for (story,) in cursor.fetchall()))
        settle(database)
        report_size(database, total)
        store(database, language, [middle], total + 1)
        in_a_process(take_over, database.url, language)


if __name__ == "__main__":
    tune_process()
    main()
