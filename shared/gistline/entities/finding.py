"""Each story's entities: the names that its articles agree on, and whose kind is sure.

The list aims to be right and not complete, so a name whose kind is in doubt is left out.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from gistline.domain.coverage import Coverage
from gistline.domain.subject import Kind, SpeltEntity
from gistline.entities.joining import Name, gather
from gistline.languages import LANGUAGES
from gistline.languages.naming import NameReader, Passage, Sighting

MOST_ENTITIES = 12
_MOST_ALIASES = 12
_LONGEST_NAME = 80
_ARTICLES = 16
_TITLE_CHARACTERS = 300
_LEAST_SHARE = 0.15
_CONTEXTS = 3
_LAST_CAPITALS = re.compile(r"(?: [^\sa-z]\S*){0,6} \S*$")
"""Where a text was cut, they may be half a name."""


def find_entities(coverages: Sequence[Coverage]) -> list[tuple[SpeltEntity, ...]]:
    """The most important first. A language's model reads the doubtful names of all the stories at once."""
    readers = [LANGUAGES[coverage.language].name_reader for coverage in coverages]
    passages = list(map(_passages, coverages))
    stories = list(map(_agreed_names, passages, readers))
    guessed: dict[Name, Kind | None] = {}
    for reader in set(readers):
        names = (name for own, its in zip(stories, readers, strict=True) if its is reader for name in own)
        guessed |= _guess([name for name in names if not name.kind], reader)
    found = []
    for own, reader, read in zip(stories, readers, passages, strict=True):
        entities = (_entity(name, kind, reader, read) for name in own if (kind := name.kind or guessed[name]))
        found.append(tuple(islice(entities, MOST_ENTITIES)))
    return found


def _passages(coverage: Coverage) -> list[Passage]:
    language = LANGUAGES[coverage.language]
    size, passages = language.name_reader.opening, []
    for document in coverage.spread(_ARTICLES):
        opening = language.dateline.sub("", document.text[:size], count=1)
        if len(document.text) > size and language.spaced:
            opening = _LAST_CAPITALS.sub("", opening)
        passages.append(Passage(document.title[:_TITLE_CHARACTERS], opening))
    return passages


def _agreed_names(passages: Sequence[Passage], reader: NameReader) -> list[Name]:
    least = max(2, _LEAST_SHARE * len(passages)) if len(passages) > 2 else 1
    names = [
        name
        for name in gather(reader.sightings(passages), reader)
        if len(name.places) >= least and len(name.key) <= _LONGEST_NAME
    ]
    return sorted(names, key=_importance, reverse=True)[: 2 * MOST_ENTITIES]


def _importance(name: Name) -> float:
    """Each article votes, and more for the names that it puts first."""
    return sum(1 + 2 / (2 + place) for place in name.places.values())


def _guess(names: Sequence[Name], reader: NameReader) -> dict[Name, Kind | None]:
    """The kind that most of a name's contexts give it, if they give no other."""
    asked = {name: _contexts(name) for name in names}
    sightings = [sighting for own in asked.values() for sighting in own]
    answers = iter(reader.guess(sightings) if sightings else ())
    guessed: dict[Name, Kind | None] = {}
    for name, own in asked.items():
        votes = Counter(filter(None, islice(answers, len(own))))
        guessed[name] = next(iter(votes)) if len(votes) == 1 and 2 * votes.total() >= len(own) else None
    return guessed


def _contexts(name: Name) -> list[Sighting]:
    return list(dict.fromkeys(sighting for sighting in name.sightings if sighting.context))[:_CONTEXTS]


def _entity(name: Name, kind: Kind, reader: NameReader, passages: Sequence[Passage]) -> SpeltEntity:
    written = [spelling for spelling, _ in name.spellings.most_common() if reader.key(spelling) == name.key]
    shown = reader.shown(name.known.name, written, passages) if name.known else written[0]
    listed = (name.known.name, *name.known.aliases) if name.known else ()
    spellings = (*listed, *name.spellings, LANGUAGES[reader.code].normalize(shown))
    aliases = dict.fromkeys(one for one in spellings if one != shown)
    return SpeltEntity(name=shown, kind=kind, aliases=tuple(aliases)[:_MOST_ALIASES])
