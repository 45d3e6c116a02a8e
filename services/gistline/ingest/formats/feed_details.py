"""The categories, images and authors of a feed's item, as feedparser gives it."""

import html
import re
from collections.abc import Iterator, Mapping
from typing import Any

_SIGNED = re.compile(r"[^\s@]+@\S+ \((.+)\)")
_IMG = re.compile(r"<img\s[^<>]{1,4000}>", re.IGNORECASE)
_SRC = re.compile(r"""\ssrc=["']?([^\s"'>]+)""", re.IGNORECASE)
_NO_PICTURE = re.compile(r"""\s(?:width|height)=["']?\d\d?\b|/~(?:r|ff)/|/emoji/|pixel""")  # counters and icons
_NOT_AN_IMAGE = re.compile(r"\.(?:mp[34]|m4[av]|m3u8|mov|ogg|webm|swf|pdf)(?:\?|$)", re.IGNORECASE)


def details_of(entry: Mapping[str, Any]) -> dict[str, list[str]]:
    """The first picture in the item's HTML stands in for a declared one."""
    markup = [part.get("value", "") for part in entry.get("content", [])] + [entry.get("summary", "")]
    return {
        "tags": [tag.get("label") or tag.get("term") or "" for tag in entry.get("tags", [])],
        "image": [*_declared_images(entry), *_pictures(markup)],
        "author": _authors(entry),
    }


def _authors(entry: Mapping[str, Any]) -> list[str]:
    names = [author.get("name") or "" for author in entry.get("authors", [])]
    if len(names) == 1 and (signed := _SIGNED.fullmatch(entry.get("author", ""))):
        return [signed[1]]  # feedparser leaves the end of a long top-level domain in the name
    return names


def _declared_images(entry: Mapping[str, Any]) -> Iterator[str]:
    """The widest first."""
    enclosures = [link for link in entry.get("links", []) if link.get("rel") == "enclosure"]
    itunes = [image] if isinstance(image := entry.get("image"), dict) else []
    found = [*entry.get("media_content", []), *enclosures, *entry.get("media_thumbnail", []), *itunes]
    for media in sorted(found, key=_width, reverse=True):
        address = media.get("url") or media.get("href") or ""
        if (media.get("medium") or media.get("type") or "image").startswith("image"):
            yield "" if _NOT_AN_IMAGE.search(address) else address


def _width(media: Mapping[str, str]) -> int:
    width = media.get("width", "")
    return int(width) if width.isdecimal() and len(width) < 6 else 0


def _pictures(markup: list[str]) -> Iterator[str]:
    for tag in _IMG.findall("".join(markup)):
        if (source := _SRC.search(tag)) and not _NO_PICTURE.search(tag):
            yield html.unescape(source[1])
