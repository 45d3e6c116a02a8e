"""What an editor may ask for, and the log's record of it."""

import re
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Literal, TypeAlias

from gistline.domain.errors import GistlineError
from gistline.domain.story import Story
from gistline.domain.subject import SECTIONS

Kind: TypeAlias = Literal[
    "summary", "headline", "section", "hide", "hide-event", "merge", "move", "merge-sagas", "block", "weigh"
]

HEAVIEST = 100
_LONGEST = {"editor": 100, "text": 300, "source": 300, "article": 2000}
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_ADDRESS = re.compile(r"^https?://([^/?#:]+).*")

_KINDS: dict[Kind, tuple[str, str]] = {
    # The fields that each kind takes, and how the log tells it. A field with a ? may be left out.
    "summary": ("story text", "Set the summary of story {story} to {text}"),
    "headline": ("story text", "Set the headline of story {story} to {text}"),
    "section": ("story text", "Set the section of story {story} to {text}"),
    "hide": ("story", "Hid story {story}"),
    "hide-event": ("story text", "Hid an event of story {story}: {text}"),
    "merge": ("story into", "Merged story {story} into story {into}"),
    "move": ("article source? into?", "Moved article {article} from story {story} to story {into}"),
    "merge-sagas": ("saga into", "Merged saga {saga} into saga {into}"),
    "block": ("source", "Blocked {source} (articles so far: {article_count:,})"),
    "weigh": ("source weight", "Set the weight of {source} to {weight:g} (articles so far: {article_count:,})"),
}


class NoSuchTarget(GistlineError):
    """No story, saga, article, event or edit is the one that was named."""


@dataclass(frozen=True, slots=True, kw_only=True)
class EditRequest:
    kind: Kind
    editor: str
    """Who makes it, for the log."""
    story: str | None = None
    saga: str | None = None
    into: str | None = None
    """A story or a saga. An article that is moved into none starts a story."""
    article: str | None = None
    source: str | None = None
    text: str | None = None
    weight: float | None = None

    def checked(self) -> "EditRequest":
        """With its texts tidied, and its source named as stored articles name theirs."""
        taken = _KINDS[self.kind][0].split()
        for name, value in asdict(self).items():
            if isinstance(value, str):
                value = tidy(name, value) or None
            if value is None and name in (*taken, "editor"):
                raise GistlineError(f"An edit of the kind {self.kind} needs `{name}`.")
            if value is not None and name not in ("kind", "editor", *(one.rstrip("?") for one in taken)):
                raise GistlineError(f"An edit of the kind {self.kind} takes no `{name}`.")
        text, source = tidy("text", self.text or ""), tidy("source", self.source or "").casefold()
        if self.kind == "section" and text not in SECTIONS:
            raise GistlineError(f"A section is one of {', '.join(SECTIONS)}.")
        if self.weight is not None and not 0 <= self.weight <= HEAVIEST:
            raise GistlineError(f"A weight is from 0 to {HEAVIEST}.")
        source = _ADDRESS.sub(r"\1", source)
        return replace(
            self,
            editor=tidy("editor", self.editor),
            into=(self.into or "").strip() or None,
            text=text or None,
            source=source.removeprefix("www.") or source or None,
        )


def tidy(field: str, text: str) -> str:
    """On one line. Refuses what is too long, or could steer a terminal or a page."""
    if len(line := " ".join(text.split())) > (longest := _LONGEST.get(field, 30)):
        raise GistlineError(f"`{field}` is past the limit of {longest:,} characters.")
    if _CONTROLS.search(line):
        raise GistlineError(f"`{field}` holds a control character, or is not UTF-8.")
    return line


@dataclass(frozen=True, slots=True)
class Queue:
    """The stories that want an editor's eye."""

    stories: list[Story]
    later_reports: dict[str, str]
    """What has been reported since a story was edited, by its id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Edit:
    id: int
    kind: Kind
    story: str | None
    saga: str | None
    into: str | None
    article: str | None
    source: str | None
    text: str | None
    """Null once a retraction or a correction has erased it."""
    weight: float | None
    article_count: int | None
    """How many articles the source had at the time."""
    headline: str | None
    """That of its story, as it is now."""
    editor: str
    made_at: datetime
    undone_by: str | None
    undone_at: datetime | None

    def __str__(self) -> str:
        quoted = {
            name: f"“{said}”" if (said := getattr(self, name)) else "(erased)" for name in ("text", "article", "source")
        }
        return _KINDS[self.kind][1].format_map(asdict(self) | quoted)
