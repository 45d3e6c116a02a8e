import json
import random

import pytest
from typer.testing import CliRunner

from gistline.cli.main import app
from gistline.domain.errors import GistlineError
from gistline.evaluation.bcubed import bcubed
from gistline.languages import LANGUAGES
from gistline.models.encoder import load_encoder
from gistline.stories.decision_file import DECISION_FILE, load_matcher
from gistline.stories.grouping import Grouper
from gistline.training.stories.made_streams import Report, make_stream
from tests import news


def write(path, rows):
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return str(path)


def test_bcubed_on_a_worked_example():
    assert bcubed([(1, "a"), (1, "a"), (1, "b"), (2, "b")]) == pytest.approx((2 / 3, 3 / 4))


def test_evaluate_takes_labels_from_groups_or_from_a_gold_file(tmp_path):
    rows = [
        {"id": f"{group}{number}", "title": title, "text": text, "group": group}
        for group, reports in (("quake", news.QUAKE), ("strike", news.STRIKE))
        for number, (title, text) in enumerate(reports)
    ]
    command = ["evaluate", "stories", write(tmp_path / "news.jsonl", rows), "--json"]
    assert json.loads(CliRunner().invoke(app, command).stdout)["bcubed_f1"] == 100
    gold = write(tmp_path / "gold.json", [[{"articles": [row["id"] for row in rows]}]])
    figures = json.loads(CliRunner().invoke(app, [*command, "--gold", gold]).stdout)
    assert (figures["precision"], figures["recall"]) == (100, 50)


def test_evaluate_refuses_a_file_without_labels(tmp_path):
    path = write(tmp_path / "news.jsonl", [{"title": title, "text": text} for title, text in news.QUAKE])
    assert "No article is labelled" in str(CliRunner().invoke(app, ["evaluate", "stories", path]).exception)


def test_prune_refuses_a_time_in_the_future():
    assert isinstance(CliRunner().invoke(app, ["prune", "--before", "2999-01-01"]).exception, GistlineError)


def invented_stories(count, chance):
    def word():
        return "".join(chance.choices("bdfgklmnprstv", k=7))

    common = [word() for _ in range(60)]
    subjects = [[word() for _ in range(12)] for _ in range(count)]
    return [
        [Report(" ".join(own[:3]), " ".join(chance.sample(own, 9) + chance.sample(common, 9))) for _ in range(3)]
        for own in subjects
    ]


def test_a_trained_decision_groups_unseen_stories(tmp_path, own_models):
    chance = random.Random(0)
    rows = [
        {"summary": "Event", "articles": [one._asdict() for one in story]} for story in invented_stories(40, chance)
    ]
    command = ["train", "stories", write(tmp_path / "stories.jsonl", rows)]
    assert CliRunner().invoke(app, command).exit_code == 0 and (own_models / DECISION_FILE).exists()

    arrivals, labels = make_stream(invented_stories(20, chance), "en", chance)
    grouper = Grouper("en", load_matcher("en"), load_encoder(LANGUAGES["en"].encoder).encode)
    grouper.handle_all(arrivals)
    pairs = [(story.id, labels[member.key]) for story in grouper.stories.values() for member in story.members]
    assert min(bcubed(pairs)) > 0.8
