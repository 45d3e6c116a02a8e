"""The part of spaCy's small English model that finds names."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import spacy
from spacy.language import Language
from thinc.api import NumpyOps

from gistline.domain.subject import Kind
from gistline.languages.en.parser import MODEL
from gistline.languages.naming import Sighting
from gistline.parsing.download import find_spacy_model

_UNUSED = ("tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer", "tokenizer")
_KINDS: dict[str, Kind] = {"PERSON": "person", "ORG": "organisation", "GPE": "place", "LOC": "place"}


@cache
def _load(folder: Path) -> Language:
    nlp, ops = spacy.load(folder, exclude=_UNUSED), NumpyOps(use_blis=False)
    for layer in nlp.get_pipe("ner").model.walk():  # type: ignore[attr-defined]
        layer.ops = ops
    return nlp


def tag(sightings: Sequence[Sighting]) -> list[Kind | None]:
    """The kind of each, if the model finds that very name in its context. Those who parse with Stanza may lack it."""
    if not (folder := find_spacy_model(MODEL)):
        return [None] * len(sightings)
    with _load(folder).memory_zone():
        docs = _load(folder).pipe(sighting.context for sighting in sightings)
        found = [{span.text.removesuffix("'s").removeprefix("the "): span.label_ for span in doc.ents} for doc in docs]
    return [_KINDS.get(own.get(one.spelling, "")) for one, own in zip(sightings, found, strict=True)]
