"""Lays out a story's event graph: a column of events, with an arrow from each to those that followed it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rich.console import Console
from rich.text import Text

from gistline.store.reading import Row

_WIDTH, _ROW, _SPINE = 340, 48, 62
_LABEL_CELLS = 34
_CONSOLE = Console()


@dataclass(frozen=True, slots=True, kw_only=True)
class Node:
    position: int
    text: str
    label: list[str]
    x: int
    y: int
    radius: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Arrow:
    path: str
    width: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Diagram:
    width: int
    height: int
    nodes: list[Node]
    arrows: list[Arrow]


def draw_graph(events: Sequence[Row], order: Sequence[Row]) -> Diagram:
    """A node's area shows its salience, and an arrow's width its support."""
    top_salience = max((event.salience for event in events), default=0)
    nodes = {
        event.position: Node(
            position=event.position,
            text=event.text,
            label=_label(event.text),
            x=_SPINE,
            y=row * _ROW + _ROW // 2,
            radius=round(3 + 6 * _share(event.salience, top_salience) ** 0.5, 1),
        )
        for row, event in enumerate(events)
    }
    order = [edge for edge in order if edge.earlier in nodes and edge.later in nodes]
    top_support = max((edge.support for edge in order), default=0)
    arrows = [
        Arrow(path=_path(nodes[edge.earlier], nodes[edge.later]), width=round(1 + _share(edge.support, top_support), 1))
        for edge in _without_shortcuts(order)
    ]
    return Diagram(width=_WIDTH, height=len(events) * _ROW, nodes=list(nodes.values()), arrows=arrows)


def _without_shortcuts(order: Sequence[Row]) -> list[Row]:
    """Leaves out each edge that a path of others implies. Edges lead to higher positions."""
    reached: defaultdict[int, set[int]] = defaultdict(set)
    kept = []
    for edge in sorted(order, key=lambda edge: (-edge.earlier, edge.later)):
        if edge.later not in reached[edge.earlier]:
            reached[edge.earlier] |= {edge.later, *reached[edge.later]}
            kept.append(edge)
    return kept


def _path(start: Node, end: Node) -> str:
    """Straight down to a neighbour; else an arc on the left, wider the further it goes."""
    rows = abs(end.y - start.y) // _ROW
    if end.y - start.y == _ROW:
        return f"M{start.x} {start.y + start.radius + 2:.0f}V{end.y - end.radius - 4:.0f}"
    bend = _SPINE - 78 * rows / (rows + 1.5)
    return (
        f"M{start.x - start.radius - 2:.0f} {start.y}"
        f"C{bend:.0f} {start.y + 8} {bend:.0f} {end.y - 12} {end.x - end.radius - 4:.0f} {end.y - 2}"
    )


def _share(value: float, top: float) -> float:
    return max(value, 0) / top if top > 0 else 0


def _label(text: str) -> list[str]:
    """At most two lines. Rich knows that a Chinese character is two letters wide."""
    lines = [line.plain.strip() for line in Text(text).wrap(_CONSOLE, _LABEL_CELLS)]
    return lines if len(lines) <= 2 else [lines[0], f"{lines[1]}…"]
