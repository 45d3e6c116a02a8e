"""Finds the units of a sentence that spell a summary."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gistline.languages import LANGUAGES
from gistline.languages.scripts import plain
from gistline.languages.units import UnitRules, Units, units_of

_GAP, _SPLIT_WORD, _TENSE = 1.0, 2.0, 0.5
_LINK = 1.2
"""More than a gap, so that a word which the sentence has is found there."""


class Cut(NamedTuple):
    kept: dict[int, int]
    """The units in order, each with its tense."""
    links: dict[int, int]
    """By kept unit, the place among the language's links of the one that follows it."""


def cut_for(units: Units, target: str) -> Cut:
    """The cut that spells the target with the fewest gaps and links. It keeps nothing if there is none."""
    atoms = [(index, atom) for index, word in enumerate(units.words) for atom in _atoms(word, units.rules)]
    tenses = [(atom, *LANGUAGES[units.language].verb_forms(atom)) if atom.isalpha() else (atom,) for _, atom in atoms]
    wanted = [atom for word in units_of(target, units.language).words for atom in _atoms(word, units.rules)]

    def gap(last: int, place: int) -> float:
        if place == last + 1:
            return 0
        ends = (end for end in (last + 1, place) if 0 < end < len(atoms))
        return _GAP + _SPLIT_WORD * sum(atoms[end - 1][0] == atoms[end][0] for end in ends) + 0.001 * place

    # By how many of the target's atoms are spelled, and by the last atom of the sentence that is used.
    cheapest: list[dict[int, tuple[float, Cut]]] = [{-1: (0, Cut({}, {}))}, *({} for _ in wanted)]

    def offer(done: int, last: int, cost: float, cut: Cut) -> None:
        if last not in cheapest[done] or cost < cheapest[done][last][0]:
            cheapest[done][last] = cost, cut

    for done, atom in enumerate(wanted):
        places = [(place, own.index(atom)) for place, own in enumerate(tenses) if atom in own]
        links = list(_links_at(wanted, done, units.rules))
        for last, (cost, cut) in cheapest[done].items():
            for place, tense in places:
                if place > last:
                    longer = Cut(cut.kept | {atoms[place][0]: tense}, cut.links)
                    offer(done + 1, place, cost + gap(last, place) + _TENSE * bool(tense), longer)
            for link, size in links if cut.kept and atoms[last][0] not in cut.links else ():
                offer(done + size, last, cost + _LINK, Cut(cut.kept, cut.links | {atoms[last][0]: link}))
    ended = [(cost + gap(last, len(atoms)), cut) for last, (cost, cut) in cheapest[-1].items()]
    return min(ended, key=lambda one: one[0])[1] if ended else Cut({}, {})


def _links_at(wanted: Sequence[str], start: int, rules: UnitRules) -> Iterator[tuple[int, int]]:
    """Each link that stands here, and how many atoms it takes. An apostrophe alone is the possessive of a plural."""
    for number, link in enumerate(rules.links[1:], 1):
        atoms = _atoms(link, rules)
        stop = start + len(atoms)
        said = ["'s" if atom == "'" else atom for atom in wanted[start:stop]]
        if said == list(atoms) and (stop == len(wanted)) == (link in rules.endings):
            yield number, len(atoms)


def _atoms(word: str, rules: UnitRules) -> Sequence[str]:
    return rules.atoms(plain(word).replace("‘", "'").strip() or " ")
