"""The parts of a feed that describe its images, sound and video. Their titles and captions are not an article's."""

import re

_MEDIA_PREFIX = re.compile(
    r"""xmlns:(\w{1,20})\s{0,9}=\s{0,9}["'][^"'<>]{0,60}(?:yahoo\.com/mrss|itunes\.com/|play-podcasts|sitemap-image)"""
)
_ADDRESS = re.compile(r"<(?:\w{1,20}:(?:content|thumbnail|image)|enclosure)\s[^<>]*>")
_MOST_PREFIXES = 20


def without_enclosures(xml: str) -> str:
    """feedparser would take their titles and descriptions for the item's own. Their addresses stay, in empty tags."""
    prefixes = "|".join(["media", "itunes", *_MEDIA_PREFIX.findall(xml)[:_MOST_PREFIXES]])
    tags = re.compile(rf"<(/?)((?:{prefixes}):\w+|image|enclosure|item|entry)(?=[\s/>])[^<>]*>")
    kept, at = [], 0
    opened: re.Match[str] | None = None
    for tag in tags.finditer(xml):
        if tag[2] in ("item", "entry"):
            opened = None  # a tag left open hides nothing
        elif not opened and not tag[1] and not tag[0].endswith("/>"):
            opened = tag
        elif opened and tag[1] and tag[2] == opened[2]:
            kept.append(xml[at : opened.start()])
            kept += [f"{one[0][:-1].rstrip('/')}/>" for one in _ADDRESS.finditer(xml, opened.start(), tag.start())]
            at, opened = tag.end(), None
    return "".join([*kept, xml[at:]])
