"""Times each kind of edit on an archive of invented stories: `python -m benchmarks.editing HOME [SIZE]`.

Gives the CPU time of Postgres, which does all of the work. It leaves the archive edited. Linux only.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.reading import administer, archive
from gistline.domain.edits import EditRequest
from gistline.runtime.settings import Settings
from gistline.runtime.system import open_database
from gistline.store import edits
from gistline.store.database import Database

FEATURES = """
insert into article_features
select key, language, 0, key, outlet, 0, date_part('epoch', published_at), key, false, '', '' from article
on conflict do nothing
"""
LARGEST = "select id::text from story where language = 'en' order by article_count desc, id limit 3"


@contextmanager
def timed(database: Database, label: str) -> Iterator[None]:
    with database.transaction() as cursor:
        clock = Path(f"/proc/{cursor.connection.get_backend_pid()}/schedstat")
    before = int(clock.read_text().split()[0])
    yield
    time.sleep(0.01)  # A process's count is brought up to date when it stops running.
    print(f"{label}: {(int(clock.read_text().split()[0]) - before) / 1e6:,.0f} ms", flush=True)


def main(home: Path, size: int) -> None:
    with open_database(Settings(home=home)) as server, archive(server.url, size) as database:
        with database.transaction() as cursor:
            cursor.execute(FEATURES)
            cursor.execute("select setval(pg_get_serial_sequence('arrival', 'position'), max(id)) from story")
            cursor.execute(LARGEST)
            first, second, third = (id for (id,) in cursor.fetchall())
        administer(database.url, "analyze")
        for request in (
            EditRequest(kind="summary", editor="E", story=first, text="A summary"),
            EditRequest(kind="hide", editor="E", story=first),
            EditRequest(kind="merge", editor="E", story=second, into=third),
            EditRequest(kind="move", editor="E", article=f"article-{first}001"),
            EditRequest(kind="weigh", editor="E", source="site1.example", weight=0.5),
            EditRequest(kind="block", editor="E", source="site1.example"),
        ):
            with timed(database, request.kind):
                made = edits.make(database, request)
            with timed(database, f"undo “{made}”"):
                edits.undo(database, str(made.id), "E")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 10_000)
