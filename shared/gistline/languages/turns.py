"""The turns by which a story's later reports end a state that its earlier ones gave.

A turn is found by its words alone: "injured" then "dies", "missing" then "found". Each pack's `turns.py` lists them.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple


class Turn(NamedTuple):
    """Both patterns read `scripts.plain` text."""

    before: re.Pattern[str]
    after: re.Pattern[str]

    def is_told_in(self, text: str) -> bool:
        """Whether one text gives the state, and then its end."""
        return bool((state := self.before.search(text)) and self.after.search(text, state.end()))

    def has_happened(self, titles: Sequence[tuple[int, str]]) -> bool:
        """Whether a title gave the state before any gave its end. If the end came first, it was someone else's."""
        ended = [place for place, (_, title) in enumerate(titles) if self.after.search(title)]
        earlier = (title for article, title in titles[: min(ended, default=0)] if article != titles[ended[0]][0])
        return any(map(self.before.search, earlier))


def turns_of(*pairs: tuple[str, str]) -> tuple[Turn, ...]:
    return tuple(Turn(re.compile(before), re.compile(after)) for before, after in pairs)
