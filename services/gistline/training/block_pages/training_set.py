"""The titles and texts that the model learns from: invented pages, invented look-alikes, and real news."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

import msgspec
import wordfreq

from gistline.domain.errors import GistlineError
from gistline.languages.punctuation import SENTENCE
from gistline.training.json_lines import read_lines

_MIXES = 6
"""How many variants are made of each invented page."""
_SALADS = 500
"""How many strings of everyday words are made in each language."""
_COMMON_WORDS = 8000
_LONGEST_TITLE = 60
_MOST_OF_A_FILE = 30_000

Page = tuple[str, str]


@dataclass(slots=True)
class Examples:
    titles: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)


class _Line(msgspec.Struct):
    """An article, or a pair of a text (`source`) and its headline (`target`)."""

    title: str | None = None
    text: str | None = None
    source: object = None
    target: str | None = None


def read_news(path: Path) -> list[Page]:
    """A sample of the titles and texts in a file of JSON Lines."""
    lines = read_lines(path, _Line)
    pages = [(one.target, str(one.source or "")) if one.target else (one.title or "", one.text or "") for one in lines]
    if not any(map(any, pages)):
        raise GistlineError(f'{path} holds no news. Each line must be {{"title", "text"}} or {{"source", "target"}}.')
    return random.Random(0).sample(pages, min(len(pages), _MOST_OF_A_FILE))


def read_pages(path: Path) -> list[Page]:
    """A line is `title :: text`."""
    return [(title.strip(), text.strip()) for title, _, text in (line.partition("::") for line in _lines(path))]


def invented(name: str, rng: random.Random, *, with_bare_names: bool) -> Examples:
    """The pages in the file `name` as crawlers meet them: whole, in parts, mixed, and with a site's name added."""
    pages = read_pages(Path(__file__).with_name(name))
    names = _lines(Path(__file__).with_name("names.txt"))
    found = Examples(titles=names * 2 if with_bare_names else [])
    for index, (title, text) in enumerate(pages):
        sentences = SENTENCE.findall(text)
        # Neighbours in the file are of one kind and language.
        near = [part for _, other in pages[max(0, index - 3) : index + 4] for part in SENTENCE.findall(other)]
        if title:
            found.titles += [title] * (_MIXES // 2) + [_with_name(title, names, rng) for _ in range(_MIXES // 3)]
            found.texts += [title, f"{title}\n{text}"]
        if text:
            found.titles += [sentence for sentence in sentences if len(sentence) <= _LONGEST_TITLE]
            found.texts += [text, *sentences]
            found.texts += [
                " ".join([rng.choice(sentences), *rng.sample(near, min(len(near), rng.randint(1, 3)))])
                for _ in range(_MIXES // 3)
            ]
    return found


def real(news: Sequence[Page], rng: random.Random) -> Examples:
    """Real titles and openings, and their first few words, so that being short is no sign of anything."""
    names = _lines(Path(__file__).with_name("names.txt"))
    found = Examples()
    for title, text in news:
        if title:
            found.titles.append(rng.choice([title, title, _opening(title, rng), _with_name(title, names, rng)]))
        if first := SENTENCE.search(text):
            found.texts.append(rng.choice([text, first[0], _opening(text, rng)]))
    return found


def word_salads(rng: random.Random) -> Examples:
    """Everyday words in some forty languages. Without them, the model takes a rare language itself for the sign."""
    found = Examples()
    for language in sorted(wordfreq.available_languages("small")):
        bands = wordfreq.get_frequency_list(language, "small")  # by centibels of rarity
        common = [(word, 10 ** (-rarity / 100)) for rarity, band in enumerate(bands) for word in band][:_COMMON_WORDS]
        words, totals = [word for word, _ in common], list(accumulate(frequency for _, frequency in common))
        for _ in range(_SALADS):
            found.titles.append(" ".join(rng.choices(words, cum_weights=totals, k=rng.randint(2, 10))))
            found.texts.append(" ".join(rng.choices(words, cum_weights=totals, k=rng.randint(4, 24))) + ".")
    return found


def _opening(text: str, rng: random.Random) -> str:
    return text[: rng.randint(12, 80)].rsplit(" ", 1)[0]


def _with_name(title: str, names: Sequence[str], rng: random.Random) -> str:
    return f"{title}{rng.choice([' - ', ' | ', '_', ' – '])}{rng.choice(names)}"


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#")]
