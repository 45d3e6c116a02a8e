"""What stored features and sketches were made with. Those of another version are never compared with today's.

After a model changes, an article's features and its story's sketch are made again before a new article of nearby days
is grouped, and the log says `features.renewed`.
"""

from gistline.languages import LANGUAGES
from gistline.lexicon.background import background_name
from gistline.models.files import version
from gistline.models.hub import folder_name

_CODE = 5
"""Raise it when `describe` or `weigh` changes so much that old features no longer match new ones."""


def sketch_version(language: str) -> str:
    """Other frequencies of words change a sketch little, so a saga outlives them."""
    return f"{_CODE} {version(folder_name(LANGUAGES[language].encoder))}"


def features_version(language: str) -> str:
    return f"{sketch_version(language)} {version(background_name(language))}"
