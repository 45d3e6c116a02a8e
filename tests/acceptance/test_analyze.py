"""`analyze`, beside `run`."""

import asyncio
import json
import os
import re
import subprocess
import sys
import threading
from pathlib import Path

import msgspec
import pandas
import psutil
import pytest

from gistline.api import analyze
from tests.commands import sample_articles
from tests.news import QUAKE, STRIKE, UNRELATED

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "library.md").read_text()


def examples(section):
    text = MANUAL.partition(f"\n## {section}\n")[2].partition("\n## ")[0]
    return re.findall(r"```python\n(.*?)```", text, re.DOTALL)


def test_it_gives_what_run_gives(sample_run):
    def comparable(story):
        chain = [event | {"salience": pytest.approx(event["salience"], abs=0.02)} for event in story["chain"]]
        close = {name: pytest.approx(story[name], abs=0.02) for name in ("score", "confidence") if story[name]}
        return story | close | {"chain": chain}

    articles = sample_articles()
    stories = analyze(articles)
    found = json.loads(msgspec.json.encode(stories))
    assert [{articles[row]["id"] for row in story.pop("rows")} for story in found] == [set(s.articles) for s in stories]
    assert found == list(map(comparable, sample_run[1]))


def test_a_dataframe_goes_in_and_comes_out_even_inside_a_notebooks_loop(capsys):
    frame = pandas.DataFrame(
        [*QUAKE, (None, None), *STRIKE, QUAKE[0]], columns=["headline", "body"], index=range(9, 17)
    )
    frame["date"] = pandas.to_datetime(["2026-03-02 08:00"] * 3 + [None] + ["2026-03-02 20:00"] * 3 + [None])
    frame["category"] = ["World"] * 4 + [pandas.NA] * 4

    async def cell():
        return analyze(frame, progress=True)

    threads, children = set(threading.enumerate()), psutil.Process().children(recursive=True)
    with pytest.warns(UserWarning, match="in no story: row 3: it has no title and no text"):
        strike, quake = stories = asyncio.run(cell())
    assert set(threading.enumerate()) <= threads and psutil.Process().children(recursive=True) == children
    assert (strike.rows, strike.trend, quake.rows, quake.trend) == ((4, 5, 6), "new", (0, 1, 2, 7), "fading")
    assert "Grouping articles: 6 of 6\n" in (shown := capsys.readouterr().err) and "Mining stories: 2 of 2\n" in shown

    table = stories.to_dataframe()
    assert list(table["summary"]) == [strike.summary, quake.summary]
    assert table["first_seen"][1] == pandas.Timestamp("2026-03-02 08:00Z")
    assert table["chain"][1][0]["text"] == quake.chain[0].text
    assert "summary" in analyze([]).to_dataframe().columns


def test_strings_are_articles_and_a_notebook_takes_none_for_markup(capsys):
    titles = ["Bakery pays $5 for <Rye> & $6 for oats", *(f"{title}\n{text}" for title, text in QUAKE), UNRELATED[0][0]]
    stories = analyze(iter(titles))
    assert sorted(story.articles for story in stories) == [("0",), ("1", "2", "3"), ("4",)]
    assert capsys.readouterr().err == ""
    assert "<span>$</span>5 for &lt;Rye&gt; &amp;" in stories._repr_html_()
    assert "1 story<" in stories[:1]._repr_html_()
    assert "Peru" in stories[0]._repr_html_().partition("Event</th>")[2]
    with pytest.raises(TypeError, match=r"write \[article\]"):
        analyze(titles[0])


def test_the_manual_runs_as_a_bare_script_and_leaves_nothing_behind(tmp_path):
    """It calls `analyze` twice, with no `__main__` guard, and with a database that would refuse it."""
    (scratch := tmp_path / "scratch").mkdir()
    last = "import psutil; assert not psutil.Process().children(recursive=True)"
    script = tmp_path / "script.py"
    script.write_text("".join([*examples("Stories from a list of articles"), last]))
    places = {"GISTLINE_HOME": scratch / "home", "TMPDIR": scratch}
    places["GISTLINE_DATABASE_URL"] = f"postgresql:///none?host={scratch}"
    environment = os.environ | {name: str(place) for name, place in places.items()}
    done = subprocess.run([sys.executable, script], env=environment, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("Port Averly") >= 2
    assert list(scratch.iterdir()) == []


def test_the_readmes_five_lines(monkeypatch, capsys):
    """On the sample's first articles, to be quick."""
    [code] = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    monkeypatch.chdir(ROOT)
    exec(code, {"open": lambda path, encoding: Path(path).read_text(encoding).splitlines()[:6]})
    assert "Port Averly" in capsys.readouterr().out


def test_the_recipe_for_sections_and_entities_prints_what_the_manual_shows(capsys):
    manual = (Path(__file__).parents[2] / "docs" / "stories.md").read_text(encoding="utf-8")
    program, shown = re.findall(r"```(?:python|text)\n(.*?)```", manual, re.DOTALL)
    exec(program, {})
    assert capsys.readouterr().out == shown
