"""What publishers call each section, in English and the larger European languages. Feeds mix them freely."""

import re
from collections.abc import Mapping

from gistline.domain.subject import Section

TAG_PARTING = re.compile(r"[/>|,:&+、｜]| (?:and|und|et|y|e|-) ")
"""Between the parts of a tag such as "News / Science & Space"."""


def by_word(lists: Mapping[Section, str]) -> dict[str, Section]:
    return {word: section for section, words in lists.items() for word in words.split()}


SECTION_WORDS = by_word(
    {
        "politics": """politics political policy election elections government congress parliament politik inland
            politique política politica politiek политика""",
        "world": """world international foreign diplomacy war middle-east ausland monde internacional mundo esteri
            mondo buitenland мир""",
        "business": """business economy economics finance financial markets money companies investing stocks property
            real-estate personal-finance wirtschaft finanzen börse économie economie entreprises bourse economía
            economia negocios mercados экономика бизнес""",
        "technology": """technology tech gadgets computing software ai artificial-intelligence games gaming video-games
            cybersecurity internet technik technologie digital netzwelt numérique tecnología tecnologia технологии""",
        "science": """science sciences space astronomy physics archaeology biology wissenschaft wissen ciencia ciência
            scienza wetenschap наука""",
        "health": """health global-health medicine medical wellness healthcare gesundheit medizin santé sante salud
            saúde salute gezondheid здоровье""",
        "environment": """environment climate climate-change climate-crisis wildlife sustainability pollution umwelt
            klima environnement planète climat medio-ambiente clima ambiente экология""",
        "sport": """sport sports football soccer cricket rugby rugby-union tennis golf basketball baseball hockey nfl
            nba mlb nhl boxing racing formula-1 olympics athletics cycling fußball fussball deportes fútbol futebol
            esportes desporto calcio voetbal спорт""",
        "entertainment": """entertainment culture arts art film films movies music tv television books stage theatre
            celebrity celebrities showbiz pop-culture bollywood kultur unterhaltung kino cinéma cinema musique cultura
            cine música spettacoli cultuur культура""",
        "crime": """crime true-crime courts police kriminalität justiz faits-divers sucesos tribunales cronaca
            криминал""",
        "disaster": """disaster disasters natural-disasters accidents earthquake earthquakes floods flooding wildfires
            hurricanes extreme-weather unwetter katastrophen catastrophes intempéries desastres""",
        "other": """lifestyle lifeandstyle life-style food recipes travel fashion style beauty dining shopping puzzles
            crosswords horoscope education religion reise reisen voyage mode cuisine viajes gastronomía moda""",
    }
)
