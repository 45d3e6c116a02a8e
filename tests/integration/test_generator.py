"""The shipped weights on real parses, and training on a user's own files."""

import gzip
import json
from functools import cache
from itertools import product

import msgspec
import pytest
from typer.testing import CliRunner

from gistline.cli.train import app
from gistline.domain.errors import GistlineError
from gistline.languages import LANGUAGES
from gistline.models.manifest import manifest
from gistline.parsing import load_parser
from gistline.runtime.settings import Settings
from gistline.summaries.writers.event_pg.generator import Generator
from gistline.summaries.writers.event_pg.semantic_graph import event_graph
from gistline.summaries.writers.event_pg.storage import generator_name
from gistline.training.archive import ArchivedArticle
from gistline.training.corpus import CorpusArticle, CorpusRecord
from gistline.training.generator.preparation import make_cut_examples
from gistline.training.generator.trainer import make_dataset

PLACES = ["Velmora", "Tarnwick", "Ostrava Bay", "Quillon", "Brindle", "Marlowe", "Kestrel", "Dunmere"]
THINGS = ["ferry", "bridge", "airport", "library", "stadium"]


@cache
def parser(language):
    return load_parser(language, Settings.from_environment())


def beams(language, sentence):
    keywords = dict.fromkeys(LANGUAGES[language].terms(sentence), 1.0)
    graph = event_graph(language, parser(language).parse([sentence]), keywords, 1)
    return [beam.text for beam in Generator.load(language).generate([graph])[0]]


@pytest.mark.parametrize(
    ("language", "sentence", "expected"),
    [
        (
            "en",
            "The Velmora Senate approved a ferry tax on Tuesday, after a debate that lasted all night.",
            "Senate approves ferry tax",
        ),
        ("zh", "记者从有关部门获悉，12日上午，青岚县发生5.2级地震，当地已启动应急响应。", "青岚县发生5.2级地震"),
        ("zh", "記者從有關部門獲悉，12日上午，青嵐縣發生5.2級地震，當地已啟動應急響應。", "青嵐縣發生5.2級地震"),
    ],
)
def test_the_shipped_weights_write_a_headline_about_an_invented_place(language, sentence, expected):
    assert any(expected in text for text in beams(language, sentence)[:3])


def test_the_shipped_weights_are_small():
    assert sum(manifest()[generator_name(language)].path.stat().st_size for language in ("en", "zh")) < 26e6


def train(tmp_path, records, *options):
    path = tmp_path / "records.jsonl"
    path.write_text("\n".join(map(json.dumps, records)))
    arguments = [str(path), "--language", "en", "--out", str(tmp_path / "models"), *options]
    return CliRunner().invoke(app, ["generator", *arguments], catch_exceptions=False)


def lead(place, thing):
    return f"Engineers in {place} closed the {thing} after an inspection found cracks, officials said."


def test_a_users_own_style_is_learnt_and_then_served(tmp_path, monkeypatch):
    pairs = [{"source": lead(p, t), "target": f"Cracks in {p} {t}"} for p in PLACES for t in THINGS]
    articles = [{"title": "Quillon tunnel closed over cracks", "text": lead("Quillon", "tunnel")}]
    story = {"summary": "Cracks in Quillon tunnel", "articles": [*articles, {"text": "Cracks shut a Quillon tunnel."}]}
    started = train(tmp_path, [*pairs, story], "--epochs", "1")
    resumed = train(tmp_path, [*pairs, story], "--epochs", "10")
    assert resumed.stderr.startswith(started.stderr) and "generator-en.safetensors" in resumed.stdout
    left = [path for path in (tmp_path / "models").rglob("*") if path.is_file()]
    assert {path.suffix for path in left} == {".safetensors"} and len({path.parent for path in left}) == 2
    assert not any(b"velmora" in path.read_bytes().lower() for path in left)
    unseen = lead("Harrowgate", "museum")
    shipped = beams("en", unseen)[0]
    monkeypatch.setenv("GISTLINE_MODEL_DIR", str(tmp_path / "models"))
    assert beams("en", unseen)[0] == "Cracks in Harrowgate museum" != shipped


def test_training_from_nothing_builds_its_own_vocabulary(tmp_path, monkeypatch):
    pairs = [{"source": lead(p, t), "target": f"Cracks in {p} {t}"} for p in PLACES for t in THINGS]
    train(tmp_path, pairs, "--fresh", "--epochs", "2")
    monkeypatch.setenv("GISTLINE_MODEL_DIR", str(tmp_path / "models"))
    assert "velmora" in Generator.load("en").network.vocabulary.forms


def test_records_that_teach_nothing_are_refused(tmp_path):
    with pytest.raises(GistlineError, match="0 training"):
        train(tmp_path, [{"source": lead(place, "ferry"), "target": f"Unrelated words {place[0]}"} for place in PLACES])


def test_records_in_another_language_are_refused(tmp_path):
    with pytest.raises(GistlineError, match="not in en"):
        train(tmp_path, [{"source": "青岚县发生5.2级地震，当地已启动应急响应。", "target": "青岚县发生地震"}])


def test_a_label_is_taught_on_one_body_but_on_no_title_that_reorders_it():
    articles = (
        CorpusArticle("Inspectors find cracks in Quillon tunnel after survey", "The Quillon tunnel has deep cracks."),
        CorpusArticle("Quillon tunnel cracks worry inspectors", "A tunnel in Quillon was closed because of cracks."),
    )
    story = CorpusRecord(summary="Cracks in Quillon tunnel", articles=articles)
    ends = [graph.sentence[-1].text for graph, _ in make_cut_examples("en", [story], parser("en"))]
    assert sorted(ends) == [".", "survey"]


def test_labels_teach_a_cut_from_whichever_title_holds_it(tmp_path):
    articles, labels = [], []
    for place, thing in product(PLACES, THINGS):
        titles = [f"{place} {thing} shut", f"Inspectors find cracks in {place} {thing} after a long survey"]
        articles += (own := [ArchivedArticle(title=title) for title in titles])
        cut = [[0, titles[1].index(" after")]]
        labels.append(
            {"articles": [one.digest for one in own], "source": [own[1].digest, 0, len(titles[1])], "summary": cut}
        )
    corpus, path = tmp_path / "corpus.jsonl.gz", tmp_path / "labels.jsonl"
    corpus.write_bytes(gzip.compress(msgspec.json.Encoder().encode_lines(articles)))
    path.write_text("\n".join(map(json.dumps, labels)))
    arguments = ["generator", str(corpus), "--labels", str(path), "--language", "en", "--out", str(tmp_path)]
    assert "Epoch 1 was the best" in CliRunner().invoke(app, [*arguments, "--epochs", "1"]).stdout
    dataset = make_dataset([corpus], "en", Settings.from_environment(), path)
    assert len(dataset.training + dataset.validation) == len(labels)
    assert {graph.sentence[-1].text for graph, _ in dataset.training} == {"survey"}

    corpus.write_bytes(gzip.compress(msgspec.json.Encoder().encode_lines(articles[1:])))
    assert f"lacks the labelled article {articles[0].digest}" in str(CliRunner().invoke(app, arguments).exception)
