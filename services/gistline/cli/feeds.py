"""`gistline feeds add`, `list` and `remove`."""

import re
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich import box
from rich.table import Column, Table

from gistline.cli.console import complain, out
from gistline.cli.display import print_json
from gistline.cli.read import Json
from gistline.domain.errors import GistlineError
from gistline.runtime.settings import Settings
from gistline.runtime.system import open_database
from gistline.store import feeds, monitoring
from gistline.store.database import Cursor
from gistline.store.feeds import FeedStatus

if TYPE_CHECKING:
    from gistline.ingest.feeds.subscriptions import Refusal, Subscription

app = typer.Typer(help="Choose the RSS, Atom and JSON feeds that `up` polls.")

_LONGEST_LIST = 10_000_000
_MAY_HOLD_A_SECRET = re.compile("[@?]")


@app.command()
def add(
    sources: Annotated[
        list[str],
        typer.Argument(metavar="URL_OR_OPML", help="A feed's address; a file of OPML or of addresses; or - for one."),
    ],
) -> None:
    """Add feeds. An address is fetched once, to see that it is a feed. Exits with 1 if any is refused.

    Example: gistline feeds add samples/feeds.opml https://harbourpost.example/rss
    """
    from gistline.ingest.feeds.subscriptions import Refusal

    settings = Settings.from_environment()
    found = [one for number, source in enumerate(sources, 1) for one in _read(source, f"argument {number}")]
    taken = [one for one in found if not isinstance(one, Refusal)]
    with open_database(settings) as database:
        for line in database.transact(lambda cursor: [_store(cursor, one, settings) for one in taken]):
            out.print(line, soft_wrap=True)
        if taken and "feeds" not in monitoring.connected(database):
            complain("Feeds are polled while `gistline up` runs.")
    for one in found:
        if isinstance(one, Refusal):
            complain(f"{one.place}: {one.cause}")
    raise typer.Exit(1 if len(taken) < len(found) else 0)


def _read(source: str, place: str) -> "list[Subscription | Refusal]":
    from gistline.ingest.feeds.subscriptions import from_address, from_list

    if "://" in source:
        return from_address(source, place)
    name = "stdin" if source == "-" else place if _MAY_HOLD_A_SECRET.search(source) else source
    try:
        with sys.stdin.buffer if source == "-" else Path(source).open("rb") as file:
            content = file.read(_LONGEST_LIST + 1)
    except OSError as error:
        raise GistlineError(f"Cannot read {name}: {error.strerror}. An address must begin with https://.") from None
    if len(content) > _LONGEST_LIST:
        raise GistlineError(f"{name} is past the limit of {_LONGEST_LIST:,} bytes.")
    encoding = "utf-16" if content.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    return from_list(content.decode(encoding, "replace"), name)


def _store(cursor: Cursor, subscription: "Subscription", settings: Settings) -> str:
    from gistline.ingest.feeds.encryption import encrypt

    address, feed = encrypt(subscription.address, settings), subscription.feed
    if not (is_new := feeds.add(cursor, address, feed)) and (subscription.named or address.encrypted_login):
        feeds.renew(cursor, address, feed, keep_network=not subscription.named)
    network = ", on a private network" if feed.private else ""
    warning = f". It cannot be read just now: {subscription.warning}" if subscription.warning else ""
    return f"{'Added' if is_new else 'Already polling'} {address.url}{network}{warning}"


@app.command("list")
def list_(json: Json = False) -> None:
    """Show each feed's health. Passwords and keys are left out.

    Example: gistline feeds list
    """
    with open_database(Settings.from_environment()) as database:
        found = database.transact(feeds.statuses)
    if json:
        print_json(found)
    elif found:
        _print_table(found)
    else:
        complain("There are no feeds. Add some with `gistline feeds add URL_OR_OPML`.")


def _print_table(found: list[FeedStatus]) -> None:
    now = datetime.now(UTC)
    columns = ("Id", Column("Feed", overflow="fold"), "Health", "Articles", "Last read", "Next")
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, collapse_padding=True)
    for feed in found:
        read = f"{_span((now - feed.succeeded_at).total_seconds())} ago" if feed.succeeded_at else "never"
        due = f"in {_span((feed.due_at - now).total_seconds())}" if feed.due_at > now else "now"
        name = "\n".join(filter(None, [feed.title, feed.url]))
        table.add_row(str(feed.id), name, feed.health, str(feed.articles), read, due)
    out.print(table)
    for feed in found:
        if feed.error:
            times = "once" if feed.failures == 1 else f"{feed.failures} times in a row"
            out.print(f"Feed {feed.id} failed {times}: {feed.error}", soft_wrap=True)


def _span(seconds: float) -> str:
    for unit, length in (("d", 86_400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.0f} {unit}"
    return f"{max(seconds, 0):.0f} s"


@app.command()
def remove(
    names: Annotated[list[str], typer.Argument(metavar="ID_OR_URL", help="From `gistline feeds list`.")],
) -> None:
    """Stop polling feeds. Their articles stay.

    Example: gistline feeds remove 3 https://harbourpost.example/rss
    """
    settings = Settings.from_environment()
    with open_database(settings) as database, database.transaction() as cursor:
        known, chosen = feeds.statuses(cursor), {}
        for number, name in enumerate(names, 1):
            found = _id_of_address(cursor, name, settings)
            match [feed for feed in known if feed.id == found or name in (str(feed.id), feed.url)]:
                case [feed]:
                    chosen[feed.id] = feed.url
                case _:
                    raise GistlineError(
                        f"Argument {number} names no single feed. Give an id from `gistline feeds list`."
                    )
        feeds.remove(cursor, list(chosen))
    for url in chosen.values():
        out.print(f"Removed {url}", soft_wrap=True)


def _id_of_address(cursor: Cursor, text: str, settings: Settings) -> int | None:
    from gistline.ingest.feeds.addresses import FeedError, parse_address
    from gistline.ingest.feeds.encryption import encrypt

    try:
        return feeds.find(cursor, encrypt(parse_address(text), settings))
    except FeedError:
        return None
