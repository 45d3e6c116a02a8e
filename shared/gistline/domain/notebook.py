"""Stories as HTML for a notebook. Their words come from articles, so they are never taken as markup or formulas."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gistline.domain.story import Story

_MOST_ROWS = 30


def stories_html(stories: "Sequence[Story]") -> str:
    rows = (
        [str(place), _heading(one), str(one.source_count), f"{one.score:.2f}", f"{one.last_seen:%Y-%m-%d %H:%M}"]
        for place, one in enumerate(stories[:_MOST_ROWS])
    )
    shown = f", of which the first {_MOST_ROWS} are shown" if len(stories) > _MOST_ROWS else ""
    count = f"{len(stories):,} {'story' if len(stories) == 1 else 'stories'}{shown}"
    return _block(f"{_table(['', 'Story', 'Sources', 'Score', 'Latest report'], rows)}<p>{count}</p>")


def story_html(story: "Story") -> str:
    facts = [f"sources: {story.source_count}", f"articles: {len(story.articles)}", ", ".join(story.keywords)]
    events = ([f"{one.reported_at:%Y-%m-%d %H:%M}", str(one.date or ""), _text(one.text)] for one in story.chain)
    chain = _table(["Reported", "Happened", "Event"], events) if story.chain else ""
    return _block(f"<p>{_heading(story)}</p><p>{_text(' · '.join(filter(None, facts)))}</p>{chain}")


def _heading(story: "Story") -> str:
    return f"<b>{_text(story.summary)}</b>" + (
        f"<br>{_text(story.headline)}" if story.headline != story.summary else ""
    )


def _text(words: str) -> str:
    """Jupyter would typeset what stands between two dollar signs, unless an element parts them."""
    return escape(words).replace("$", "<span>$</span>")


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        return (
            "<tr>" + "".join(f'<{tag} dir="auto" style="text-align: start">{cell}</{tag}>' for cell in cells) + "</tr>"
        )

    return f"<table><thead>{row('th', header)}</thead><tbody>{''.join(row('td', one) for one in rows)}</tbody></table>"


def _block(html: str) -> str:
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'
