"""`gistline trending`, `search`, `story` and `saga`."""

from datetime import datetime
from typing import Annotated

import typer

from gistline.cli.console import err
from gistline.cli.display import print_json, print_saga, print_story, print_trending
from gistline.domain.errors import GistlineError
from gistline.domain.filters import NO_FILTERS, Filters
from gistline.domain.language_codes import is_language
from gistline.domain.moments import parse_moment
from gistline.domain.story import Story
from gistline.domain.subject import SECTIONS
from gistline.runtime.settings import Settings
from gistline.runtime.system import open_database
from gistline.store import reading, reading_sagas

app = typer.Typer()

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
_Id = Annotated[str, typer.Argument(help="From `gistline trending`.")]
_Limit = Annotated[int, typer.Option(min=1, max=10**9, metavar="N", help="How many stories.")]
_Language = Annotated[str | None, typer.Option(metavar="CODE", help="Only stories in this language, such as de.")]
_Section = Annotated[str | None, typer.Option(metavar="NAME", help=f"Only this section: {', '.join(SECTIONS)}.")]
_Tag = Annotated[str | None, typer.Option(metavar="NAME", help="Only stories whose articles came with this category.")]
_Entity = Annotated[
    str | None, typer.Option(metavar="NAME", help="Only stories of this person, organisation or place.")
]
_Source = Annotated[str | None, typer.Option(metavar="NAME", help="Only stories with an article from this source.")]
_At = Annotated[
    str | None, typer.Option(metavar="TIME", help="Show only what had been published by this ISO 8601 time.")
]
_Since = Annotated[str | None, typer.Option(metavar="TIME", help="Only stories reported at or after this time.")]
_Until = Annotated[str | None, typer.Option(metavar="TIME", help="Only stories that began before this time.")]


@app.command()
def trending(
    json: Json = False,
    limit: _Limit = 20,
    folded: Annotated[
        bool | None,
        typer.Option(
            "--folded/--unfolded", help="One row for each saga. The table is folded by default, and --json is not."
        ),
    ] = None,
    at: _At = None,
    language: _Language = None,
    section: _Section = None,
    tag: _Tag = None,
    entity: _Entity = None,
    source: _Source = None,
    since: _Since = None,
    until: _Until = None,
) -> None:
    """Show the top stories.

    Example: gistline trending --limit 10 --language zh --at 2026-03-01T12:00
    """
    settings = Settings.from_environment()
    filters = _filters(settings, language, section, tag, entity, source, since, until)
    moment, folded = _moment(at, settings), not json if folded is None else folded
    with open_database(settings) as database:
        quiet = None if json or moment else reading.quiet_since(database, language)
        stories = reading.stories(database, reading.listing(filters, limit=limit, folded=folded, at=moment or quiet))
    if moment or filters != NO_FILTERS:
        if_none = "No story matches. Try a later --at, or fewer filters."
    else:
        if_none = "No stories yet. Add articles with `gistline run FILE`."
    _print_list(stories, json=json, folded=folded, quiet=quiet, if_none=if_none)


@app.command()
def search(
    words: Annotated[list[str], typer.Argument(help="What to look for. The last word may be unfinished.")],
    json: Json = False,
    limit: _Limit = 20,
    folded: Annotated[bool, typer.Option("--folded", help="One row for each saga.")] = False,
    exact: Annotated[bool, typer.Option("--exact", help="Only the stories that hold every word, whole.")] = False,
    at: _At = None,
    language: _Language = None,
    section: _Section = None,
    tag: _Tag = None,
    entity: _Entity = None,
    source: _Source = None,
    since: _Since = None,
    until: _Until = None,
) -> None:
    """Find stories by their headlines, leads, events and entities. If none holds every word, show the nearest.

    Example: gistline search ferry strike --since 2026-03-01
    """
    settings, query = Settings.from_environment(), _storable(" ".join(words)) or ""
    filters = _filters(settings, language, section, tag, entity, source, since, until)
    moment = _moment(at, settings)
    with open_database(settings) as database:
        quiet = None if json or moment else reading.quiet_since(database, language)
        selection = reading.listing(filters, limit=limit, folded=folded, query=query, exact=exact, at=moment or quiet)
        stories = reading.stories(database, selection)
        if stories and not reading.holds_whole(database, query, filters, moment):
            err.print("No story holds exactly these words. These are the nearest.", style="dim")
    _print_list(stories, json=json, folded=folded, quiet=quiet, if_none="No story matches.")


@app.command()
def story(id: _Id, json: Json = False, at: _At = None) -> None:
    """Show one story as a timeline. The id of a merged story gives the story that it became.

    Example: gistline story 42
    """
    settings = Settings.from_environment()
    with open_database(settings) as database:
        found = reading.story(database, id, _moment(at, settings))
    if found is None:
        raise _missing("story", id, at)
    if json:
        print_json([found])
    else:
        print_story(found)


@app.command()
def saga(id: _Id, json: Json = False, at: _At = None) -> None:
    """Show one running affair with its turning points. The id of a merged saga gives the saga that it became.

    Example: gistline saga 42
    """
    settings = Settings.from_environment()
    with open_database(settings) as database:
        found = reading_sagas.saga(database, id, _moment(at, settings))
    if found is None:
        raise _missing("saga", id, at)
    if json:
        print_json([found])
    else:
        print_saga(found)


def _print_list(stories: list[Story], *, json: bool, folded: bool, quiet: datetime | None, if_none: str) -> None:
    if json:
        print_json(stories)
    elif not stories:
        err.print(if_none)
    else:
        print_trending(stories, folded=folded)
        if quiet:
            err.print(f"\nNo news since {quiet:%Y-%m-%d %H:%M} UTC, so the scores are as of then.", style="dim")


def _missing(noun: str, id: str, at: str | None) -> GistlineError:
    cause = f"No {noun} of the id {id!r} had begun by then" if at else f"No {noun} has the id {id!r}"
    return GistlineError(f"{cause}. `gistline trending` lists the ids.")


def _filters(
    settings: Settings,
    language: str | None,
    section: str | None,
    tag: str | None,
    entity: str | None,
    source: str | None,
    since: str | None,
    until: str | None,
) -> Filters:
    if language is not None and not is_language(language):
        raise typer.BadParameter("Give an ISO 639 code, such as de.", param_hint="--language")
    if section is not None and section not in SECTIONS:
        raise typer.BadParameter(f"Give one of {', '.join(SECTIONS)}.", param_hint="--section")
    return Filters(
        language=language,
        section=section,
        tag=_storable(tag),
        entity=_storable(entity),
        source=_storable(source),
        since=_moment(since, settings),
        until=_moment(until, settings),
    )


def _moment(text: str | None, settings: Settings) -> datetime | None:
    return None if text is None else parse_moment(text, settings.timezone)


def _storable(text: str | None) -> str | None:
    """An argument may hold bytes that are not UTF-8."""
    return text.encode(errors="replace").decode() if text else None
