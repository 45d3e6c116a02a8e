"""A language's shortener loads when it is first needed, and then stays."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from gistline.domain.errors import GistlineError
from gistline.languages import LANGUAGES
from gistline.models.files import load
from gistline.models.hub import hub_folder

if TYPE_CHECKING:
    from gistline.shortener.model import Shortener
    from gistline.shortener.reading import Reader


def shortener_name(language: str) -> str:
    return f"shortening-{language}.safetensors"


@cache
def load_shortener(language: str) -> Shortener:
    from gistline.shortener.model import Shortener, read_network  # torch is slow to import.

    return Shortener(load(shortener_name(language), read_network), load_reader(language))


@cache
def load_reader(language: str) -> Reader:
    from gistline.shortener.reading import Reader

    if not (repository := LANGUAGES[language].shortener_base):
        raise GistlineError(f"The pack for {language} has no `shortener_base`.")
    return Reader(hub_folder(repository), language)
