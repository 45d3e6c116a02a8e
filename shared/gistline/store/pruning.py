"""Deletes old stories, and all that hangs on them."""

from dataclasses import dataclass
from datetime import datetime

from gistline.store.database import Database, queries

_SQL = queries("pruning")
_CHUNK = 2000


@dataclass(slots=True)
class Pruned:
    stories: int = 0
    articles: int = 0
    rejects: int = 0


def prune(database: Database, before: datetime) -> Pruned:
    """In short transactions, so that it may run beside the services, and be interrupted."""
    pruned, given = Pruned(), {"before": before, "limit": _CHUNK}
    while True:
        with database.transaction() as cursor:
            cursor.execute(_SQL["hold_off_clusterers"])
            cursor.execute(_SQL["stories"], given)
            stories, members = cursor.fetchall()[0]
            pruned.stories += stories
            pruned.articles += members
            if stories:
                continue
            cursor.execute(_SQL["strays"], given)  # reads every article, so it comes last
            pruned.articles += cursor.rowcount
            if not cursor.rowcount:
                cursor.execute(_SQL["rejects"], given)
                pruned.rejects = cursor.rowcount
                return pruned
