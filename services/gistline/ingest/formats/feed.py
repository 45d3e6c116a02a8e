"""RSS and Atom."""

import io
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from gistline.domain.article import Reject
from gistline.ingest.cleaning import plain_text, printable
from gistline.ingest.details import is_detail_name
from gistline.ingest.fields import fields_named, is_date_name
from gistline.ingest.formats.feed_details import details_of
from gistline.ingest.formats.feed_enclosures import without_enclosures
from gistline.ingest.formats.text_stream import UNDECODED, TextStream
from gistline.ingest.limits import FEED_CHARACTERS, FEED_TAGS, Refused
from gistline.ingest.records import Record, reject
from gistline.ingest.urls import full_url, site_of_url

_ROOT = re.compile(r"<(?:rss|(?:\w{1,20}:)?feed|rdf:RDF)[\s>]")
_ENTRY_END = re.compile(r"</(?:\w{1,20}:)?(?:item|entry)\s{0,20}>")
_ENTRY_START = re.compile(r"<(?:\w{1,20}:)?(?:item|entry)[\s>]")
_TEXT_TYPE = re.compile(r"text|html|^$")
_MARK = "\U0010fffd"  # stands for undecoded bytes while the text passes through the XML parser


@cache
def _feedparser() -> Any:
    import feedparser  # slow to import

    # It translates every text by this private dict, where each miss raises. The same as a full table takes a third
    # off a long item's cost. Should feedparser drop the name, only the speed is lost.
    windows = {code: bytes([code]).decode("cp1252", "ignore") or chr(code) for code in range(0x80, 0xA0)}
    feedparser.mixin._cp1252 = "".join(map(chr, range(0x10000))).translate(windows)
    return feedparser


def read_feed(stream: TextStream, address: str | None = None) -> Iterator[Record | Reject]:
    """`address` is where the feed was fetched from."""
    text = stream.read(FEED_CHARACTERS + 1)
    if len(text) > FEED_CHARACTERS or text.count("<") > FEED_TAGS:
        yield reject(stream.name, f"the feed is past the limit of {FEED_CHARACTERS:,} characters or {FEED_TAGS:,} tags")
        return
    root = _ROOT.search(text)
    if not root:
        yield reject(stream.name, "XML or HTML, but not an RSS or Atom feed")
        return
    # Starting at the root leaves out the DTD, so that no entity can expand or name a file.
    # Ending at the last whole entry leaves out half an article, if the file is truncated.
    end = max((found.end() for found in _ENTRY_END.finditer(text)), default=root.start())
    truncated = _ENTRY_START.search(text, end) or not re.search(r"</(?:rss|(?:\w{1,20}:)?feed|rdf:RDF)", text[end:])
    xml = without_enclosures(printable(text[root.start() : end if truncated else None].replace(UNDECODED, _MARK)))
    stream.line += text.count("\n")
    parse = _feedparser().parse
    try:
        # Given a file object, feedparser opens nothing. Tags are left for the cleaning that all text gets.
        parsed = parse(io.BytesIO(xml.encode()), sanitize_html=False, resolve_relative_uris=False)
    except Exception as error:  # its lenient parser lets anything through on markup that is broken enough
        yield reject(stream.name, f"the feed is too broken to read ({type(error).__name__})")
        return
    home_page = full_url(parsed.feed.get("link") or "", address)
    # Atom's links are relative to the feed itself, and RSS's to the site that it names.
    base = (address or home_page) if parsed.get("version", "").startswith("atom") else (home_page or address)
    for number, entry in enumerate(parsed.entries, 1):
        place, fields = f"{stream.name} item {number}", _fields(entry, parsed.feed, _link(entry, base), home_page)
        undecoded = any(_MARK in str(value) for value in fields.values())
        yield reject(place, stream.encoding_fault) if undecoded else Record(place, _details(entry) | fields)
    if truncated and not stream.fault:
        yield reject(f"{stream.name}:{stream.line}", "the feed is truncated here")
    elif parsed.bozo and (lost := len(_ENTRY_END.findall(text)) - len(parsed.entries)) > 0:
        yield reject(stream.name, f"broken markup hides {lost} of the feed's items")


def _link(entry: Any, base: str | None) -> str | None:
    link = entry.get("feedburner_origlink") or entry.get("link") or ""
    # feedparser takes a guid for a missing link, though it may be a mere number.
    is_link = link.startswith("/") or any(one.get("href") == link for one in entry.get("links", []))
    return full_url(link, base if is_link else None)


def _fields(entry: Any, feed: Any, url: str | None, home_page: str | None) -> dict[str, object]:
    plain = dict(entry)  # without feedparser's stand-ins, which give `published` for a missing `updated`
    site = url or home_page
    contents = [part.get("value", "") for part in plain.get("content", []) if _TEXT_TYPE.search(part.get("type", ""))]
    own_dates = {name: value for name, value in plain.items() if isinstance(value, str) and is_date_name(name)}
    return {name: value for name, value in own_dates.items() if name not in ("published", "updated")} | {
        "id": plain.get("id"),
        "title": plain.get("title"),
        "text": max(contents, key=_text_length) if len(contents) > 1 else contents,
        "description": plain.get("summary"),
        "url": url,
        # A feed's own title names a section ("World news") as often as an outlet.
        "source": entry.get("source", {}).get("title") or (site_of_url(site) if site else feed.get("title")),
        "published_at": plain.get("published") or plain.get("updated"),
        "updated_at": plain.get("updated"),
        "language": feed.get("language"),
    }


def _details(entry: Any) -> dict[str, object]:
    """With the elements that Gistline has no name for, and without any value that holds undecoded bytes."""
    plain = dict(entry)
    names = (name for name in plain if not (fields_named([name], loosely=True) or is_detail_name(name)))
    unknown = {name: plain[name] for name in names if isinstance(plain[name], str) and _MARK not in plain[name]}
    return unknown | {name: [one for one in found if _MARK not in one] for name, found in details_of(plain).items()}


def _text_length(content: str) -> int:
    """The longest markup may be a gallery."""
    try:
        return len(plain_text(content))
    except Refused:  # validation will say so
        return len(content)
