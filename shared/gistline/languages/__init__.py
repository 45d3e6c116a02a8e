"""The languages that Gistline reads, by their ISO 639-1 codes."""

from gistline.languages.base import Language, fits
from gistline.languages.chinese import Chinese
from gistline.languages.english import English

__all__ = ["LANGUAGES", "Language", "fits"]

LANGUAGES: dict[str, Language] = {language.code: language for language in (English(), Chinese())}
