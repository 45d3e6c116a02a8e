"""Finds the units of a sentence that spell a summary."""

from collections.abc import Sequence

from gistline.languages import LANGUAGES
from gistline.languages.scripts import plain
from gistline.languages.units import UnitRules, Units, units_of

_GAP = 1.0
_SPLIT_WORD = 2.0


def kept_units(units: Units, target: str) -> dict[int, int]:
    """The units that spell the target with the fewest gaps, each with its tense."""
    atoms = [(index, atom) for index, word in enumerate(units.words) for atom in _atoms(word, units.rules)]
    tenses = [(atom, *LANGUAGES[units.language].verb_forms(atom)) for _, atom in atoms]

    def gap(last: int, place: int) -> float:
        if place == last + 1:
            return 0
        ends = (end for end in (last + 1, place) if 0 < end < len(atoms))
        return _GAP + _SPLIT_WORD * sum(atoms[end - 1][0] == atoms[end][0] for end in ends) + 0.001 * place

    paths: dict[int, tuple[float, dict[int, int]]] = {-1: (0, {})}
    for atom in (atom for word in units_of(target, units.language).words for atom in _atoms(word, units.rules)):
        previous, paths = paths, {}
        for place in (place for place, own in enumerate(tenses) if atom in own):
            if costs := {last: cost + gap(last, place) for last, (cost, _) in previous.items() if last < place}:
                last = min(costs, key=costs.__getitem__)
                tense = tenses[place].index(atom)
                paths[place] = costs[last] + 0.5 * bool(tense), previous[last][1] | {atoms[place][0]: tense}
    return paths[min(paths, key=lambda last: paths[last][0] + gap(last, len(atoms)))][1] if paths else {}


def _atoms(word: str, rules: UnitRules) -> Sequence[str]:
    return rules.atoms(plain(word).replace("‘", "'").strip() or " ")
