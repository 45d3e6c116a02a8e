"""The checker of every language that has one. A language's model loads when it is first needed."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from gistline.domain.verdict import Phrase, Verdict
from gistline.languages import LANGUAGES
from gistline.models.files import find_own, load

if TYPE_CHECKING:
    from gistline.checker.model import CheckerModel

_REMEMBERED = 30_000
"""Verdicts, at about a kilobyte each. A growing story asks about the same phrases again and again."""


def checker_name(language: str) -> str:
    return f"checker-{language}.safetensors"


class Checker:
    def __init__(self) -> None:
        """A user's own models load now, so that a fault in them shows at once."""
        self._known: dict[Phrase, Verdict] = {}
        self.models: dict[str, CheckerModel] = {}
        for code in LANGUAGES:
            if find_own(checker_name(code)):
                self._model(code)

    def check(self, phrases: Sequence[Phrase]) -> list[Verdict]:
        """Every phrase must be in a language that has a checker."""
        if len(self._known) > _REMEMBERED:
            self._known.clear()
        new = [phrase for phrase in dict.fromkeys(phrases) if phrase not in self._known]
        for code in {phrase.language for phrase in new}:
            own = [phrase for phrase in new if phrase.language == code]
            self._known.update(zip(own, self._model(code).check(own), strict=True))
        return [self._known[phrase] for phrase in phrases]

    def _model(self, language: str) -> CheckerModel:
        from gistline.checker.model import CheckerModel  # torch is slow to import.

        if language not in self.models:
            self.models[language] = load(
                checker_name(language), partial(CheckerModel.read, language=language)
            ).hastened()
        return self.models[language]
