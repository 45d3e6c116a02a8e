"""What a story is about."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

Section: TypeAlias = Literal[
    "politics",
    "world",
    "business",
    "technology",
    "science",
    "health",
    "environment",
    "sport",
    "entertainment",
    "crime",
    "disaster",
    "other",
]
SECTIONS: tuple[Section, ...] = get_args(Section)

Kind: TypeAlias = Literal["person", "organisation", "place"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Entity:
    """As readers get it."""

    name: str
    kind: Kind


@dataclass(frozen=True, slots=True, kw_only=True)
class SpeltEntity(Entity):
    aliases: tuple[str, ...] = ()
    """Its other spellings, by which a filter finds it too."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Subject:
    section: Section | None = None
    """None in work that an earlier release began."""
    tags: tuple[str, ...] = ()
    """The categories that the articles came with, commonest first."""
    entities: tuple[SpeltEntity, ...] = ()
    """The most important first."""
