"""The words that show what kind of name a run of capitalised words is."""

from gistline.languages.en.calendar_names import MONTHS, WEEKDAYS
from gistline.languages.syntax import words

ROLES = words(
    """Mr Mrs Ms Miss Dr Prof Professor Sir Dame Lord President Minister Premier Chancellor Secretary VP General
    Senator Sen Rep Representative Congressman Congresswoman Governor Gov Mayor Speaker Leader Chair Chairman Chairwoman
    Ambassador Envoy Judge Attorney Prosecutor Sheriff Detective Det Officer Chief Commissioner Director Adviser Advisor
    Spokesman Spokeswoman Spokesperson Gen Col Lt Sgt Capt Captain Admiral Adm Coach CEO CFO PM CM MP MLA Ayatollah
    Rabbi Bishop Archbishop Cardinal Rev Actor Actress Singer Rapper Comedian Quarterback QB"""
)
"""What follows one of these is a person's name."""
ORGANISATIONS = words(
    """Inc Corp Corporation Co Ltd PLC LLC Company Group Holdings Industries Technologies Systems Electronics Motors
    Motor Airlines Airways Bank Capital Partners Pharmaceuticals Labs Studios Entertainment Bakery Brewery Party Union
    Association Federation Council Commission Committee Authority Agency Administration Department Ministry Bureau
    Office Service Services Board Court Police Army Navy Force Forces Guard Command Parliament Assembly Foundation Trust
    Fund Society Institute University College School Academy Hospital Clinic Museum Orchestra Organization Organisation
    Alliance Coalition Movement Club FC Rovers Wanderers United League Exchange Center Centre"""
)
PLACES = words(
    """City County Province District Region Island Islands Bay Beach Coast River Lake Sea Ocean Gulf Strait Canal Valley
    Mountains Mountain Hills Peninsula Desert Forest Park Square Street Road Avenue Bridge Airport Harbour Harbor
    Stadium Hotel Inn House Heights Springs Township Dam Prefecture Temple"""
)
"""Either kind ends in one of its words, or has it before "of"."""
PLACE_STARTS = words("Mount Mt Lake Port Fort Cape San Isle")
DATES = words("Jan Feb Aug Sept Oct Nov Dec").union(WEEKDAYS, MONTHS)
