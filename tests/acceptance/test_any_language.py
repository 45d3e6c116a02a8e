"""Languages that have no pack, through `gistline run` with the real encoder."""

import pytest

from gistline.languages.generic import MULTILINGUAL_ENCODER
from gistline.languages.length import fits
from gistline.models.files import download_folder
from gistline.models.hub import folder_name
from gistline.runtime.settings import Settings
from gistline.runtime.system import open_database
from gistline.store import reading
from tests import news
from tests.commands import Home, grouping, write_lines
from tests.downloads import lend_encoders
from tests.world_news import REPORTS

NAMESAKES = [{"id": "film", "title": "《鬼滅の刃》票房破10億"}, {"id": "tea", "title": "奈雪の茶上市"}]


def records(code, reports):
    return [
        {"id": f"{code}{n}", "source": f"Outlet {n}", "title": title, "text": text, "published_at": "2026-03-02"}
        for n, (title, text) in enumerate(reports)
    ]


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    folder = tmp_path_factory.mktemp("world")
    home = Home(folder / "home")
    given = [record for code, reports in (REPORTS | {"en": news.QUAKE}).items() for record in records(code, reports)]
    reprint = records("de", REPORTS["de"])[0] | {"id": "copy", "source": "Copier"}
    stories = home.stories("run", write_lines(folder / "world.jsonl", [*given, reprint, *NAMESAKES]))
    with open_database(Settings(home=home.path)) as database:
        yield home, stories, database


def rows(database, query):
    with database.transaction() as cursor:
        cursor.execute(query)
        return [tuple(row) for row in cursor]


def test_each_language_has_its_own_stories(world):
    _, stories, database = world
    expected = [{f"{code}0", f"{code}1"} | ({"copy"} if code == "de" else set()) for code in REPORTS]
    expected += [{f"{code}2"} for code in REPORTS] + [{"en0", "en1", "en2"}, {"film"}, {"tea"}]
    assert grouping(stories) == set(map(frozenset, expected))
    assert rows(database, "select id from gistline_api.articles where reprint_of is not null") == [("copy",)]
    assert reading.languages(database) == sorted([*REPORTS, "en", "zh"])


def test_each_language_gets_sections_from_run_and_from_summarize(world, tmp_path):
    home, stories, _ = world
    grouped = [one | {"group": code} for code, reports in REPORTS.items() for one in records(code, reports[:2])]
    summarized = home.stories("summarize", write_lines(tmp_path / "grouped.jsonl", grouped))
    quakes = [story for story in (*stories, *summarized) if f"{story['language']}0" in story["articles"]]
    assert [story["section"] for story in quakes] == ["disaster"] * (2 * len(REPORTS) + 1)


def test_summaries_and_keywords_are_an_outlets_unbroken_words(world):
    _, stories, _ = world
    for story in (story for story in stories if story["language"] in REPORTS):
        titles, texts = zip(*REPORTS[story["language"]], strict=True)
        assert fits(story["summary"])
        assert any(story["summary"] in " ".join(title.split()) for title in titles)
        assert story["keywords"]
        assert all(keyword in "\n".join(titles + texts) for keyword in story["keywords"])


def test_one_event_is_linked_across_languages_and_no_other_is(world):
    _, stories, database = world
    quakes = {int(story["id"]) for story in stories if len(story["articles"]) > 1}
    links = rows(
        database, "select story_id, related_id from gistline_api.related_stories where relation = 'translation'"
    )
    pairs = {(one, other) for one in quakes for other in quakes - {one}}
    assert set(links) <= pairs
    assert len(set(links)) >= 0.9 * len(pairs)  # The encoder's Hebrew is only near enough to most.


def test_a_correction_keeps_the_storys_id_and_a_retraction_takes_its_words(world, tmp_path):
    home, stories, _ = world
    [before] = (story for story in stories if "ru0" in story["articles"])
    first, second, _ = records("ru", REPORTS["ru"])
    corrected = second | {"title": "В Перу при землетрясении погибли 14 человек"}
    home.call("run", write_lines(tmp_path / "changes.jsonl", [corrected, first | {"retracted": True}]))
    [after] = home.stories("story", before["id"])
    assert (after["id"], after["articles"], after["summary"]) == (before["id"], ["ru1"], corrected["title"])


def test_without_the_encoder_its_articles_wait_and_the_others_go_on(tmp_path):
    models = lend_encoders(tmp_path / "models")
    (models / folder_name(MULTILINGUAL_ENCODER)).unlink()
    for parser in download_folder().glob("en_core*"):
        (models / parser.name).symlink_to(parser)
    cut_off = Home(tmp_path / "home", model_dir=models)
    cut_off.environment |= {"HF_HUB_OFFLINE": "1"}
    path = write_lines(tmp_path / "two.jsonl", records("de", news.DE_STORM) + records("en", news.QUAKE[:1]))
    done = cut_off.call("run", path, "--json", status=1)
    assert '"articles":["en0"]' in done.stdout
    assert "set aside 2 of the articles in de: Cannot fetch" in done.stderr
    assert "gistline fetch" in cut_off.call("status", status=1).stderr
    assert grouping(Home(cut_off.path).stories("run", path)) == {frozenset({"de0", "de1"}), frozenset({"en0"})}
