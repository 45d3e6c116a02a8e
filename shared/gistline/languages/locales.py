"""How a page shows a language, by the Unicode locale data."""

from functools import lru_cache

from babel import Locale, UnknownLocaleError

_RIGHT_TO_LEFT = ("arz", "azb", "dv", "pnb")
"""Those that the locale data lacks."""


@lru_cache(maxsize=512)
def find_locale(code: str) -> Locale | None:
    try:
        return Locale.parse(code)
    except (UnknownLocaleError, ValueError):
        return None


def own_name(code: str) -> str:
    """What the language calls itself, or else its code."""
    name = locale.get_language_name() if (locale := find_locale(code)) else None
    return name[0].title() + name[1:] if name else code


def direction(code: str) -> str:
    """`ltr` or `rtl`."""
    if locale := find_locale(code):
        return locale.text_direction
    return "rtl" if code in _RIGHT_TO_LEFT else "ltr"
