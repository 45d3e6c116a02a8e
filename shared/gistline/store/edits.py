"""An editor's changes. The migrations' functions do the work, so the editor's role needs no right to any table."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

from psycopg2 import errors

from gistline.domain.edits import Edit, EditRequest, NoSuchTarget, Queue, tidy
from gistline.domain.errors import GistlineError
from gistline.languages.length import fits
from gistline.store import reading
from gistline.store.database import Cursor, Database, queries

TOP_STORIES = 100
LOW_CONFIDENCE = 0.8
_SQL = queries("edits")


def make(database: Database, request: EditRequest) -> Edit:
    request = request.checked()
    if request.kind == "summary" and not fits(request.text or ""):
        raise GistlineError("A summary is at most 8 words, or under 14 Chinese characters. A headline may be longer.")
    ids = {name: _number(name, given) for name in ("story", "saga", "into") if (given := getattr(request, name))}
    with _editing(database) as cursor:
        cursor.execute(_SQL["make"], asdict(request) | dict.fromkeys(("story", "saga", "into")) | ids)
        return _logged(cursor, cursor.fetchall()[0][0])


def undo(database: Database, id: str, editor: str) -> Edit:
    if not (editor := tidy("editor", editor)):
        raise GistlineError("Undoing an edit needs `editor`.")
    with _editing(database) as cursor:
        cursor.execute(_SQL["undo"], {"id": (number := _number("edit", id)), "editor": editor})
        return _logged(cursor, number)


def log(database: Database, *, limit: int, offset: int = 0, story: str | None = None) -> list[Edit]:
    """The latest first."""
    with database.transaction() as cursor:
        cursor.execute(_SQL["log"], {"limit": limit, "offset": offset, "story": story})
        return [Edit(**row._asdict()) for row in cursor.fetchall()]


def queue(database: Database) -> Queue:
    """First the edited stories that have moved on, then the top ones whose summary is doubted or unchecked."""
    with database.transaction() as cursor:
        cursor.execute(_SQL["overtaken"], {"top": TOP_STORIES})
        overtaken: dict[int, str] = dict(cursor.fetchall())
        cursor.execute(_SQL["doubtful"], {"top": TOP_STORIES, "bar": LOW_CONFIDENCE})
        ids = [*overtaken, *(id for (id,) in cursor.fetchall() if id not in overtaken)]
    return Queue(reading.stories(database, reading.by_ids(ids)), {str(id): text for id, text in overtaken.items()})


def hidden_stories(cursor: Cursor) -> set[int]:
    cursor.execute(_SQL["hidden"])
    return {id for (id,) in cursor.fetchall()}


def pins(cursor: Cursor) -> tuple[set[int], set[int]]:
    """The articles that an editor has placed in their stories, and the stories placed in their sagas."""
    cursor.execute(_SQL["pins"])
    articles, stories = cursor.fetchall()[0]
    return set(articles), set(stories)


@contextmanager
def _editing(database: Database) -> Iterator[Cursor]:
    """Never tried twice, since an edit whose answer was lost may have been made."""
    try:
        with database.transaction() as cursor:
            yield cursor
    except errors.NoDataFound as error:
        raise NoSuchTarget(error.diag.message_primary) from None
    except errors.RaiseException as error:
        raise GistlineError(error.diag.message_primary) from None


def _logged(cursor: Cursor, id: int) -> Edit:
    cursor.execute(_SQL["one"], {"id": id})
    return Edit(**cursor.fetchall()[0]._asdict())


def _number(field: str, id: str) -> int:
    if (number := reading.as_number(id.strip())) is None:
        raise GistlineError(f"`{field}` is not an id, which is a whole number.")
    return number
