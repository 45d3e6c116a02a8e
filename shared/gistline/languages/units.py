"""A sentence as the units that are kept or left out whole, and the text that some of them spell."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from gistline.domain.errors import GistlineError
from gistline.languages import LANGUAGES
from gistline.languages.scripts import plain
from gistline.languages.syntax import Span


@dataclass(frozen=True, slots=True)
class Units:
    text: str
    plain: str
    language: str
    rules: "UnitRules"
    spans: Sequence[Span]
    sizes: Sequence[int]
    """How much of the limit each takes up."""

    @property
    def limit(self) -> int:
        return LANGUAGES[self.language].length.limit

    @property
    def words(self) -> list[str]:
        return [self.text[start:stop] for start, stop in self.spans]

    def runs(self, kept: Sequence[int]) -> list[Span]:
        """The unbroken stretches of the sentence that the kept units cover."""
        runs: list[Span] = []
        for before, index in pairwise((-2, *kept)):
            runs.append((runs.pop()[0] if before == index - 1 else self.spans[index][0], self.spans[index][1]))
        return runs

    def spell(self, kept: Sequence[int], respelled: Mapping[int, str]) -> str:
        text = ""
        for before, index in pairwise((-2, *kept)):
            start, stop = self.spans[index]
            word = respelled.get(index) or self.text[start:stop]
            if before == index - 1:
                text += self.text[self.spans[before][1] : start]
            elif text:
                text += self.rules.gap(self, text, before, index)
            text += word
        return text

    def linked(self, links: Mapping[int, int]) -> dict[int, str]:
        """By unit, its word with the link that follows it, for `spell`."""
        return {
            index: self.rules.link(self.text, self.text[slice(*self.spans[index])], self.rules.links[link])
            for index, link in links.items()
        }


class UnitRules(ABC):
    """What the shortener needs to know of a language."""

    joiners: tuple[str, ...] = ()
    """Small words that a topic may set between two stretches of its source, in `plain` form."""
    endings: tuple[str, ...] = ()
    """Nouns that a topic may add to turn a clause into the name of a matter."""
    reads_labels = False
    """Whether `split` parts a title from its label at the bar, and the shortener has learned from such titles."""

    @property
    def links(self) -> tuple[str, ...]:
        """The only words that a summary may add, after none at all. A trained shortener knows them by their places."""
        return ("", *self.joiners, *self.endings)

    @abstractmethod
    def split(self, text: str) -> Iterator[tuple[Span, int]]:
        """Each unit, and how much of the length limit it takes."""

    @abstractmethod
    def gap(self, units: Units, spelled: str, before: int, after: int) -> str:
        """What stands between two units when those between them are left out. `spelled` is the text so far."""

    def link(self, source: str, word: str, link: str) -> str:
        """The word with a link after it, spelled to suit the source."""
        return f"{word} {link}"

    def splits_a_word(self, units: Units, kept: Sequence[int]) -> bool:
        return False

    def atoms(self, word: str) -> Sequence[str]:
        """The parts by which a unit in `plain` form is found in an editor's shortening."""
        return [word.rstrip(".") or word]


def units_of(text: str, language: str) -> Units:
    if not (rules := LANGUAGES[language].unit_rules):
        raise GistlineError(f"The pack for {language} has no unit rules, which the shortener needs.")
    found = list(rules.split(text))
    return Units(text, plain(text), language, rules, [span for span, _ in found], [size for _, size in found])
