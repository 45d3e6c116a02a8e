"""Times the clusterer on an empty archive and on one ten times the size: `python benchmarks/clusterer.py FILE`.

The archive is ten copies of the file's stories, each a year earlier than the last. Rates are articles a CPU
second, for the clusterer's process alone and together with its Postgres session. They leave out the encoder for a file
of a few thousand articles, since it remembers them. Linux only.
"""

import os
import sys
import tempfile
import time
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from gistline.clusterer.service import Clusterer
from gistline.domain.article import Article
from gistline.ingest.file_reader import read_files
from gistline.ingest.intake import store_all
from gistline.runtime.process import tune_process
from gistline.runtime.settings import Settings
from gistline.runtime.system import open_database
from gistline.store.database import Database

YEAR = timedelta(days=366)
COPY = """
create temporary view copy as select n * 10000000 as shift, n * 183 as pages from generate_series(1, 9) as n;
insert into article (key, identity, id, title, text, language, published_at, dated, outlet) overriding system value
select key + shift, identity || shift, id, title, '', language, published_at - pages * interval '2 days', dated, outlet
from article, copy;
insert into story (id, language, first_seen, last_seen, article_count, source_count, heat)
select id + shift, language, first_seen - pages * interval '2 days', last_seen - pages * interval '2 days',
       article_count, source_count, heat - pages * 4
from story, copy;
insert into membership
select article_key + shift, story_id + shift, null, counted_at - pages * interval '2 days', weight
from membership, copy;
insert into article_features
select article_key + shift, language, page - pages, position + shift, outlet, published - pages * 172800,
       counted - pages * 172800, family + shift, sampled, features, version
from article_features, copy;
insert into story_sketch
select story_id + shift, language, page - pages, size, sketch, version, cluster_id + 4 * shift, outlet,
       published - pages * 172800, kept_until - pages * 172800
from story_sketch, copy;
analyze
"""


def session_seconds(database: Database) -> float:
    with database.transaction() as cursor:
        cursor.execute("select distinct pid from pg_locks where locktype = 'advisory'")
        fields = Path(f"/proc/{cursor.fetchall()[0][0]}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def rates(databases: list[Database], articles: list[Article]) -> list[tuple[float, float]]:
    """The databases take turns batch by batch, so that other work on the machine slows them alike."""
    for database in databases:
        list(store_all(database, articles))
    clusterers = [Clusterer(database) for database in databases]
    handled, own = [0] * len(databases), [0.0] * len(databases)
    turns = list(enumerate(clusterers))
    while True:
        before = sum(handled)
        turns.reverse()
        for number, clusterer in turns:
            start = time.process_time()
            handled[number] += clusterer.step()
            own[number] += time.process_time() - start
        if sum(handled) == before:
            break
    servers = list(map(session_seconds, databases))
    for clusterer in clusterers:
        clusterer.close()
    return [(n / alone, n / (alone + server)) for n, alone, server in zip(handled, own, servers, strict=True)]


def main(path: Path) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        open_database(settings := Settings(home=Path(folder, "empty"))) as fresh,
        open_database(Settings(home=Path(folder, "full"))) as archive,
    ):
        articles = [item for item in read_files([path], settings) if isinstance(item, Article)]
        rates([archive], articles)  # This also loads the models.
        with archive.transaction() as cursor:
            cursor.execute(COPY)
        later = [replace(one, identity=f"{one.identity}+", published_at=one.published_at + YEAR) for one in articles]
        empty, full = rates([fresh, archive], later)
    print(f"{'archive':<12}{'clusterer':>10}{'with Postgres':>15}")
    print(f"{'empty':<12}{empty[0]:>10.0f}{empty[1]:>15.0f}")
    print(f"{'ten times':<12}{full[0]:>10.0f}{full[1]:>15.0f}")
    print(f"{'ratio':<12}{full[0] / empty[0]:>10.2f}{full[1] / empty[1]:>15.2f}")


if __name__ == "__main__":
    tune_process()
    main(Path(sys.argv[1]))
