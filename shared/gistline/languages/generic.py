"""What is assumed of a language whose pack does not say otherwise."""

import re
from dataclasses import dataclass

MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
NOTHING = re.compile("(?!)")
WORD = re.compile(r"(?:[A-Za-z]\.){2,}|\d+(?:[.,]\d+)+|[^\W_]+(?:['’][^\W_]+)*")
UNBROKEN = re.compile(
    r"[·•]."  # the middle of a transcribed name
    r"|[$£€]?[A-Za-z0-9À-ž]+(?:(?:[-–/&.'’]|(?<=\d)[,:](?=\d))[A-Za-z0-9À-ž]+)*[%％]?"  # COVID-19, $7.85, 3:1
)
_NAME = r"[A-ZÀ-Þ][\w.'’-]*(?: (?:[A-ZÀ-Þ][\w.'’-]*|of|de|da|es|al)){0,3}"
_PLACE = rf"{_NAME}(?:(?:/|, ){_NAME}){{0,3}}"
_DAY = r"(?:, (?:[A-Z]\w+\.? \d\d?|\d\d?(?:\w\w|\.)? [A-Z]\w+)(?:,? \d{4})?)?"
_AGENCY = r"\((?:[A-Z]|dpa)[\w., /-]{0,20}\)"
_DASH = r"\s?(?:—|–|--|-\s)\s*"
DATELINE = re.compile(
    rf"^[•►\u200b ]*(?:\[[^\]]{{2,30}}\] )?(?:"
    rf"(?=[A-ZÀ-Þ.]{{2}}[A-ZÀ-Þ .]){_PLACE}{_DAY}(?:\s?{_AGENCY})?{_DASH}"
    rf"|(?:{_PLACE}{_DAY}\s?)?{_AGENCY}{_DASH}(?![a-z])"
    rf"|{_PLACE}{_DAY}{_DASH}(?=[A-Z\"“])(?!.*(?:—|–|--| - ))"  # with a second dash, it is the subject
    rf"|(?:{_PLACE} )?\((?:CNN|AP|Reuters|AFP)\w{{0,9}}\)\s*"
    rf"|[A-Z][A-Z -]{{3,24}}(?:, [A-Z][\w. ]{{1,20}})?(?: {_AGENCY})?: |Exclusive: |{_DASH}"
    r"|(?<=\S ))"
)
"""The forms of the news agencies, such as "PARIS (AFP) -", and the marks that a feed puts before a text."""
MISSED_BREAK = re.compile(
    r"(?<=[。！？])\s*(?=[0-9a-z])(?![^「“（《]*[」”）》])"  # not inside a quotation
    r"|(?<=[^\W\d]{4}\.)(?<!prox\.)(?<![Ss]ept\.) (?=\d{1,3} )(?![^\"“„«]*[\"”»])"
)
"""The splitter ends no sentence before a figure."""
BRACKETED = r"【[^】]{0,20}】|[(（][^)）]{0,30}[)）]|\s"


@dataclass(frozen=True, slots=True, kw_only=True)
class Tuning:
    """The numbers that are set by hand for each language."""

    story_bar: float = 0.25
    """Articles are one story if the mean chance of that, over their pairs, is above this."""
    moving_bar: float | None = 0.35
    """The mean chance above which an article moves to a story that suits it better. With None, none moves."""
    saga_breadth: float = 0.12
    """How much looser a large saga may be than a small one. See `Partition`."""
    opening: int = 1000
    """Characters of a body that are read for a summary under a title, and a third of those read without one."""
    summary_grams: int = 7
    """The usual length of an editor's summary."""
    pull: float = 5
    """The log-probability that the shortener gives up for a gram that an editor's summary is sure to have."""
    event_lengths: tuple[int, int, int] = (4, 24, 36)
    """The shortest wording of an event, the longest that needs no cutting, and the longest, by `Language.size`."""
