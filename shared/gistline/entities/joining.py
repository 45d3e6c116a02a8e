"""Gathers the sightings of each name in a story, under whichever spelling."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from gistline.domain.subject import Kind, SpeltEntity
from gistline.languages.naming import NameReader, Sighting


@dataclass(slots=True, eq=False)
class Name:
    key: str
    known: SpeltEntity | None
    sightings: list[Sighting] = field(default_factory=list)
    """Of the name in full."""
    spellings: Counter[str] = field(default_factory=Counter)
    """Its short forms too."""
    places: dict[int, int] = field(default_factory=dict)
    """For each article that has it: how many names come before it there."""

    @property
    def kind(self) -> Kind | None:
        votes = Counter(sighting.kind for sighting in self.sightings if sighting.kind)
        return self.known.kind if self.known else max(votes, key=votes.__getitem__, default=None)


def gather(articles: Sequence[Sequence[Sighting]], reader: NameReader) -> list[Name]:
    names: dict[str, Name] = {}
    for article, sightings in enumerate(articles):
        for place, sighting in enumerate(sightings):
            key = reader.key(sighting.spelling)
            if (known := reader.known.get(key)) or key not in reader.known:
                key = reader.key(known.name) if known else key
                name = names.setdefault(key, Name(key, known))
                name.sightings.append(sighting)
                name.spellings[sighting.spelling] += 1
                name.places.setdefault(article, place)
    return _with_short_forms(list(names.values()), reader)


def _with_short_forms(names: list[Name], reader: NameReader) -> list[Name]:
    """A short form goes to the full name that most articles have."""
    owners = defaultdict[str, list[Name]](list)
    for name in names:
        if name.kind or any(sighting.context for sighting in name.sightings):
            for form in reader.short_forms(name.key, name.kind):
                owners[form].append(name)
    left = dict.fromkeys(names)
    for name in sorted(names, key=lambda name: len(name.key)):
        if fuller := [one for one in owners[name.key] if one is not name and one in left and _may_join(name, one)]:
            owner = max(fuller, key=lambda one: len(one.places))
            owner.spellings += name.spellings
            for article, place in name.places.items():
                owner.places[article] = min(place, owner.places.get(article, place))
            del left[name]
    return list(left)


def _may_join(short: Name, full: Name) -> bool:
    """Beside "Jim Jordan", "Jordan" is no country. Beside "Melania Trump", "Trump" is still her husband."""
    if short.known:
        return full.kind == "person" and short.kind != "person" and full.key.endswith(short.key)
    return short.kind in (None, full.kind) or full.kind is None
