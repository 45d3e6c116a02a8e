"""What a download holds: a feed's items, a list of feeds, or a web page."""

import codecs
import io
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import httpx2
from selectolax.lexbor import LexborHTMLParser

from gistline.domain.article import Reject
from gistline.domain.errors import GistlineError
from gistline.ingest.cleaning import plain_text
from gistline.ingest.envelopes import DECODER, unpack
from gistline.ingest.feeds.addresses import FeedError, masked, parse_address
from gistline.ingest.feeds.fetching import MOST_BYTES, TOO_LARGE, Download
from gistline.ingest.fields import fields_named
from gistline.ingest.formats.feed import read_feed
from gistline.ingest.formats.text_stream import ByteStream, TextStream
from gistline.ingest.records import Record
from gistline.ingest.urls import full_url

_ROOT = re.compile(r"<(!doctype\s+html|html|head|body|opml|rss|(?:\w{1,20}:)?feed|rdf:RDF)[\s>]", re.IGNORECASE)
_TITLE = re.compile(r"<title(?:\s[^<>]{0,100})?>(.{0,1000}?)</title>", re.DOTALL)
_LINK = re.compile(r"<link\s[^<>]{1,2000}>", re.IGNORECASE)
_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/feed+json")
_MOST_LINKS = 500
_MOST_ANNOUNCED = 3
_LONGEST_TITLE = 100
_NO_FEED = "it is not an RSS, Atom or JSON feed"
_UNDECODED = "it is not in the encoding that the feed declares"


class NotAFeed(FeedError):
    """The address answers, but with something else."""


class FeedList(NotAFeed):
    """It answers with OPML."""


@dataclass(frozen=True, slots=True)
class ParsedFeed:
    title: str | None
    items: list[Record | Reject]


def parse_feed(download: Download, name: str) -> ParsedFeed:
    """`name` begins each item's place."""
    stream, address = text_of(download, name), masked(download.url)
    if stream.head.lstrip().startswith("{"):
        title, items = _json_feed(stream, address)
    else:
        _refuse_others(stream, download.url)
        title, items = found[1] if (found := _TITLE.search(stream.head)) else "", list(read_feed(stream, address))
    if items and isinstance(items[0], Reject) and all(isinstance(item, Reject) for item in items):
        raise FeedError(items[0].cause)
    return ParsedFeed(feed_title(title), items)


def feed_title(text: str) -> str | None:
    return " ".join(plain_text(text[: 10 * _LONGEST_TITLE]).split())[:_LONGEST_TITLE] or None


def text_of(download: Download, name: str) -> TextStream:
    body = _source(name, download.body).bytes.read(MOST_BYTES + 1)  # it may be a gzipped file
    if len(body) > MOST_BYTES:
        raise FeedError(TOO_LARGE)
    if body.startswith(b"\x1f\x8b"):  # gzipped again, and so past any count
        raise NotAFeed(_NO_FEED)
    try:
        stream = TextStream(_source(name, body), _encoding(body, download.charset))
    except GistlineError:
        raise NotAFeed(f"{_NO_FEED}, or {_UNDECODED}") from None
    stream.encoding_fault = _UNDECODED
    return stream


def _source(name: str, body: bytes) -> ByteStream:
    return ByteStream(name, io.BufferedReader(io.BytesIO(body)))


def _encoding(body: bytes, charset: str | None) -> str:
    """Servers often name a wrong one, so theirs counts last. `utf-8` gives way to the XML declaration."""
    if body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    try:
        body.decode()
    except UnicodeError:
        if charset and b"encoding=" not in body[:200]:
            return charset
    return "utf-8"


def _json_feed(stream: TextStream, address: str) -> tuple[str, list[Record | Reject]]:
    try:
        feed = DECODER.decode(stream.read(MOST_BYTES).lstrip("\ufeff"))
    except (ValueError, RecursionError):
        raise FeedError("it is not valid JSON") from None
    if "jsonfeed.org" not in str(feed.get("version")) or not isinstance(feed.get("items"), list):
        raise NotAFeed(_NO_FEED)
    for item in feed["items"]:
        if isinstance(item, dict) and isinstance(item.get("url"), str):
            item["url"] = full_url(item["url"], address)
    title = feed.get("title")
    envelope = {"items": feed["items"], "feed_url": feed.get("feed_url") or feed.get("home_page_url") or title}
    items = [item for item in unpack(envelope, stream.name, "") if not _retracts(item)]
    return title if isinstance(title, str) else "", items


def _retracts(item: Record | Reject) -> bool:
    """A retraction is for good and can name anyone's article, so none is taken from a feed."""
    return isinstance(item, Record) and "retracted" in fields_named(name for name, one in item.fields.items() if one)


def _refuse_others(stream: TextStream, url: httpx2.URL) -> None:
    root = found[1].lower() if (found := _ROOT.search(stream.head)) else None
    if root is None:
        raise NotAFeed(_NO_FEED)
    if root == "opml":
        raise FeedList("it is a list of feeds, and not a feed")
    if root.endswith(("html", "head", "body")):
        announced = " or ".join(list(dict.fromkeys(_announced(stream.read(MOST_BYTES), url)))[:_MOST_ANNOUNCED])
        advice = f"add the feed that it announces: {announced}" if announced else "it announces none"
        raise NotAFeed(f"it is a web page, and not a feed; {advice}")


def _announced(page: str, url: httpx2.URL) -> Iterable[str]:
    for link in LexborHTMLParser("".join(_LINK.findall(page)[:_MOST_LINKS])).css("link[href]"):
        if (link.attributes.get("type") or "").lower() in _FEED_TYPES:
            with suppress(FeedError):
                yield masked(parse_address(link.attributes["href"] or "", url).url)
