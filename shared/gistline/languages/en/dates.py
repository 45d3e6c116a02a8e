"""Dates in English text."""

import re
from datetime import date, datetime, timedelta

from gistline.domain.events import Period
from gistline.languages.en.calendar_names import MONTHS, WEEKDAYS
from gistline.languages.periods import Unit, day, latest, shifted, weekday, whole

_COUNTS = "a two three four five six seven eight nine ten".split()
_UNITS: dict[str, Unit] = {"day": "day", "week": "week", "month": "month", "year": "year"}
_MONTH = rf"(?:{'|'.join(MONTHS)}|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b\.?)"
_WEEKDAY = "|".join(WEEKDAYS)
_YEAR = r"(?:19|20)\d\d"
_NOT_A_DAY = "".join(
    rf"(?<!\b{word}\ )"
    for word in "a [Tt]he [Ee]very each last next previous following Black Bloody Cyber Super [Oo]vernight".split()
)
"""What stands before a weekday that is a name, a habit, some other week's, or either side of midnight."""

TIME = re.compile(
    rf"""\b(?:
        (?:(?:{_WEEKDAY}),?\ \(?)?
        (?:(?P<month>{_MONTH})\ (?P<day>\d\d?)(?:st|nd|rd|th)?|(?P<day2>\d\d?)(?:st|nd|rd|th)?\ (?P<month2>{_MONTH}))
        (?:,?\ (?P<year>{_YEAR})|\ (?P<past_year>last\ year))?
      | {_NOT_A_DAY}(?P<side>(?i:last|next)\ )?(?P<weekday>{_WEEKDAY})(?!\ (?:last|next)\ week)
      | (?![A-Z](?<=\w\ [A-Z]))  # not "USA Today"
        (?P<near>(?i:today|tonight|this\ (?:morning|afternoon|evening)|yesterday|last\ night|tomorrow))
      | (?<!the\ )(?P<step>(?i:last|next|this))\ (?P<unit>week|month|year)
      | (?P<count>\d\d?|(?i:{"|".join(_COUNTS)}))\ (?P<units>day|week|month|year)s?\ ago
      | (?<=[Ii]n\ |st\ |ly\ |te\ )(?P<whole_month>{_MONTH})(?:\ (?P<its_year>{_YEAR}))?
      | (?<=[Ii]n\ )(?P<whole_year>{_YEAR})
    )(?![\w])""",
    re.VERBOSE,
)


def resolve(time: re.Match[str], published: datetime | None) -> Period | None:
    """The days meant. Without a publication time, only a date that names its year has any."""
    month_name = time["month"] or time["month2"] or time["whole_month"]
    month = next((n for n, name in enumerate(MONTHS, 1) if month_name and name[:3] == month_name[:3]), 1)
    number = int(time["day"] or time["day2"] or 0)
    unit: Unit = "day" if number else "month" if month_name else "year"
    if year := time["year"] or time["its_year"] or time["whole_year"]:
        return whole(unit, date(int(year), month, number or 1))
    if published is None:
        return None
    today = published.date()
    if time["past_year"]:
        return day(date(today.year - 1, month, number))
    if month_name and number:
        return day(latest(month, number, today))
    if month_name:
        return whole("month", date(today.year - (month > today.month), month, 1))
    if time["weekday"]:
        return _weekday(time, today)
    if time["near"]:
        return day(today + timedelta({"yesterday": -1, "last night": -1, "tomorrow": 1}.get(time["near"].lower(), 0)))
    if time["step"]:
        unit, count = _UNITS[time["unit"]], {"last": -1, "this": 0, "next": 1}[time["step"].lower()]
    else:
        word = time["count"].lower()
        unit, count = _UNITS[time["units"]], -(int(word) if word.isdecimal() else _COUNTS.index(word) + 1)
    return whole(unit, shifted(today, unit, count))


def _weekday(time: re.Match[str], today: date) -> Period:
    number = WEEKDAYS.index(time["weekday"])
    side = (time["side"] or "").lower()
    if side == "next ":
        return day(weekday(number, today + timedelta(7)))
    when = weekday(number, today - timedelta(bool(side)))
    # On Saturday, "last Friday" is yesterday to some, and a week before to others.
    if side and (today - when).days <= 2:
        return Period(when - timedelta(7), when)
    # Six days back is tomorrow's name, and it may be tomorrow already where the writer is.
    return Period(when, today + timedelta(1)) if not side and (today - when).days == 6 else day(when)
