"""Well-known names, each with its kind and its other spellings.

In a `names.txt`, a line such as `[place]` gives the kind of those below it. Names are parted by semicolons or line
ends, and the spellings of one name by `|`. Its first spelling is the one shown. Those under `[ignored]` are no entity.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

import msgspec

from gistline.domain.subject import Kind, SpeltEntity

Entry: TypeAlias = tuple[Kind | None, list[str]]

LATIN_NAMES = Path(__file__).with_name("names.txt")
GIVEN_NAMES = frozenset(Path(__file__).with_name("given_names.txt").read_text(encoding="utf-8").split())


def read_names(path: Path) -> Iterator[Entry]:
    lines = re.sub(r"(?m)^#.*", "", path.read_text(encoding="utf-8"))
    for heading, names in re.findall(r"\[(\w+)\]([^[]*)", lines):
        kind = msgspec.convert(None if heading == "ignored" else heading, Kind | None)
        yield from ((kind, name.split("|")) for name in re.split(r"; |\n+", names.strip()))


def name_table(entries: Iterable[Entry], key: Callable[[str], str]) -> dict[str, SpeltEntity | None]:
    """By the key of each spelling. An entry with a spelling of an earlier one only adds its others to that."""
    table: dict[str, SpeltEntity | None] = {}
    for kind, spellings in entries:
        if earlier := next(filter(None, (table.get(key(spelling)) for spelling in spellings)), None):
            kind, spellings = earlier.kind, [earlier.name, *earlier.aliases, *spellings]
        name, *aliases = dict.fromkeys(spellings)
        entity = SpeltEntity(name=name, kind=kind, aliases=tuple(aliases)) if kind else None
        table |= dict.fromkeys(map(key, spellings), entity)
    return table
