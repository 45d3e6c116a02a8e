"""`gistline edit` on a home where nothing runs."""

from gistline.runtime.settings import Settings
from gistline.runtime.system import open_database
from tests.integration.test_intake import send
from tests.news import QUAKE, UNRELATED


def test_the_command_does_the_work_that_waits_and_keeps_a_blocked_source_out(home):
    reports = zip(("Post", "Wire", "Spam"), (*QUAKE[:2], UNRELATED[0]), strict=True)
    articles = [{"id": source, "source": source, "title": title, "text": text} for source, (title, text) in reports]
    with open_database(Settings(home=home.path)) as database:
        send(database, *articles)
    assert "Blocked “spam” (articles so far: 1)" in home.call("edit", "block", "Spam").stdout
    [story] = home.stories("trending")
    assert story["articles"] == ["Post", "Wire"] and story["confidence"] is not None
    assert "at most 8 words" in home.call("edit", "summary", story["id"], "word " * 9, status=2).stderr
