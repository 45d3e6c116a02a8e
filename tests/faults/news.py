"""An endless, seeded stream of invented articles: four on each event, in English and Chinese by turns."""

import itertools
import random
from datetime import UTC, datetime, timedelta

START = datetime(2015, 1, 1, tzinfo=UTC)
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
CHARACTERS = "安北昌川德东丰福高光海和河华江金康兰林龙明南宁平青泉山石松泰天通文西溪新兴阳永玉云泽州"
ENGLISH = {
    "titles": ["{what} hits {place}", "{what} hits {place}, injuring {n}", "{place} counts cost of {what}"],
    "what": ["Flood", "Storm", "Fire", "Landslide", "Blizzard", "Explosion", "Tornado", "Drought"],
    "lead": "The {what} hit {place} in {region} province.",
    "facts": [
        "It injured {n} people in {place}.",
        "Mayor {person} declared an emergency.",
        "Crews closed the {region} highway.",
        "Volunteers opened {n} shelters near {place}.",
        "{person} thanked the rescuers.",
        "Engineers repaired the {place} bridge.",
    ],
    "name": lambda chance: "".join(chance.choices(SYLLABLES, k=4)).title(),
}
CHINESE = {
    "titles": ["{place}发生{what}", "{place}{what}致{n}人受伤", "{region}{place}突发{what}"],
    "what": ["洪灾", "火灾", "滑坡", "爆炸", "地震", "雪灾", "车祸", "塌方"],
    "lead": "{region}省{place}发生{what}。",
    "facts": [
        "事故造成{n}人受伤。",
        "市长{person}赶赴现场。",
        "交警封闭了{region}高速。",
        "{place}政府疏散居民{n}人。",
        "{person}慰问了伤员。",
        "工人修复了{place}大桥。",
    ],
    "name": lambda chance: "".join(chance.choices(CHARACTERS, k=3)),
}


def articles(seed):
    chance, numbers = random.Random(seed), itertools.count()
    for style in itertools.cycle([ENGLISH, CHINESE]):
        event = {name: style["name"](chance) for name in ("place", "region", "person")}
        event |= {"what": chance.choice(style["what"]), "n": chance.randrange(2, 900)}
        for _ in range(4):
            number = next(numbers)
            yield {
                "id": f"{seed}-{number}",
                "title": chance.choice(style["titles"]).format_map(event),
                "text": " ".join([style["lead"], *chance.sample(style["facts"], 3)]).format_map(event),
                "source": f"Outlet {chance.randrange(20)}",
                "published_at": (START + timedelta(minutes=30 * number)).isoformat(),
            }
