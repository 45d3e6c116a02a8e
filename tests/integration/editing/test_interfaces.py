"""Editing by command, by HTTP and in a real browser."""

import json
import re
import shlex
from pathlib import Path

import pytest
import requests
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from typer.testing import CliRunner

from gistline.cli.edit import app
from gistline.domain.errors import GistlineError
from gistline.runtime.settings import Settings
from gistline.store import edits
from tests.integration.editing.newsroom import url_as
from tests.integration.reading.conftest import serving
from tests.integration.reading.test_browser import MARKUP, chromium, texts, until
from tests.news import QUAKE, STRIKE

MANUAL = (Path(__file__).parents[3] / "docs" / "editing.md").read_text()
TOKEN, READERS = "editors-token", "readers-token"
BEARER = {"Authorization": f"Bearer {TOKEN}"}
HIDE = {"kind": "hide", "story": "1", "editor": "Ada"}


@pytest.fixture
def site(room, settings, database):
    room.publish(*QUAKE[:2], *STRIKE[:2])
    given = {"editor_token": TOKEN, "web_token": READERS, "editor_database_url": room.editor.url}
    with serving(settings, url_as(database, "web"), **given) as address:
        yield address


def test_the_manuals_commands_and_their_kin(room, monkeypatch):
    room.publish(*STRIKE[:2], *QUAKE)
    monkeypatch.setenv("GISTLINE_EDITOR_DATABASE_URL", room.editor.url)
    monkeypatch.setenv("LOGNAME", "ada")

    def call(line):
        return CliRunner().invoke(app, shlex.split(line), catch_exceptions=False).output

    said = [call(line) for line in re.findall("^gistline edit (.*)", MANUAL, re.MULTILINE)]
    assert room.story(1).summary == "Ferry crews go back to work" and "No stored article" in said[1]
    assert re.fullmatch(r"Edit 2, by ada at .* UTC: Blocked “spam.example” .*\nEdit 1, by ada .*\n", said[2])
    assert [json.loads(line)["id"] for line in call("queue --json").splitlines()] == ["3"]
    for line in ("headline 3 Fear", "section 3 disaster", "hide-event 3 rubble", "move a4 1", "weigh 'Outlet 1' 2"):
        call(f"{line} --by Bo")
    story = room.story(3)
    assert (story.headline, story.section, story.articles, len(story.chain)) == ("Fear", "disaster", ("a3", "a5"), 1)
    room.publish(STRIKE[2])
    assert f"Reported since story 1 was edited: {STRIKE[2][0]}" in call("queue")
    call("merge 3 1"), call("hide 1")
    assert room.stories() == {}
    log = [json.loads(line) for line in call("log --json --limit 3").splitlines()]
    assert [(one["kind"], one["editor"]) for one in log] == [("hide", "ada"), ("merge", "ada"), ("weigh", "Bo")]
    with pytest.raises(GistlineError, match="No saga has the id 7"):
        call("merge-sagas 7 8")


def test_editing_is_off_without_a_token_of_its_own(room, settings, database, monkeypatch):
    room.publish(QUAKE[0])
    with serving(settings, database.url) as site:
        for path in ("/api/edits", "/api/edits/1/undo", "/edit/", "/edit/stories/1"):
            answer = requests.post(site + path, json=HIDE, headers={"Authorization": "Bearer "})
            assert answer.status_code == 403 and "GISTLINE_EDITOR_TOKEN" in answer.text
        assert "/edit" not in requests.get(f"{site}/stories/1").text
    monkeypatch.setenv("GISTLINE_WEB_TOKEN", TOKEN)
    monkeypatch.setenv("GISTLINE_EDITOR_TOKEN", TOKEN)
    with pytest.raises(GistlineError, match="the readers' token"):
        Settings.from_environment()


def test_the_api_makes_lists_and_undoes(site):
    def get(path):
        return requests.get(site + path, headers=BEARER).json()

    def post(body, path="/api/edits"):
        return requests.post(site + path, body if isinstance(body, bytes) else json.dumps(body), headers=BEARER)

    assert get("/api/stories/1")["headline"] == QUAKE[0][0]
    made = post(json.loads(re.search(r"-d '(.*)'", MANUAL)[1]))
    assert made.status_code == 201 and get("/api/stories/1")["headline"] == made.json()["text"]
    assert post(HIDE | {"story": 3}).json()["story"] == "3"
    assert [story["id"] for story in get("/api/edits/queue")["stories"]] == ["1"]
    assert post({"editor": "Bo"}, "/api/edits/2/undo").json()["undone_by"] == "Bo"
    assert get("/api/stories/3")["id"] == "3"
    assert [edit["kind"] for edit in get(get("/api/edits?limit=1")["next"])["edits"]] == ["headline"]
    assert "weight" in json.dumps(get("/openapi.json")["paths"]["/api/edits"]["post"]["requestBody"])

    for status, cause, body in [
        (404, "No story", HIDE | {"story": 99}),
        (400, "no field 'stroy'", HIDE | {"stroy": 1}),
        (400, "editor", {"kind": "hide", "story": 1}),
        (400, "needs `editor`", HIDE | {"editor": " "}),
        (400, "kind", HIDE | {"kind": "delete"}),
        (400, "control character", HIDE | {"kind": "headline", "text": "\0"}),
        (400, "from 0 to 100", {"kind": "weigh", "source": "x", "weight": 10**30, "editor": "Ada"}),
        (400, "not the JSON", b'{"kind": "\xff"}'),
        (400, "not the JSON", b"[" * 9000),
        (413, "20,000 bytes", HIDE | {"editor": "x" * 20_000}),
    ]:
        assert ((answer := post(body)).status_code, cause in answer.json()["detail"]) == (status, True), answer.text


def test_only_an_editor_edits_and_not_through_another_sites_form(site, room):
    person = ("Ada", TOKEN)
    [proof] = set(re.findall(r'name="proof" value="(\w+)"', requests.get(f"{site}/edit/", auth=person).text))
    form = {"kind": "hide", "story": "1"}
    for status, path, given in [
        (401, "/api/edits", {"json": HIDE}),
        (401, "/api/edits", {"json": HIDE, "headers": {"Authorization": f"Bearer {READERS}"}}),
        (401, "/api/edits", {"json": HIDE, "auth": person}),  # which a browser would add to any site's request
        (403, "/edit/", {"data": form, "auth": person}),
        (403, "/edit/stories/1", {"data": form | {"proof": "é"}, "auth": person}),
        (401, "/edit/", {"data": form | {"proof": proof}, "auth": ("Ada", READERS)}),
        (401, "/edit/", {"data": form | {"proof": proof}, "auth": ("", TOKEN)}),
    ]:
        assert requests.post(site + path, **given).status_code == status, (path, given)
    for path in ("/api/edits", "/api/edits/queue", "/edit/", "/edit/stories/1"):
        assert requests.get(site + path, auth=("Ada", READERS)).status_code == 401
    assert edits.log(room.editor, limit=1) == []


@pytest.fixture
def browser(site):
    with chromium() as started:
        yield started


def test_an_editor_works_through_the_pages(site, room, browser):
    def submit(selector, **typed):
        form = browser.find_element(By.CSS_SELECTOR, f"form:has({selector})")
        for name, value in typed.items():
            field = form.find_element(By.NAME, name)
            if field.tag_name == "select":
                Select(field).select_by_value(value)
            else:
                field.clear(), field.send_keys(value)
        browser.execute_script("window.isOld = true")
        form.find_element(By.TAG_NAME, "button").click()
        until(browser, lambda: browser.execute_script("return !window.isOld"))

    browser.get(site.replace("//", f"//Ada:{TOKEN}@") + "/stories/1")
    browser.find_element(By.LINK_TEXT, "Edit").click()
    until(browser, lambda: texts(browser, "#words"))
    submit("[value=summary]", text=(wordy := "one two three four five six seven eight nine"))
    assert "at most 8 words" in texts(browser, "[role=alert]")[0]
    assert [field.get_attribute("value") for field in browser.find_elements(By.CSS_SELECTOR, "#words label input")] == [
        wordy,
        QUAKE[0][0],
    ]
    submit("[value=summary]", text=MARKUP)
    submit("[value=section]", text="disaster")
    submit("[value=hide-event]")
    story = room.story(1)
    assert texts(browser, "h1") == [story.summary] == [MARKUP] and (story.section, len(story.chain)) == ("disaster", 1)
    submit("[value=a2]", into="3")
    assert room.stories() == {1: [1], 3: [2, 3, 4]}
    submit("[value=hide]")
    assert texts(browser, "#queue li a") == [STRIKE[0][0]] and room.story(1) is None
    submit("[value=summary]", text="Ferry crews strike")
    submit("[value=weigh]", source="Outlet 3", weight=".5")
    submit("[name=undo][value='5']")
    assert texts(browser, "#queue li") == ["No story needs a review."] and texts(browser, "s") == ["Hid story 1"]
    assert {edit.editor for edit in edits.log(room.editor, limit=9)} == {"Ada"} and texts(browser, "main img") == []
    room.publish((f'{STRIKE[2][0]} & "more" <3', STRIKE[2][1]))
    browser.refresh()
    assert texts(browser, ".later") == [f'Reported since the edit: {STRIKE[2][0]} & "more" <3']
    browser.find_element(By.CSS_SELECTOR, "#queue li a").click()
    until(browser, lambda: texts(browser, "#words"))
    submit("[value=headline]", text="Ferries stay in port")
    submit("[value=block]")
    submit("[value=merge]", into="1")
    assert room.stories() == {1: [1, 3, 4, 5]} and texts(browser, "p.facts a")[0] == "Story 1"
    assert room.story(1).headline == "Ferries stay in port"
