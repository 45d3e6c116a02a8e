"""Times reading as the archive grows: `python benchmarks/reading.py HOME [SIZE...]`.

Fills an embedded database in the folder HOME with invented stories (about 3 GB a million), and at each size gives the
95th percentile of each read, in milliseconds, as the reader role. Beside elapsed time it gives the CPU time of client,
web server and Postgres together, which other work on the machine disturbs less. Linux only.
"""

import argparse
import http.client
import random
import socket
import statistics
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from urllib.parse import quote

import psycopg2

from gistline.runtime.settings import Settings
from gistline.runtime.system import open_database
from gistline.store.database import Database
from gistline.store.migrate import migrate
from gistline.store.reader_role import reader_url
from gistline.web.server import serve

FILL = Path(__file__).with_suffix(".sql").read_text(encoding="utf-8")
BATCH = 20_000
HOUR = timedelta(hours=1)
INDEXES = "select indexname, indexdef from pg_indexes where schemaname = 'gistline' and indexdef !~ 'UNIQUE'"
SAGAS = """
insert into saga (id, language) select distinct saga_id, language from story where saga_id is not null;
select recount_sagas(array(select id from saga));
truncate change_note
"""
INDEX_AGAIN = """
create temporary table filled on commit drop as select * from search_entry where story_id <= 200;
select index_story(result) from result where story_id <= 200;
select count(*) from filled join search_entry made using (story_id) where filled.terms <> made.terms
"""
WHOLE = "select * from gistline_api.stories s join gistline_api.story_contents c on c.story_id = s.id"


def administer(url: str, statement: str) -> None:
    with closing(psycopg2.connect(url)) as connection:
        connection.autocommit = True
        connection.cursor().execute(statement)


def archive(server_url: str, size: int) -> Database:
    """A database of that many stories, which later runs use again."""
    with suppress(psycopg2.errors.DuplicateDatabase):
        administer(server_url, f"create database stories_{size}")
    database = Database(server_url.replace("/postgres?", f"/stories_{size}?"))
    migrate(database)
    with database.transaction() as cursor:
        cursor.execute("select from story limit 1")
        if not cursor.rowcount:
            # Building these indexes afterwards shortens the wait.
            cursor.execute(INDEXES)
            indexes = dict(cursor.fetchall())
            cursor.execute(f"drop index {', '.join(indexes)}; set local maintenance_work_mem = '512MB'")
            cursor.execute("set local statement_timeout = 0; set local work_mem = '64MB'")
            for first in range(1, size + 1, BATCH):
                cursor.execute(FILL, {"first": first, "last": min(first + BATCH - 1, size)})
            cursor.execute(";".join([*indexes.values(), SAGAS, INDEX_AGAIN]))
            assert cursor.fetchall()[0][0] == 0, "reading.sql no longer writes the terms that index_story does"
    administer(database.url, "vacuum analyze")
    return database


def searches(database: Database, size: int, count: int) -> list[str]:
    """In equal parts: a story's keyword, two of its keywords, keywords of two stories, and a word that none has."""
    with database.transaction() as cursor:
        ids = random.sample(range(1, size + 1), count)
        cursor.execute("select keywords from result where story_id = any(%s) order by mod(story_id, 2)", [ids])
        keywords = [words for (words,) in cursor.fetchall()]
    return [
        (own[0], f"{own[0]} {own[1]}", f"{own[0]} {keywords[place - 1][0]}", f"{own[0]} zzyzx")[place % 4]
        for place, own in enumerate(keywords)
    ]


@contextmanager
def web_client(database_url: str) -> Iterator[http.client.HTTPConnection]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    stop = threading.Event()
    server = threading.Thread(target=serve, args=(Settings(web_port=port), database_url, stop))
    server.start()
    try:
        time.sleep(1)
        yield http.client.HTTPConnection("127.0.0.1", port)
    finally:
        stop.set()
        server.join()


def change(database: Database, count: int) -> None:
    with database.transaction() as cursor:
        cursor.execute(
            "update story set version = version + 1 where id in "
            "(select id from (select id from story order by heat desc limit 50) top order by random() limit %s)",
            [count],
        )


def measure(
    database: Database, read: Callable[[int], object], count: int, before: Callable[[], None] | None = None
) -> tuple[float, float]:
    for place in range(10):
        read(place)
    with database.transaction() as cursor:
        cursor.execute("select pid from pg_stat_activity where usename ~ '^gistline_reader'")
        clocks = [Path(f"/proc/{pid}/schedstat") for (pid,) in cursor.fetchall()]

    def postgres_time() -> float:
        time.sleep(0.002)  # A process's count is brought up to date when it stops running.
        return sum(int(clock.read_text().split()[0]) for clock in clocks) / 1e9

    elapsed, cpu = [], []
    for place in range(10, count):
        if before:
            before()
        used = postgres_time() + time.process_time()
        start = time.perf_counter()
        read(place)
        elapsed.append(time.perf_counter() - start)
        cpu.append(time.process_time() + postgres_time() - used)
    return statistics.quantiles(elapsed, n=20)[-1] * 1000, statistics.quantiles(cpu, n=20)[-1] * 1000


def run(database: Database, size: int, count: int) -> dict[str, tuple[float, float]]:
    random.seed(size)
    ids, queries = random.sample(range(1, size + 1), count), searches(database, size, count)
    random.shuffle(queries)
    url = reader_url(database)
    with Database(url) as reader, web_client(url) as web:

        def sql(statement: str, *parameters: object) -> None:
            with reader.transaction() as cursor:
                cursor.execute(statement, parameters)
                cursor.fetchall()

        def find(arguments: str, *parameters: object) -> None:
            sql(f"select * from gistline_api.find_stories({arguments})", *parameters)

        def then(place: int) -> datetime:
            return datetime.now(UTC) - ids[place] * 24 * HOUR / 5000

        def get(path: str) -> None:
            web.request("GET", path)
            response = web.getresponse()
            body = response.read()
            assert response.status == 200, body

        reads: dict[str, Callable[[int], object]] = {
            "SQL: top 50": lambda _: sql("select * from gistline_api.trending limit 50"),
            "SQL: top 50, folded": lambda _: sql("select * from gistline_api.trending_folded limit 50"),
            "SQL: a section, folded": lambda _: find("in_section => 'science', folded => true"),
            "SQL: a tag": lambda n: find("with_tag => %s", queries[n].split()[0]),
            "SQL: an entity": lambda n: find("with_entity => %s", queries[n].split()[0]),
            "SQL: a source": lambda n: find("from_source => %s", f"site{n % 97}.example"),
            "SQL: an hour in the past": lambda n: find("since => %s, until => %s", then(n) - HOUR, then(n)),
            "SQL: an entity's changes": lambda n: sql(
                "select * from gistline_api.find_changes(with_entity => %s)", queries[n].split()[0]
            ),
            "SQL: one story, whole": lambda n: sql(f"{WHOLE} where id = %s", ids[n]),
            "SQL: the top story, whole": lambda _: sql(f"{WHOLE} order by heat desc limit 1"),
            "SQL: search": lambda n: sql("select * from gistline_api.search(%s)", queries[n]),
            "SQL: suggest": lambda n: sql("select * from gistline_api.suggest(%s)", queries[n][: 2 + n % 4]),
            "SQL: related searches": lambda n: sql("select * from gistline_api.related_searches(%s)", queries[n]),
            "SQL: by interests": lambda n: sql("select * from gistline_api.trending_for(%s)", queries[n - 3 : n]),
            "SQL: top 50 at an earlier time": lambda n: sql("select * from gistline_api.trending_at(%s, 50)", then(n)),
            "HTTP: top 50, whole": lambda _: get("/api/trending?limit=50"),
            "HTTP: top 50, whole, folded": lambda _: get("/api/trending?limit=50&folded=true"),
            "HTTP: one story": lambda n: get(f"/api/stories/{ids[n]}"),
            "HTTP: search": lambda n: get(f"/api/search?q={quote(queries[n])}"),
            "HTTP: the front page": lambda _: get("/"),
        }
        times = {name: measure(database, read, count) for name, read in reads.items()}
        # The web server keeps the articles and chain of each story until it changes.
        for changed in (2, 50):
            times[f"HTTP: top 50, {changed} just changed"] = measure(
                database, reads["HTTP: top 50, whole"], count // 3, before=partial(change, database, changed)
            )
        return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("sizes", type=int, nargs="*", default=[100_000, 1_000_000])
    parser.add_argument("--reads", type=int, default=210, help="of each kind, the first 10 to warm up")
    arguments = parser.parse_args()
    results = []
    with open_database(Settings(home=arguments.home)) as server:
        for size, database in [(size, archive(server.url, size)) for size in arguments.sizes]:
            with database:
                results.append(run(database, size, arguments.reads))
    print("| Read |", *(f"{size:,}: elapsed | CPU |" for size in arguments.sizes), "CPU, last over first |")
    print("|---|" + "---|---|" * len(results) + "---|")
    for name in results[0]:
        cells = (f"{result[name][0]:.1f} | {result[name][1]:.1f} |" for result in results)
        print(f"| {name} |", *cells, f"{results[-1][name][1] / results[0][name][1]:.2f} |")


if __name__ == "__main__":
    main()
