"""What the encoder makes of an article."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from gistline.boilerplate import news_text
from gistline.boilerplate.recurring import READ_BYTES
from gistline.domain.arrays import Floats
from gistline.languages import LANGUAGES
from gistline.languages.scripts import opening

Encode: TypeAlias = Callable[[Sequence[str]], Floats]
"""A unit row for each text."""

ENCODER_BATCH = 32
"""How many texts the clusterer encodes between two signs of life."""

_CHARACTERS = 300


def meanings_of(articles: Sequence[tuple[str, str]], language: str, encode: Encode) -> Floats:
    """Of each title and text, as they are stored."""
    return encode([stored_input(title, text, language) for title, text in articles])


def stored_input(title: str, text: str, language: str) -> str:
    return encoder_input(title, news_opening(title, text, language), language)


def news_opening(title: str, text: str, language: str) -> str:
    """The part of a stored text that the clusterer reads."""
    return news_text(title, opening(text, READ_BYTES), language)


def encoder_input(title: str, text: str, language: str) -> str:
    """`text` is without notices."""
    pack = LANGUAGES[language]
    lead = pack.dateline.sub("", text[: 2 * _CHARACTERS], count=1)
    return pack.normalize(f"{title[:_CHARACTERS]}\n{lead[:_CHARACTERS]}".strip())
