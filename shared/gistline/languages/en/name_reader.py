"""Names in English. Capitals show where one is, and its words, its neighbours or a model show its kind."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from gistline.domain.subject import Kind
from gistline.languages.en.casing import is_title_case, sentence_case
from gistline.languages.en.language import LANGUAGE
from gistline.languages.en.name_words import DATES, ORGANISATIONS, PLACE_STARTS, PLACES, ROLES
from gistline.languages.memo import memo
from gistline.languages.name_table import GIVEN_NAMES, Entry, read_names
from gistline.languages.naming import NameReader, Passage, Sighting
from gistline.languages.punctuation import STRAIGHT_QUOTES
from gistline.lexicon.usage import usage

_PLAIN_MARKS = STRAIGHT_QUOTES | str.maketrans("\xa0", " ")
_WORD = (
    r"(?:(?:[A-Z]\.)+(?!\w)|(?:Mrs?|Ms|Dr|Prof|Sen|Rep|Gov|Gen|Lt|Col|Sgt|Capt|Rev|St|Mt|Jr|Sr|Bros)\."
    r"|(?:[ae]l-|[ex](?=[A-Z]))?[A-ZÀ-ÖØ-ÞĀ-Ž]\w*(?:(?:[-&]|'(?!s\b))\w+)*)"
)
_PARTICLES = frozenset("de del der da di du van von bin al la".split())
_LINKS = _PARTICLES | {"of", "the", "&", "and", "for"}
_LINK = "|".join(sorted(_LINKS - {"the"}))
_RUN = re.compile(rf"(?<![\w@#/'])(?<!\w\.){_WORD}(?: (?:(?:of the|von der|van der|{_LINK}) )?{_WORD})*")
_QUOTED = re.compile(r"""(?<!\w)['"](?:[A-Z][\w:!?]*,? ?){1,5}[,.]?['"]""")
_SENTENCE_START = re.compile(r"""(?:^|[.!?:|\n—–] *| - |(?<!\w)['"])$""")
_AGE = re.compile(r", \d\d?,")
_LOCATED = re.compile(
    r"\b(?:in|near|outside|across|(?:city|town|village|state|province|island) of|[a-z]+ern|central) \0"
)
_ACTING = re.compile(
    r"\0(?:'s)? (?:said|says|announce[ds]|ha[sd]|will|reported|shares|stock|CEO|chief|boss|unveil\w+|plans|employees)\b"
    r"|\b(?:firm|company|maker|giant|retailer|startup|group|chain|airline|operator|charity|regulator|club) \0"
)
_REPORTING = re.compile(
    r" (?:reports|has (?:more|the latest|the details)|joins|explains|takes a look)(?:\.| on| from|$)"
)
_NATIONALITY = re.compile(r"(\w{4,}?)(?:i?ans?|ese|ish|is?)")
_CONTEXT = 30


@memo
def _is_common(word: str) -> bool:
    """Whether editors mostly write it in lower case."""
    lower, table = word.lower().partition("-")[0] if word[1:].islower() else word.lower(), usage("en")
    forms = (lower, *(lower.removesuffix(ending) for ending in ("s", "es", "d", "ed", "ing")))
    habits = next((table.words[form] for form in forms if form in table.words), None)
    return lower in LANGUAGE.stopwords or (habits is not None and habits.name < 50)


def _is_personal(words: Sequence[str]) -> bool:
    """Whether it has the shape of a full name."""
    named = [word for word in words if word not in _PARTICLES and not word.endswith(".")]
    return (
        2 <= len(named) <= 3 + all(not _is_common(word) for word in named) - (len(words) > 5)
        and not any(word[1:2].isupper() for word in named[len(named[0]) == 2 :])
        and all(word.replace("-", "").replace("'", "").isalpha() and not word.islower() for word in named)
        and not DATES.intersection(named[1:])
    )


def _is_surname(words: Sequence[str]) -> bool:
    return len(words) == 1 and not words[0].isupper() and not _is_common(words[0])


class EnglishNames(NameReader):
    def sightings(self, passages: Sequence[Passage]) -> list[list[Sighting]]:
        found = []
        for title, opening in passages:
            in_title = self._read(sentence_case(title, opening, self.code).translate(_PLAIN_MARKS))
            if is_title_case(title):  # Some of its capitals are left, so only what needs none to show it counts.
                in_title = (
                    one._replace(context="", kind=one.kind if one.kind == "person" else None) for one in in_title
                )
            found.append([*in_title, *self._read(opening.translate(_PLAIN_MARKS))])
        return found

    def guess(self, sightings: Sequence[Sighting]) -> list[Kind | None]:
        from gistline.languages.en.name_tagger import tag

        kinds = zip(tag(sightings), sightings, strict=True)
        return [kind if kind in self._possible_kinds(sighting) else None for kind, sighting in kinds]

    def short_forms(self, key: str, kind: Kind | None) -> list[str]:
        words = key.removesuffix(" Jr").split()
        if len(words) < 2 or kind == "place":
            return []
        if kind == "organisation":
            initials = "".join(word[0] for word in words if word.lower() not in _LINKS)
            return [initials, " ".join(words[:-1])]
        return [" ".join(words[start:]) for start in range(1, len(words))] + [words[0], f"{words[0]} {words[-1]}"]

    def _entries(self) -> Iterable[Entry]:
        return [*read_names(Path(__file__).with_name("names.txt")), *super()._entries()]

    def _read(self, text: str) -> Iterator[Sighting]:
        works = [match.span() for match in _QUOTED.finditer(text)]
        for run in _RUN.finditer(text):
            start, end = run.span()
            if any(left < start < right for left, right in works) or _REPORTING.match(text, end):
                continue
            if text.startswith("'s", end) and self._is_known([f"{run[0]}'s"]):
                yield Sighting(f"{run[0]}'s")
                continue
            before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
            words = run[0].split()
            if _SENTENCE_START.search(before):
                while words and not self._may_open(words):
                    del words[0]
            context = (before.partition(" ")[2] if start > _CONTEXT else before) + run[0] + after.rsplit(" ", 1)[0]
            for name, kind in self._names(words, bool(_AGE.match(after))):
                sighting = Sighting(" ".join(name), kind, context)
                yield sighting if kind or self._possible_kinds(sighting) else sighting._replace(context="")

    def _may_open(self, words: Sequence[str]) -> bool:
        """Whether the first word of a sentence could owe its capital to a name."""
        first = words[0]
        if self._is_known(words) or self._is_known([first]) or first in ROLES:
            return True
        if first.lower() in LANGUAGE.stopwords:
            return first == "Will" and len(words) == 2 and not self._is_known(words[1:])
        return not _is_common(first) or (len(words) > 1 and (first in GIVEN_NAMES or self._is_known(words[:2])))

    def _is_known(self, words: Sequence[str]) -> bool:
        return self.key(" ".join(words)) in self.known

    def _names(self, words: Sequence[str], is_person: bool = False) -> Iterator[tuple[Sequence[str], Kind | None]]:
        """The names in a run such as "Ohio Gov. Dana Holt"."""
        while words and (words[0] in _LINKS or words[0] in DATES or words[0] in ("The", "A", "I")):
            words = words[1:]
        while words and (words[-1] in _LINKS or words[-1] in DATES):
            words = words[:-1]
        if not words:
            return
        roles = [at for at, word in enumerate(words) if ROLES.intersection(word.rstrip(".").split("-"))]
        if self._is_known(words):
            yield words, None
        elif words[0] in ("US", "U.S.", "UK") and self._is_known(words[1:]):
            yield from ((words[:1], None), (words[1:], None))
        elif joints := [at for at, word in enumerate(words) if word in ("and", "for")]:
            if not _kind_by_head(words[: joints[0]]) or "of" not in words[: joints[0]]:  # Or it may be half a name.
                yield from self._names(words[: joints[0]])
                yield from self._names(words[joints[0] + 1 :], is_person)
        elif roles and words[-1] not in ORGANISATIONS | PLACES:
            if self._is_known(words[: roles[0]]) or _kind_by_head(words[: roles[0]]):
                yield from self._names(words[: roles[0]])
            rest = words[roles[-1] + 1 :]
            if rest[:1] == ["of"]:  # as in "Secretary of State Dana Holt"
                yield from self._names(rest if self._is_known(rest[1:]) else rest[2:])
            else:
                yield from self._names(rest, True)
        elif kind := _kind_by_head(words):
            yield words, kind
        elif self._is_team(words):
            yield words, "organisation"
        elif "of" in words:
            at = words.index("of")
            yield from self._names(words[:at], is_person) if _is_personal(words[:at]) else ()
            yield from self._names(words[at:]) if _is_personal(words[:at]) else ()
        elif self._is_full_name(words, is_person):
            yield words, "person"
        else:
            yield from self._parts(words, is_person)

    def _is_team(self, words: Sequence[str]) -> bool:
        """A city and a plural, as in "Boston Bruins"."""
        home = self.known.get(self.key(" ".join(words[:-1])))
        return bool(home and home.kind == "place" and words[-1].endswith("s") and not _is_common(words[-1]))

    def _is_nationality(self, word: str) -> bool:
        stem = _NATIONALITY.fullmatch(word)
        return bool(stem and any(stem[1] + ending in self.known for ending in ("", "a", "ia", "e", "y")))

    def _is_full_name(self, words: Sequence[str], is_person: bool) -> bool:
        if self._is_nationality(words[-1]):
            return False
        if not _is_personal(words) or (len(words) > 2 and (self._is_known(words[:2]) or self._is_known(words[-2:]))):
            return False
        is_plain = not any(map(_is_common, words[2:]))
        return is_plain and (self.key(words[0]) in GIVEN_NAMES or (is_person and not _is_common(words[0])))

    def _parts(self, words: Sequence[str], is_person: bool) -> Iterator[tuple[Sequence[str], Kind | None]]:
        """A known name may stand beside other words, as in "Israel-Hamas War", and so may a full name."""
        for at in range(1, len(words) - 1):
            if self._is_known(words[at:]) or self._is_full_name(words[at:], False):
                yield from self._names(words[:at]) if self._is_known(words[:at]) else ()
                yield from self._names(words[at:])
                return
        pieces = " ".join(words).split("-")
        known = [piece.split() for piece in pieces if self._is_known([piece])]
        if known and (self._is_known(pieces[:1]) or _is_common(pieces[0])):
            yield from ((piece, None) for piece in known)
        elif len(words) > 2 and self._is_known(words[:2]):
            yield words[:2], None
        elif len(words) > 1 and self._is_known(words[:1]) and any(map(_is_common, words[1:])):
            yield words[:1], None
        else:
            yield words, "person" if is_person and _is_surname(words) else None

    def _possible_kinds(self, sighting: Sighting) -> list[Kind]:
        """The model takes many a product or title for a name, so it may only choose among these."""
        words, around = sighting.spelling.split(), sighting.context.replace(sighting.spelling, "\0", 1)
        rare = [not _is_common(word) for word in words]
        kinds: list[Kind] = []
        if any(map(self._is_nationality, words)) or (len(words) > 1 and words[-1].isupper()):
            return kinds
        if _is_personal(words) and rare[0] and rare[-1] and not self._is_known(words[:1]):
            kinds.append("person")
        if all(rare) and not sighting.spelling.isupper() and _LOCATED.search(around):
            kinds.append("place")
        if any(rare) and not _is_personal(words) and _ACTING.search(around):
            kinds.append("organisation")
        return kinds


def _kind_by_head(words: Sequence[str]) -> Kind | None:
    if len(words) < 2 or (len(words) == 2 and all(map(_is_common, words))):
        return None
    head = words[words.index("of") - 1] if "of" in words else words[-1]
    if head in ORGANISATIONS:
        return "organisation"
    return "place" if head in PLACES or (len(words) == 2 and words[0].rstrip(".") in PLACE_STARTS) else None
