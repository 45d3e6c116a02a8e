"""Stories and sagas on a terminal. Their words come from articles, so they are never taken as markup or as escapes."""

import re
import sys
from collections.abc import Iterable
from datetime import UTC, datetime

import msgspec
from rich import box
from rich.table import Table
from rich.text import Text

from gistline.cli.console import out
from gistline.domain.edits import Edit, Queue
from gistline.domain.saga import Saga
from gistline.domain.story import Story
from gistline.languages.grams import says_more

_TRENDS = {
    "new": ("● new", "cyan"),
    "rising": ("▲ rising", "green"),
    "fading": ("▼ fading", "dim"),
    None: ("● group", "dim"),
}
_FADED = 0.01
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def print_json(found: Iterable[object]) -> None:
    """One line each, in UTF-8 whatever the locale."""
    for one in found:
        # JSON lets some terminal controls and line separators stand bare.
        line = _CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", msgspec.json.encode(one).decode())
        sys.stdout.buffer.write(f"{line}\n".encode())
    sys.stdout.buffer.flush()


def print_trending(stories: Iterable[Story], *, folded: bool = False) -> None:
    """In a `folded` list, each story stands for its saga."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("#", justify="right", style="dim", no_wrap=True)
    table.add_column("Story", overflow="fold")
    table.add_column("Trend", no_wrap=True)
    for name in ("Score", "Sources", "Conf.", "Id"):
        table.add_column(name, justify="right", no_wrap=True)
    for rank, story in enumerate(stories, 1):
        heading = _heading(story)
        if folded and story.more_stories:
            heading = Text.assemble(heading, (f"\n+{story.more_stories} more in saga {story.saga}", "cyan"))
        table.add_row(
            str(rank),
            heading,
            Text(*_TRENDS[story.trend]),
            _score(story),
            str(story.source_count),
            Text("" if story.confidence is None else f"{story.confidence:.2f}", "dim"),
            _plain(story.id, "dim"),
        )
    out.print(table)


def print_story(story: Story) -> None:
    """The story as a timeline, with the articles behind each event."""
    out.print(_heading(story))
    counts = f"{_count(story.source_count, 'source')} · {_count(len(story.articles), 'article')}"
    if story.score >= _FADED:
        out.print(Text.assemble(_TRENDS[story.trend], f" · score {_score(story)} · "), end="")
    confidence = "" if story.confidence is None else f" · confidence {story.confidence:.2f}"
    out.print(_plain(f"{counts}{confidence} · story {story.id}"))
    out.print(Text(f"{_span(story)} · {story.section}", "dim"))
    if story.saga:
        out.print(Text(f"+{story.more_stories} more in saga {story.saga}", "cyan"))
    names = [entity.name for entity in story.entities]
    for label, words in (("Keywords", story.keywords), ("Names", names), ("Tags", story.tags)):
        if words:
            out.print(_plain(f"{label}: {', '.join(words)}", "dim"))
    out.print()
    if not story.chain:
        why = "A story gets its timeline when a second article joins." if len(story.articles) == 1 else "No events."
        out.print(Text(why, "dim"))
        return
    timeline = _timeline()
    for event in story.chain:
        timeline.add_row(str(event.date or ""), "●", _plain(event.text))
        reported = f"reported {_utc(event.reported_at)} UTC"
        articles = ", ".join(dict.fromkeys(quote.article for quote in event.evidence))
        timeline.add_row("", "", _plain(f"{reported} [{articles}]", "dim"))
    out.print(timeline)


def print_saga(saga: Saga) -> None:
    """The saga's turning points, each with its story's id."""
    out.print(_plain(saga.title, "bold"))
    score = f"score {_score(saga)} · " if saga.score >= _FADED else ""
    out.print(Text(f"{score}{len(saga.stories)} {'story' if len(saga.stories) == 1 else 'stories'} · saga {saga.id}"))
    out.print(Text(_span(saga), "dim"))
    out.print()
    timeline = _timeline()
    for point in saga.timeline:
        timeline.add_row(str(point.date), "●", Text.assemble(_plain(point.text), (f" [story {point.story}]", "dim")))
    out.print(timeline)


def print_queue(queue: Queue) -> None:
    print_trending(queue.stories)
    for id, text in queue.later_reports.items():
        out.print(_plain(f"Reported since story {id} was edited: {text}"), soft_wrap=True)


def print_edit(edit: Edit) -> None:
    made = f"Edit {edit.id}, by {edit.editor} at {_utc(edit.made_at)} UTC: {edit}."
    undone = edit.undone_at and f" Undone by {edit.undone_by} at {_utc(edit.undone_at)} UTC."
    out.print(_plain(made + (undone or "")), soft_wrap=True)


def _timeline() -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(style="cyan", no_wrap=True)
    grid.add_column(style="cyan", no_wrap=True)
    grid.add_column(overflow="fold")
    return grid


def _utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M}"


def _span(one: Story | Saga) -> str:
    times = dict.fromkeys(map(_utc, (one.first_seen, one.last_seen)))
    return f"{' to '.join(times)} UTC"


def _heading(story: Story) -> Text:
    """A summary that is an unbroken part of the headline stands out within it. Any other has the headline beneath."""
    summary = _plain(story.summary, "bold")
    before, within, after = story.headline.partition(story.summary)
    if within:
        return Text.assemble(_plain(before, "dim"), summary, _plain(after, "dim"))
    if says_more(story.headline, story.summary):
        return Text.assemble(summary, "\n", _plain(story.headline, "dim"))
    return summary


def _plain(text: str, style: str = "") -> Text:
    return Text(_CONTROLS.sub(" ", text), style)


def _score(one: Story | Saga) -> str:
    return f"{one.score:.2f}" if one.score >= _FADED else f"<{_FADED}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
