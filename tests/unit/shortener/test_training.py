"""`gistline train shortener` on invented labels."""

import gzip
import json
from itertools import product

from typer.testing import CliRunner

from gistline.cli.train import app as train
from gistline.domain.errors import GistlineError
from gistline.domain.verdict import Phrase
from gistline.shortener.lattice import shortenings, topics
from gistline.shortener.loading import load_reader
from gistline.shortener.model import Shortener, read_network
from gistline.training.shortener import building

UNSEEN, *SUBJECTS = product("Avon Kell Dorn Tarn".split(), "harbour bridge school road".split())
TITLE = "{0} council closes the old {1} after a week of storms"
NEWS, TOPIC, BROKEN = "{0} council closes {1} after storms", "{0} council and the old {1}", "closes the old"


def run(folder):
    (corpus := folder / "corpus.jsonl.gz").write_bytes(gzip.compress(b""))
    return CliRunner().invoke(
        train, ["shortener", str(corpus), "--language=en", f"--labels={folder}", f"--out={folder}"]
    )


def label(path, letters):
    path.parent.mkdir()
    lines = (
        {"source": TITLE.format(*one), "labels": [[[text.format(*one)], letter] for text, letter in letters.items()]}
        for one in SUBJECTS
    )
    path.write_text("\n".join(map(json.dumps, lines)))


def test_it_learns_the_cuts_topics_and_verdicts_of_its_labels_and_the_stricter_ones_win(tmp_path, monkeypatch):
    monkeypatch.setattr(building, "_PASSES", 40)  # These labels fill one batch.
    label(tmp_path / "summaries/en-round-1.jsonl", {NEWS: "n", BROKEN: "n"})
    label(tmp_path / "shortener/en-round-1.jsonl", {TOPIC: "S", BROKEN: "b"})
    assert run(tmp_path).exit_code == 0

    shortener, title = (
        Shortener(read_network(tmp_path / "shortening-en.safetensors"), load_reader("en")),
        TITLE.format(*UNSEEN),
    )
    [lattice] = shortener.lattices([title])
    units, gains = lattice.units, [0] * len(lattice.tenses)
    assert units.spell(next(shortenings(units, lattice.news, gains)).kept, {}) == NEWS.format(*UNSEEN)
    kept, links, _ = topics(lattice, gains)[0]
    assert units.spell(kept, units.linked(links)) == TOPIC.format(*UNSEEN)
    asked = [Phrase(language="en", text=one.format(*UNSEEN), source=title) for one in (NEWS, TOPIC, BROKEN)]
    news, topic, broken = shortener.judge(asked)
    assert min(news.news, topic.topic, broken.broken) > 0.5


def test_a_folder_with_no_labels_is_named(tmp_path):
    error = run(tmp_path).exception
    assert isinstance(error, GistlineError) and "en-round-1.jsonl" in str(error)
