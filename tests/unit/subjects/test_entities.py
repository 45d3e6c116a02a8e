from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistline.domain.coverage import Coverage, Document
from gistline.entities.finding import MOST_ENTITIES, find_entities
from gistline.languages import LANGUAGES
from gistline.languages.en.parser import MODEL
from gistline.parsing.download import spacy_model


def coverage(language, *texts):
    """Each text's first line is its title."""
    at = datetime(2026, 3, 2, tzinfo=UTC)
    parts = enumerate(text.partition("\n")[::2] for text in texts)
    documents = (Document(key=key, title=title, text=text, published_at=at, outlet="") for key, (title, text) in parts)
    return Coverage(language=language, documents=tuple(documents))


def entities(language, *texts):
    return {one.name: one for one in find_entities([coverage(language, *texts)])[0]}


def kinds(language, *texts):
    return {name: one.kind for name, one in entities(language, *texts).items()}


@pytest.mark.parametrize(
    ("language", "texts", "name", "aliases"),
    [
        ("en", ["Trump signs order", "Donald Trump's order stands"], "Donald Trump", {"Trump"}),
        ("en", ["Mayor Ida Brandvold quits", "Why Brandvold quit", "Brandvold is out"], "Ida Brandvold", {"Brandvold"}),
        ("en", ["Talks in the U.S. fail", "US talks fail"], "United States", {"US"}),
        ("en", ["A fine for Denholt Water Authority", "DWA is fined"], "Denholt Water Authority", {"DWA"}),
        ("zh", ["川普簽署命令", "特朗普簽署新命令"], "特朗普", {"川普"}),
        ("zh", ["議員陳嘉朗表示反對", "议员陈嘉朗表示将会反对"], "陳嘉朗", {"陈嘉朗"}),
        ("de", ["Jens Brandvold tritt zurück"], "Jens Brandvold", set()),
    ],
)
def test_the_spellings_of_a_name_are_one_entity(language, texts, name, aliases):
    found = entities(language, *texts)
    assert list(found) == [name]
    assert aliases <= set(found[name].aliases)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "WHO warns of measles", {"World Health Organization": "organisation"}),
        ("en", "Who is to blame, and who will tell us?", {}),
        ("en", "The Man Who Came In From The Cold", {}),
        ("en", "WHO WILL PAY FOR THE FLOOD?\nNobody knows who will pay.", {}),
        ("en", "An apple a day, and turkey for dinner", {}),
        ("en", "A win for Ohio Gov. Dana Holt", {"Ohio": "place", "Dana Holt": "person"}),
        ("en", "A vote for Vice-President Orla Venn", {"Orla Venn": "person"}),
        ("en", "Rep. Jim Jordan objects\nOn Monday, Jordan said no.", {"Jim Jordan": "person"}),
        ("en", "A loss for the Boston Bruins", {"Boston Bruins": "organisation"}),
        ("en", "Will Canadians vote?", {}),
        ("en", "Storm nears\nIt came on Monday. Matt Orrin reports.", {}),
        ("zh", "其中国家队的表现最好", {}),
        ("zh", "伤者被送往屯门医院（记者陈嘉朗）", {"屯门医院": "organisation"}),
        ("zh", "教授徐蓁教授表示满意", {"徐蓁": "person"}),
        ("fr", "Anne-Sophie Vasque quitte la Belgique", {"Anne-Sophie Vasque": "person", "Belgique": "place"}),
        ("ja", "フランスで地震", {"フランス": "place"}),
    ],
)
def test_what_is_a_name_and_of_which_kind(language, text, expected):
    assert kinds(language, text) == expected


def test_the_tagger_judges_unlisted_names_and_is_not_fetched_for_that(monkeypatch, own_models):
    text = "Aid for Peru\nThe envoy met Tarique Rahman on Monday."
    assert kinds("en", text) == {"Peru": "place"}
    monkeypatch.undo()
    spacy_model(MODEL)
    assert kinds("en", text) == {"Peru": "place", "Tarique Rahman": "person"}


def test_a_relative_does_not_take_a_well_known_surname():
    assert kinds("en", "Melania Trump joins Trump on stage") == {"Melania Trump": "person", "Donald Trump": "person"}


def test_the_most_reported_comes_first_and_one_outlets_aside_is_left_out():
    texts = ["Chile sends aid to Peru", "Peru thanks Chile", "Quake hits Peru", "Peru mourns, and so does Norway"]
    assert list(entities("en", *texts)) == ["Peru", "Chile"]


PIECES = [
    *"Trump|Dana Holt|Gov.|of|the|and|WHO|'s|U.S.|Bank|Jr.|Jean-|Peru|al-|&|, 34,|(|*|\\|\"|-|\n|\0| | | ".split("|"),
    *"川普|總統|陳嘉朗|·|表示|大學|邨|香港|街|《|》|记者|İ|\U00020000".split("|"),
]
TEXTS = st.lists(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), min_size=1, max_size=4)


@given(st.sampled_from(["en", "zh", "de", "xx"]), TEXTS, TEXTS)
def test_any_text_gives_distinct_names_that_it_holds_whatever_is_in_the_batch(language, texts, others):
    [alone] = find_entities([coverage(language, *texts)])
    assert find_entities([coverage(language, *others), coverage(language, *texts)])[1] == alone
    assert len({one.name for one in alone}) == len(alone) <= MOST_ENTITIES
    said = LANGUAGES[language].form(" ".join(texts))
    assert all(any(LANGUAGES[language].form(form) in said for form in (one.name, *one.aliases)) for one in alone)
