"""Builds a language's shortener from the labels."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import torch

from gistline.domain.errors import GistlineError
from gistline.languages.punctuation import LABEL_BAR
from gistline.shortener.loading import load_reader, shortener_name
from gistline.shortener.model import write_network
from gistline.shortener.network import ShortenerNetwork
from gistline.training.archive import Archive
from gistline.training.checker.labels import read_sources
from gistline.training.shortener.fitting import fit
from gistline.training.shortener.lessons import lesson_of

_PASSES = 5


def build_shortener(
    language: str, labels: Path, corpus: Sequence[Path], out: Path, report: Callable[[str], None]
) -> Path:
    """The encoder reads each source once, and its states stay in memory, at 4.6 kB a token."""
    files = [path for task in ("summaries", "shortener") for path in sorted(labels.glob(f"{task}/{language}-round-*"))]
    if not files:
        raise GistlineError(f"A shortener needs {language}-round-1.jsonl in {labels / 'summaries'}.")
    archive, letters, texts = Archive(corpus), defaultdict[str, dict[str, str]](dict), dict[str, str]()
    for source in (source for path in files for source in read_sources(path, archive)):
        # A later round overrules an earlier one, and may give the same title with its label.
        title = source.text.rpartition(LABEL_BAR)[2]
        texts[title] = max(source.text, texts.get(title, ""), key=len)
        letters[title] |= source.letters

    report(f"Reading {len(letters):,} sources")
    reader = load_reader(language)
    taught = (lesson_of(reader.sentence(texts[title]), letters[title]) for title in sorted(letters, key=len))
    lessons = [lesson for lesson in taught if lesson.verdicts]
    sentences = [lesson.sentence for lesson in lessons]
    states = dict(zip((one.tokens for one in sentences), reader.states(sentences), strict=True))

    torch.manual_seed(0)
    network = ShortenerNetwork().to(reader.device)
    for number, loss in enumerate(fit(network, lessons, states, _PASSES), 1):
        report(f"Pass {number} of {_PASSES}: loss {loss:.2f}")
    write_network(path := out / shortener_name(language), network)
    return path
