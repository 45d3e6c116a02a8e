"""Times the clusterer on an empty archive, then on one ten times the size: `python benchmarks/clusterer.py FILE`.

The archive is nine more copies of the file's stories, each a year earlier than the last. Rates are articles a CPU
second, for the clusterer's process alone and together with its Postgres session. Linux only.
"""

import os
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from gistline.clusterer.service import Clusterer
from gistline.domain.article import Article
from gistline.ingest.files import read_files
from gistline.ingest.intake import store_all
from gistline.runtime.settings import Settings
from gistline.runtime.system import open_database
from gistline.store.database import Database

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
       counted - pages * 172800, family + shift, sampled, features
from article_features, copy;
insert into story_sketch select story_id + shift, language, page - pages, size, sketch from story_sketch, copy;
analyze
"""


def session_seconds(database: Database) -> float:
    with database.transaction() as cursor:
        cursor.execute("select distinct pid from pg_locks where locktype = 'advisory'")
        fields = Path(f"/proc/{cursor.fetchall()[0][0]}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def rates(database: Database, articles: list[Article]) -> tuple[float, float]:
    for _ in store_all(database, articles):
        pass
    clusterer = Clusterer(database)
    clusterer.step()  # Loads the models.
    start, server = time.process_time(), session_seconds(database)
    handled = sum(iter(clusterer.step, 0))
    own, server = time.process_time() - start, session_seconds(database) - server
    clusterer.close()
    return handled / own, handled / (own + server)


def main(path: Path) -> None:
    with tempfile.TemporaryDirectory() as home, open_database(settings := Settings(home=Path(home))) as database:
        articles = [item for item in read_files([path], settings) if isinstance(item, Article)]
        empty = rates(database, articles)
        with database.transaction() as cursor:
            cursor.execute(COPY)
        shift = articles[0].published_at.replace(year=articles[0].published_at.year + 4) - articles[0].published_at
        full = rates(
            database,
            [replace(one, identity=f"{one.identity} again", published_at=one.published_at + shift) for one in articles],
        )
    print(f"{'archive':<12}{'clusterer':>10}{'with Postgres':>15}")
    print(f"{'empty':<12}{empty[0]:>10.0f}{empty[1]:>15.0f}")
    print(f"{'ten times':<12}{full[0]:>10.0f}{full[1]:>15.0f}")
    print(f"{'ratio':<12}{full[0] / empty[0]:>10.2f}{full[1] / empty[1]:>15.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
