"""The classifier's file. A tensor's name is that of its encoder or language, a space, and that of its part."""

from dataclasses import asdict, fields
from functools import cache
from itertools import count
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from gistline.models.files import load, write
from gistline.models.networks import Network
from gistline.sections.classifier import SectionClassifier, WordModel

SECTIONS_FILE = "sections.safetensors"
_NETWORK_PARTS = tuple(part.name for part in fields(Network))
_WORD_PARTS = ("rarity", "weights", "bias")


@cache
def load_classifier() -> SectionClassifier:
    return load(SECTIONS_FILE, read_classifier)


def read_classifier(path: Path) -> SectionClassifier:
    tensors, networks, words = load_file(path), {}, {}
    for owner in {name.partition(" ")[0] for name in tensors}:
        if (terms := tensors.get(f"{owner} terms")) is None:
            networks[owner] = Network(*(tensors[f"{owner} {part}"].astype(np.float32) for part in _NETWORK_PARTS))
        else:
            rows = dict(zip(terms.tobytes().decode().split("\n"), count()))
            words[owner] = WordModel(rows, *(tensors[f"{owner} {part}"].astype(np.float32) for part in _WORD_PARTS))
    return SectionClassifier(networks, words)


def write_classifier(path: Path, classifier: SectionClassifier) -> None:
    networks, words = classifier.networks.items(), classifier.words.items()
    numbers = {f"{encoder} {part}": array for encoder, one in networks for part, array in asdict(one).items()}
    numbers |= {f"{language} {part}": getattr(one, part) for language, one in words for part in _WORD_PARTS}
    terms = {
        f"{language} terms": np.frombuffer("\n".join(sorted(one.rows, key=one.rows.__getitem__)).encode(), np.uint8)
        for language, one in words
    }
    write(path, save({name: np.ascontiguousarray(array, np.float16) for name, array in numbers.items()} | terms))
