"""Countries and large cities in any language, from the Unicode locale data."""

from collections.abc import Iterator

from gistline.languages.locales import find_locale
from gistline.languages.name_table import Entry

_CONTINENTS = ("002", "003", "005", "142", "150")
_NO_PLACES = frozenset({"EU", "EZ", "UN", "QO", "XA", "XB", "ZZ", "JE", "RE"})
"""Bodies, codes for tests, and two islands whose names are common words."""
_CITIES = {
    "Africa": "Accra Addis_Ababa Algiers Cairo Casablanca Dakar Johannesburg Kampala Khartoum Kinshasa Lagos Mogadishu "
    "Nairobi Tripoli Tunis",
    "America": "Bogota Caracas Chicago Denver Detroit Havana Los_Angeles Mexico_City New_York Sao_Paulo Toronto "
    "Vancouver",
    "Asia": "Baghdad Baku Bangkok Beirut Damascus Dhaka Dubai Jakarta Jerusalem Kabul Karachi Kuala_Lumpur Manila "
    "Pyongyang Riyadh Seoul Shanghai Taipei Tehran Tokyo",
    "Australia": "Brisbane Melbourne Perth Sydney",
    "Europe": "Amsterdam Athens Belgrade Berlin Brussels Bucharest Budapest Copenhagen Dublin Helsinki Istanbul Kiev "
    "Lisbon London Madrid Minsk Moscow Oslo Paris Prague Rome Stockholm Vienna Warsaw Zurich",
}
"""Those that name a time zone, which is why the data has them."""


def world_places(*locale_codes: str) -> Iterator[Entry]:
    """Each place as each of the locales spells it."""
    locales = list(filter(None, map(find_locale, locale_codes)))
    for code in map(str, locales[0].territories if locales else ()):
        if code in _CONTINENTS or (code.isalpha() and code not in _NO_PLACES):
            yield "place", [locale.territories[code] for locale in locales]
    for region, cities in _CITIES.items() if locales else ():
        for city in cities.split():
            zones = (locale.time_zones.get(f"{region}/{city}", {}) for locale in locales)
            yield "place", [zone.get("city", city.replace("_", " ")) for zone in zones]
