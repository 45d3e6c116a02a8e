"""Turns what a person gives to `feeds add` into feeds: an address, OPML, or a list of addresses."""

import asyncio
import html
import re
from dataclasses import dataclass, replace

from gistline.ingest.feeds import network
from gistline.ingest.feeds.addresses import Address, FeedError, masked, parse_address
from gistline.ingest.feeds.contents import FeedList, NotAFeed, feed_title, parse_feed, text_of
from gistline.ingest.feeds.fetching import MOST_BYTES, fetch
from gistline.store.feeds import NewFeed

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_OUTLINE = re.compile(r"""<outline\s((?:"[^"]{0,4000}+"|'[^']{0,4000}+'|[^<>"']){1,1000}+)>""", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""\b(\w{1,20})\s*=\s*(?:"([^"]*)"|'([^']*)')""")


@dataclass(frozen=True, slots=True)
class Subscription:
    address: Address
    feed: NewFeed
    named: bool = False
    """The person gave this very address, and not a list that holds it."""
    warning: str = ""


@dataclass(frozen=True, slots=True)
class Refusal:
    place: str
    cause: str


def from_address(text: str, place: str) -> list[Subscription | Refusal]:
    """Fetches it once, to see what it is. One that does not answer is still taken, since it may be down for a while."""
    try:
        address = parse_address(text)
    except FeedError as error:
        return [Refusal(place, str(error))]
    return asyncio.run(_examine(address))


async def _examine(address: Address) -> list[Subscription | Refusal]:
    feed, name = NewFeed(host=address.host, private=False), masked(address.url)
    try:
        found = await network.resolve(address.url.raw_host.decode())
        feed = replace(feed, private=not any(map(network.is_public, found)))
        if feed.private and not any(map(network.is_private, found)):
            return [Refusal(name, "no feed is fetched from a link-local or other special address")]
        download = await fetch(address, private=feed.private)
        assert download  # no condition was sent
        try:
            return [Subscription(address, replace(feed, title=parse_feed(download, name).title), named=True)]
        except FeedList:
            return from_list(text_of(download, name).read(MOST_BYTES), name, own=download.private)
    except NotAFeed as error:
        return [Refusal(name, str(error))]
    except FeedError as error:
        return [Subscription(address, replace(feed, wait=error.retry_after), named=True, warning=str(error))]


def from_list(text: str, name: str, *, own: bool = True) -> list[Subscription | Refusal]:
    """OPML, or an address on each line. Nothing is fetched.

    A list may be a stranger's, so only an address that is plainly private counts as such, and only in one's `own`.
    """
    if "<" in text:
        entries = _outlines(text)
    else:
        entries = [(line, "") for line in map(str.strip, text.splitlines()) if line and not line.startswith("#")]
    found: list[Subscription | Refusal] = []
    for number, (given, title) in enumerate(entries, 1):
        try:
            address = parse_address(given)
        except FeedError as error:
            found.append(Refusal(f"{name} entry {number}", str(error)))
        else:
            private = own and network.is_plainly_private(address.url.host)
            found.append(Subscription(address, NewFeed(host=address.host, private=private, title=feed_title(title))))
    return found or [Refusal(name, "it lists no feed; give OPML, or an address on each line")]


def _outlines(opml: str) -> list[tuple[str, str]]:
    """Each feed's address and title. Exported OPML is often not well-formed, so no XML parser reads it."""
    outlines = (
        {name.lower(): double or single for name, double, single in _ATTRIBUTE.findall(attributes)}
        for attributes in _OUTLINE.findall(_COMMENT.sub("", opml))
    )
    return [(_unescaped(one["xmlurl"]), one.get("title") or one.get("text", "")) for one in outlines if "xmlurl" in one]


def _unescaped(text: str) -> str:
    """Only whole entities: `&region=` is a parameter, and not `&reg`."""
    return re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), text)
