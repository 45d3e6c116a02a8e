"""Dependency parsers behind one interface."""

from collections.abc import Sequence
from typing import Protocol

from gistline.domain.parse import Parse
from gistline.runtime.settings import Settings


class Parser(Protocol):
    def parse(self, sentences: Sequence[str]) -> list[Parse]:
        """One parse for each sentence, in order."""


def load_parser(language: str, settings: Settings) -> Parser:
    """The parser that the settings name. Loading takes seconds, so keep it."""
    from gistline.extractor.parsers.spacy_parser import PARSERS

    return PARSERS[language](settings.model_dir)
