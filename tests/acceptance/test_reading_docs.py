"""Follows the tutorial and the pages about reading as a new user would, on the demo's sample."""

import json
import os
import re
import shlex
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import msgspec
import pytest
import requests

from gistline.domain.story import Story
from gistline.store.database import Database
from tests.commands import GISTLINE, SAMPLE, Home, wait_for, write_lines

DOCS = Path(__file__).parents[2] / "docs"


def examples(language):
    text = "".join((DOCS / name).read_text(encoding="utf-8") for name in ("reading.md", "web.md"))
    found = re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert found
    return found


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("demo"))
    home.environment["PATH"] = os.pathsep.join([str(Path(GISTLINE).parent), os.environ["PATH"]])
    with home.up():
        home.call("publish", "--wait", SAMPLE)
        yield home


def test_the_shell_examples_show_stories(demo):
    address = f"127.0.0.1:{demo.environment['GISTLINE_WEB_PORT']}"
    summaries = [story["summary"] for story in requests.get(f"http://{address}/api/trending").json()["stories"]]
    for example in examples("sh"):
        command = example.replace("127.0.0.1:8740", address)
        shown = subprocess.check_output(command, shell=True, env=demo.environment, text=True)
        assert any(summary in shown for summary in summaries), example


def test_the_tutorial_shows_a_story_and_corrects_it(demo):
    steps = (DOCS / "tutorial.md").read_text(encoding="utf-8").partition("## 4.")[2]
    [top] = demo.stories("trending", "--limit", "1")
    lines = re.findall(r"^    gistline (.*)", re.sub(r"(story|summary) 2", rf"\1 {top['id']}", steps), re.MULTILINE)
    trending, story, edit, undo = map(shlex.split, lines)
    assert top["summary"] in demo.call(*story).stdout
    demo.call(*edit)
    assert "Earthquake kills 61" in demo.call(*trending).stdout
    demo.call(*undo)
    assert demo.stories("story", top["id"])[0]["summary"] == top["summary"]


def test_the_sql_examples_return_rows(demo):
    with Database(demo.call("db", "url").stdout.strip()) as reader, reader.transaction() as cursor:
        for example in examples("sql"):
            cursor.execute(example)
            assert cursor.fetchall(), example


def test_the_json_example_has_the_form_of_a_story():
    (example,) = examples("json")
    assert json.loads(msgspec.json.encode(msgspec.json.decode(example, type=Story))) == json.loads(example)


def test_the_listener_prints_each_new_story_once(demo, tmp_path):
    recipe = (DOCS / "apps.md").read_text(encoding="utf-8").partition("## A listener\n")[2]
    program = re.search(r"```python\n(.*?)```", recipe, re.DOTALL)[1]
    url, printed = demo.call("db", "url").stdout.strip(), tmp_path / "printed"

    @contextmanager
    def listening():
        with printed.open("a") as output:
            listener = subprocess.Popen([sys.executable, "-c", program, url], cwd=tmp_path, stdout=output)
        try:
            yield
        finally:
            listener.kill()
            listener.wait()

    def publish(title):
        demo.call("publish", "--wait", write_lines(tmp_path / "one.jsonl", [{"id": title, "title": title}]))

    def catch_up():
        with Database(url) as reader, reader.transaction() as cursor:
            cursor.execute("select max(position)::text from gistline_api.changes")
            (last,) = cursor.fetchone()
        saved = tmp_path / "position.txt"
        wait_for(lambda: saved.exists() and saved.read_text() == last, 30)
        return printed.read_text(encoding="utf-8").splitlines()

    with listening():
        before = catch_up()
        assert len(before) >= 10
        publish("Otters return to Wendle river")
        assert "Otters" in catch_up()[-1]
    publish("Glassworks wins design prize")
    with listening():
        after = catch_up()
    assert len(after) == len(before) + 2 and "Glassworks" in after[-1]
