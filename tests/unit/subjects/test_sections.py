import gzip
import json

import pytest
from typer.testing import CliRunner

from gistline.cli.main import app
from gistline.domain.subject import SECTIONS
from gistline.languages import LANGUAGES
from gistline.models.encoder import load_encoder
from gistline.sections.classifier_file import SECTIONS_FILE, load_classifier, read_classifier
from gistline.sections.tags import MOST_TAGS, story_tags
from gistline.training.archive import ArchivedArticle
from tests.commands import write_lines

HEADLINES = {
    "politics": ("Senate passes bill after election debate", "立法會三讀通過選舉條例草案"),
    "world": ("Troops shell border town as ceasefire talks fail", "兩國停火談判破裂 軍隊再度空襲"),
    "business": ("Shares fall as bank cuts profit forecast", "銀行盈利倒退 股價下跌"),
    "technology": ("New phone gets faster chip and software update", "新款手機發布 搭載AI晶片"),
    "science": ("Astronomers find distant galaxy with telescope", "科學家用望遠鏡發現遙遠星系"),
    "health": ("Vaccine cuts cancer risk in patients", "醫生指疫苗可預防癌症"),
    "environment": ("Carbon emissions warm the climate", "氣候暖化 氣溫創新高"),
    "sport": ("Striker scores twice in cup final", "前鋒梅開二度 球隊聯賽奪冠"),
    "entertainment": ("Actress stars in new film and album", "女星主演新電影 開演唱會"),
    "crime": ("Man jailed for murder after police arrest", "男子涉謀殺被警方拘捕"),
    "disaster": ("Earthquake kills dozens as rescuers dig", "地震多人死亡 救援人員搜救"),
    "other": ("Recipe for a holiday chocolate cake", "周末好去處 自助餐優惠"),
}


def meaning(language, text):
    return load_encoder(LANGUAGES[language].encoder).encode([LANGUAGES[language].normalize(text)])[0]


@pytest.mark.parametrize(("language", "column"), [("en", 0), ("zh", 1)])
def test_plain_headlines_get_their_sections_with_a_meaning_and_without(language, column):
    """The model is right about five times in six on real news, so it may miss one of these twelve."""
    texts, section = {name: own[column] for name, own in HEADLINES.items()}, load_classifier().section
    for vectors in ({name: meaning(language, text) for name, text in texts.items()}, {}):
        missed = [name for name, text in texts.items() if section(language, vectors.get(name), [text], ()) != name]
        assert len(missed) <= 1


@pytest.mark.parametrize(
    ("language", "tags", "expected"),
    [
        ("de", [], "other"),
        ("de", ["Ida Marsh", "Fußball"], "sport"),
        ("de", ["Wirtschaft", "Politik"], "business"),
        ("en", ["News / Science & Space"], "science"),
        ("en", ["Health news"], "health"),
        ("zh", ["即時娛樂"], "entertainment"),
    ],
)
def test_tags_decide_where_nothing_else_speaks(language, tags, expected):
    assert load_classifier().section(language, None, [], tags) == expected


def test_a_tag_does_not_outweigh_plain_news():
    text = HEADLINES["disaster"][0]
    assert load_classifier().section("en", meaning("en", text), [text], ["World"]) == "disaster"


def test_tags_are_joined_counted_once_an_article_and_bounded():
    articles = [["rail", "Rail", "RAIL", "Strike"], ["strike"], ["Strike", "Pay"], ["Pay"]]
    assert story_tags(articles, "en") == ("Strike", "Pay", "RAIL")
    assert story_tags([["財經"], ["财经"], ["財經"]], "zh") == ("財經",)
    assert len(story_tags([list(map(str, range(99)))], "en")) == MOST_TAGS


def train(folder, sections):
    """On a paper that files each of `HEADLINES` under one of `sections`, and leaves a third of them unlabelled."""
    rows, labels = [], []
    for copy in ("Monday", "Tuesday", "unlabelled"):
        for (title, _), section in zip(HEADLINES.values(), sections, strict=True):
            text = f"{copy} {section}word" if copy == "unlabelled" else copy
            rows += [
                {"title": title, "text": f"{text} {n}", "source": "Post", "url": f"https://post.example/{section}/{n}"}
                for n in range(2)
            ]
            if copy != "unlabelled":
                labels.append({"article": ArchivedArticle(**rows[-1]).digest, "section": section})
    write_lines(folder / "en.jsonl", labels)
    (corpus := folder / "news.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
    return CliRunner().invoke(app, ["train", "sections", str(corpus), "--labels", str(folder)])


def test_training_learns_the_users_labels_and_the_words_of_unlabelled_articles(tmp_path, own_models):
    shifted = [*SECTIONS[1:], SECTIONS[0]]
    assert train(tmp_path, shifted).exit_code == 0
    section = read_classifier(own_models / SECTIONS_FILE).section
    titles = [title for title, _ in HEADLINES.values()]
    assert [section("en", None, [title], ()) for title in titles] == shifted
    assert [section("de", meaning("de", title), [], ()) for title in titles] == shifted
    assert section("en", None, ["sportword"], ()) == "sport"


def test_training_names_a_section_that_has_no_labels(tmp_path, own_models):
    assert "no article in other" in str(train(tmp_path, [*SECTIONS[:-1], "sport"]).exception)
