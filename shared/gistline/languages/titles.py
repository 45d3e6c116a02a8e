"""Title cleaning: site names, column labels and calls for attention go; the news stays."""

import re
from typing import Self

from gistline.languages.length import HALF_CHARACTERS
from gistline.languages.punctuation import LABEL_BAR
from gistline.languages.scripts import HAN, plain

LONGEST = 300
"""A title or sentence with more characters is no source of a summary."""

_BARS = "|｜丨︱︳│"
_PARTS = re.compile(rf"\s*[{_BARS}]\s*|(?<=[^\x00-\x7f])_+|\s»\s")
_LABEL = re.compile(rf"\s*([^{_BARS}]{{2,24}}?)\s*[{_BARS}]")
_BARRED_PARTS = re.compile(rf"\s*[{_BARS}]\s*")
"""For a title in which » closes a quotation."""


class TitleCleaner:
    def __init__(self, *, noise: str, site: str, site_word: str, bait: str) -> None:
        """`noise` finds what to delete and `bait` a title that withholds the news, both in `plain` text.

        `site` finds what may be a site's name at the end. It is one if it is a single word, or has a `site_word`.
        """
        self._noise, self._site, self._site_word, self._bait = map(re.compile, (noise, site, site_word, bait))

    def extended(self, *, noise: str, site: str, site_word: str, bait: str) -> Self:
        """A cleaner that tries these patterns before its own."""
        return type(self)(
            noise=f"{noise}|{self._noise.pattern}",
            site=f"{site}|{self._site.pattern}",
            site_word=f"{site_word}|{self._site_word.pattern}",
            bait=f"{bait}|{self._bait.pattern}",
        )

    def clean(self, title: str) -> str:
        """`title` without what its site added. Empty if it is too long to be a title."""
        title = "" if len(title) > LONGEST else re.sub(r"[ \t\r\n\xa0\u200b\ufeff]+", " ", title).strip()
        while noise := self._noise.search(plain(title)):
            title = (title[: noise.start()] + title[noise.end() :]).strip()
        title = max((_BARRED_PARTS if "«" in title else _PARTS).split(title), key=HALF_CHARACTERS.width)
        site = self._site.search(title)
        if site and site.start() > len(site[0]) / 2 and (len(site[0].split()) == 2 or self._site_word.search(site[0])):
            title = title[: site.start()]
        return title.strip()

    def label(self, title: str) -> str:
        """What stands before the first bar, and a bar, if `clean` removes them."""
        found, cleaned = _LABEL.match(title), self.clean(title)
        if not found or found[1] in cleaned or cleaned in found[1]:
            return ""
        return found[1] + LABEL_BAR

    def is_bait(self, title: str) -> bool:
        """Whether a cleaned title withholds the news, or is too short to give any."""
        size = len(HAN.findall(title)) / 2 or len(title.split())
        return size < 2 or bool(self._bait.search(plain(title)))


ANY_TITLES = TitleCleaner(
    noise=rf"^[^{_BARS}]{{1,8}}[{_BARS}](?=.{{9}})"
    r"|(?<=[^\x00-\x7f])[(（][^)）]{4,16}[)）]$|【[^】]{0,12}】|\[[^\]]{0,20}\]|^[(（][^)）]{0,14}[)）]",
    site=r"\s[-–—]\s[\w.]+\.(?:com|org|net|co\.uk)$|\s[-–—]{1,2}\s[^\x00-\x7f\u0370-\u1dff]{2,12}(?:-.*)?$",
    site_word=r"[^\x00-\x7f]{2}|\.(?:com|org|net|co)|\b[A-Z]{3,5}\b",
    bait="……$",
)
