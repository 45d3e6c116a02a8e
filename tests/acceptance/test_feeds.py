"""The manual's commands, with a local server in place of its addresses."""

import json
import re
import shlex
from pathlib import Path

from tests.commands import wait_for
from tests.feed_server import feed_server, rss
from tests.news import QUAKE, STRIKE

MANUAL = "".join((Path(__file__).parents[2] / "docs" / name).read_text() for name in ("tutorial.md", "feeds.md"))


def test_two_commands_give_a_live_trending_list(home, tmp_path):
    with feed_server() as server:
        server.pages = {"/one": rss(QUAKE[0], site="one"), "/two": rss(QUAKE[1], site="two"), "/rss": rss(STRIKE[0])}
        opml = tmp_path / "feeds.opml"
        opml.write_text(f'<opml><outline xmlUrl="{server.url}/one"/><outline xmlUrl="{server.url}/two"/></opml>')
        script = "".join(re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL))
        script = script.replace("samples/feeds.opml", str(opml)).replace("https://harbourpost.example", server.url)
        assert "samples" not in script and "https" not in script
        add_list, up, add, list_, remove = (shlex.split(line)[1:] for line in script.splitlines())

        home.call(*add_list)
        assert up == ["up"]
        with home.up():
            home.call(*add)
            wait_for(lambda: home.log().count('"feed.fetched"') == 3, what="the polls")
            wait_for(lambda: '"stories.mined"' in home.log(), what="a story")
            expected = [["one-0", "two-0"], ["post-0"]]
            wait_for(lambda: [sorted(story["articles"]) for story in home.stories("trending")] == expected)
            assert len(re.findall(r" ok +1 ", home.call(*list_).stdout)) == 3
            home.call(*remove)
            assert len(home.stories("feeds", "list")) == 2
            assert "feeds" in json.loads(home.call("status", "--json", status=None).stdout)["services"]
