"""The commands and the poller, against servers on loopback. 127.0.0.2 stands in for the public web."""

import base64
import dataclasses
import gzip
import json
import logging
import ssl
import subprocess
import threading
from contextlib import contextmanager
from ipaddress import ip_address
from itertools import pairwise
from pathlib import Path

import httpx2
import pytest
from prometheus_client import REGISTRY
from typer.testing import CliRunner

from gistline.cli.feeds import app
from gistline.domain.errors import GistlineError
from gistline.ingest.feeds import fetching, network, service
from gistline.ingest.feeds.addresses import Address, FeedError, masked
from gistline.ingest.feeds.encryption import decrypt, encrypt
from gistline.ingest.feeds.network import is_private, is_public
from gistline.store import feeds
from gistline.store.service_roles import grant_services
from tests.dumps import traces
from tests.feed_server import feed_server, rss
from tests.integration.test_ingest_service import execute, until
from tests.integration.test_intake import rows
from tests.news import QUAKE, STRIKE, UNRELATED, ZH_QUAKE

PUBLIC, PRIVATE = "127.0.0.2", "127.0.0.1"
TITLES = "select title from article order by key"


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """The stand-in resolver's table. Each look-up uses up an answer, until one is left."""
    table = {"news.example": [PUBLIC], "intranet.example": [PRIVATE], PUBLIC: [PUBLIC], PRIVATE: [PRIVATE]}

    async def resolve(host):
        if host not in table:
            raise FeedError("its host's name was not found")
        return [ip_address(table[host].pop(0) if len(table[host]) > 1 else table[host][0])]

    monkeypatch.setattr(network, "resolve", resolve)
    monkeypatch.setattr(network, "is_public", lambda address: str(address) == PUBLIC)
    return table


@pytest.fixture
def own():
    with feed_server(PRIVATE) as server:
        yield server


@pytest.fixture
def web():
    with feed_server(PUBLIC) as server:
        server.url = server.url.replace(PUBLIC, "news.example")
        yield server


@pytest.fixture
def call(settings, monkeypatch):
    monkeypatch.setenv("GISTLINE_DATABASE_URL", settings.database_url)
    monkeypatch.setenv("GISTLINE_HOME", str(settings.home))

    def run(*arguments, status=0, stdin=None):
        done = CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done.output

    return run


@pytest.fixture
def listed(call):
    return lambda: [json.loads(line) for line in call("list", "--json").splitlines()]


@contextmanager
def polling(settings, pollers=1):
    stop = threading.Event()
    threads = [
        threading.Thread(target=service.serve, args=(settings, settings.database_url, stop)) for _ in range(pollers)
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()


@pytest.fixture
def poll(settings, database, listed, monkeypatch):
    """Polls every feed once, and gives the list."""
    monkeypatch.setattr(service, "HOST_REST_SECONDS", 0)
    monkeypatch.setattr(service, "_TICK_SECONDS", 0.02)

    def run():
        execute(database, "update feed set due_at = now(), polled_at = null, host_rests_until = now()")
        with polling(settings):
            until(lambda: not rows(database, "select 1 from feed where polled_at is null"))
        return listed()

    return run


def waits(database):
    return [one for (one,) in rows(database, "select extract(epoch from due_at - polled_at) from feed order by id")]


def test_a_feed_is_added_polled_conditionally_corrected_and_removed(call, poll, own, database):
    stamp = "Mon, 02 Mar 2026 08:00:00 GMT"
    own.pages["/rss"] = lambda asked: (
        (304, {}, "")
        if (asked["If-None-Match"], asked["If-Modified-Since"]) == ('"1"', stamp)
        else (200, {"ETag": '"1"', "Last-Modified": stamp}, rss(QUAKE[0], STRIKE[0]))
    )
    assert f"Added {own.url}/rss, on a private network" in call("add", f"{own.url}/rss")
    assert "Already polling" in call("add", f"{own.url}/rss#top")
    [feed] = poll()
    assert (feed["title"], feed["health"], feed["articles"]) == ("Harbour Post", "ok", 2)
    assert rows(database, "select title, tags from article order by key") == [
        (report[0], ["Local"]) for report in (STRIKE[0], QUAKE[0])
    ]
    assert 300 <= waits(database)[0] <= 330

    unchanged = REGISTRY.get_sample_value("gistline_feed_polls_total", {"outcome": "unchanged"}) or 0
    assert poll()[0]["health"] == "ok"
    assert REGISTRY.get_sample_value("gistline_feed_polls_total", {"outcome": "unchanged"}) == unchanged + 1
    assert REGISTRY.get_sample_value("gistline_feeds", {"health": "new"}) == 1  # as `poll` leaves it at the start

    execute(database, "delete from article where id = 'post-1'")  # as `prune` would
    own.pages["/rss"] = rss((QUAKE[0][0].replace("12", "14"), QUAKE[0][1]), STRIKE[0], UNRELATED[0])
    assert poll()[0]["articles"] == 3
    assert rows(database, TITLES) == [(QUAKE[0][0].replace("12", "14"),), (UNRELATED[0][0],)]

    assert "Harbour Post" in call("list")
    with pytest.raises(GistlineError, match="names no single feed"):
        call("remove", feed["id"], 99)
    assert "Removed" in call("remove", f"{own.url}/rss")
    assert "no feeds" in call("list") and len(rows(database, TITLES)) == 2


def test_other_forms_and_encodings_are_read_and_no_retraction_is(call, poll, own, database):
    items = [
        {"id": "1", "title": QUAKE[0][0], "content_text": QUAKE[0][1]},
        {"url": "https://wire.example/1", "retracted": True},
    ]
    own.pages = {
        "/json": json.dumps({"version": "https://jsonfeed.org/version/1.1", "title": "Wire", "items": items}),
        "/empty": json.dumps({"version": "https://jsonfeed.org/version/1.1", "title": "Quiet", "items": []}),
        "/gbk": (200, {"Content-Type": "text/xml; charset=gbk"}, rss(ZH_QUAKE[0], site="zh").encode("gbk")),
        "/packed": (200, {"Content-Encoding": "gzip"}, gzip.compress(rss(STRIKE[0]).encode())),
    }
    call("add", *(own.url + path for path in own.pages))
    assert [(feed["health"], feed["articles"]) for feed in poll()] == [("ok", 1), ("ok", 0), ("ok", 1), ("ok", 1)]
    assert set(rows(database, TITLES)) == {(report[0],) for report in (QUAKE[0], ZH_QUAKE[0], STRIKE[0])}


def test_a_feed_cannot_replace_the_article_of_another(call, poll, own, database):
    own.pages["/post"] = rss(QUAKE[0], STRIKE[0])
    call("add", f"{own.url}/post")
    poll()
    own.pages["/rival"] = rss((QUAKE[0][0].replace("12", "900"), QUAKE[0][1]), UNRELATED[0])  # the same ids and links
    call("add", f"{own.url}/rival")
    poll()
    assert rows(database, TITLES) == [(STRIKE[0][0],), (QUAKE[0][0],), (UNRELATED[0][0],)]

    own.pages["/rival"] = rss(QUAKE[0], UNRELATED[1])
    own.pages["/post"] = rss((QUAKE[0][0].replace("12", "14"), QUAKE[0][1]), STRIKE[0])
    poll()
    assert rows(database, TITLES) == [(STRIKE[0][0],), (QUAKE[0][0].replace("12", "14"),), (UNRELATED[1][0],)]


def test_relative_links_are_completed_from_the_feeds_address_but_not_from_its_key(call, poll, web, database):
    def atom(link):
        entry = f'<entry><title>{QUAKE[0][0]}</title><link href="{link}"/></entry>'
        return f'<feed xmlns="http://www.w3.org/2005/Atom"><link href="https://post.example/"/>{entry}</feed>'

    items = [{"id": "1", "url": "/json-1", "title": UNRELATED[0][0]}]
    web.pages = {
        "/rss": rss(STRIKE[0]).replace("https://post.example", ""),
        "/news/atom": atom("../2026/quake"),
        "/json": json.dumps({"version": "https://jsonfeed.org/version/1.1", "items": items}),
        "/9f8e7d6c5b4a39281706f5e4/atom": atom("quake"),
    }
    call("add", "-", stdin="\n".join(web.url + path for path in web.pages))
    poll()
    links = {(web.url + path,) for path in ("/0", "/2026/quake", "/json-1")}
    assert set(rows(database, "select url from article")) == {*links, (None,)}


def test_a_title_puts_no_terminal_control_into_the_json(call, own):
    own.pages["/rss"] = rss(QUAKE[0], title="Post\u2067 港")
    call("add", f"{own.url}/rss")
    assert '"Post\\u2067 港"' in call("list", "--json")


def test_each_fault_is_named_and_the_good_feed_is_read(call, poll, own, database, monkeypatch):
    monkeypatch.setattr(fetching, "FETCH_SECONDS", 5)
    huge = gzip.compress(rss(QUAKE[0]).encode() + b" " * fetching.MOST_BYTES)
    faults = {
        "/slow": (own.trickle, "no whole answer came within 5 seconds"),
        "/gone": ((410, {}, ""), "HTTP 410 Gone"),
        "/packed": ((200, {"Content-Encoding": "gzip"}, huge), "past the limit of 10,000,000 bytes"),
        "/file.gz": (huge, "past the limit of 10,000,000 bytes"),
        "/damaged": ((200, {"Content-Encoding": "gzip"}, "not gzip"), "its answer was broken"),
        "/loop": ((302, {"Location": "/loop"}, ""), "more than 5 times"),
        "/mail": ((302, {"Location": "mailto:desk@post.example"}, ""), "not an http or https address"),
        "/text": ("Back soon.", "not an RSS, Atom or JSON feed"),
    }
    own.pages = {path: page for path, (page, _) in faults.items()} | {"/rss": rss(STRIKE[0])}
    call("add", "-", stdin="\n".join(own.url + path for path in own.pages))
    *bad, good = poll()
    for feed, (_, cause) in zip(bad, faults.values(), strict=True):
        assert feed["health"] == "failing" and cause in feed["error"]
    assert (good["health"], rows(database, TITLES)) == ("ok", [(STRIKE[0][0],)])
    assert f"Feed {bad[1]['id']} failed once: HTTP 410 Gone" in call("list")


def test_a_feed_that_hangs_holds_up_no_other_and_is_given_back_at_the_end(call, own, settings, database, listed):
    own.pages = {"/slow": own.trickle, "/rss": rss(STRIKE[0])}
    call("add", "-", stdin=f"{own.url}/slow\n{own.url}/rss")
    with polling(settings):
        until(lambda: listed()[1]["health"] == "ok")
    assert own.asked("/slow") and listed()[0]["health"] == "new"
    assert not rows(database, "select 1 from feed where leased_until > now()")


def test_failures_back_off_and_retry_after_is_obeyed(call, poll, own, database):
    own.pages = {"/down": (500, {}, ""), "/busy": (429, {"Retry-After": "5000"}, "")}
    assert "cannot be read just now: HTTP 500" in call("add", f"{own.url}/down", f"{own.url}/busy")
    assert rows(database, "select due_at > now() + '4900 s' from feed order by id") == [(False,), (True,)]
    for back_off in (600, 1200):
        poll()
        down, busy = waits(database)
        assert back_off <= down <= 1.1 * back_off and busy == 5000
    assert rows(database, "select host_rests_until - polled_at = '10 s' from feed order by id") == [(False,), (True,)]
    own.pages = {"/down": rss(), "/busy": rss()}
    assert [(feed["health"], feed["failures"], feed["error"]) for feed in poll()] == [("ok", 0, None)] * 2


def test_two_pollers_fetch_each_feed_once_and_space_out_a_hosts(call, own, web, settings, database):
    for server in (own, web):
        server.pages = {f"/{number}": rss() for number in range(3)}
    call("add", "-", stdin="\n".join(server.url + path for server in (own, web) for path in server.pages))
    with polling(settings, pollers=2):
        until(lambda: not rows(database, "select 1 from feed where succeeded_at is null"))
    for server in (own, web):
        assert sorted(request.path for request in server.requests) == list(server.pages)
    for (starts,) in rows(
        database, "select array_agg(host_rests_until order by host_rests_until) from feed group by host"
    ):
        assert all((later - earlier).total_seconds() >= 1 for earlier, later in pairwise(starts))


def test_a_poller_that_lost_its_lease_writes_nothing(call, own, database, listed):
    call("add", "-", stdin=f"{own.url}/rss")

    def claim(lease):
        return database.transact(lambda cursor: feeds.claim(cursor, 9, lease=lease, rest=0, open_to_a_host=2))

    [late], [_], none = claim(0), claim(60), claim(60)
    database.transact(lambda cursor: feeds.note_failure(cursor, late, "late", wait=0, rest=0))
    assert (none, claim(60), listed()[0]["error"]) == ([], [], None)


def test_polling_pauses_while_the_backlog_is_full(call, own, settings, database, listed, monkeypatch):
    monkeypatch.setattr(service, "HOST_REST_SECONDS", 0)
    own.pages = {"/first": rss(QUAKE[0]), "/second": rss()}
    beats = []
    monkeypatch.setattr(service, "beat", lambda: beats.append(1))
    with polling(dataclasses.replace(settings, backlog_limit=1)):
        call("add", "-", stdin=f"{own.url}/first")
        until(lambda: rows(database, TITLES))
        call("add", "-", stdin=f"{own.url}/second")
        beats.clear()
        until(lambda: len(beats) > 2)
        assert not own.asked("/second")
        execute(database, "delete from arrival")
        until(lambda: own.asked("/second"))


def test_the_pollers_role_is_enough(call, own, settings, database, listed, monkeypatch):
    execute(database, "create role gistline_feeds login")
    try:
        database.transact(grant_services)
        url = settings.database_url.replace("//gistline@", "//gistline_feeds@")
        monkeypatch.setenv("GISTLINE_DATABASE_URL", url)
        with polling(dataclasses.replace(settings, database_url=url, feed_seconds=1)):
            for title in (QUAKE[0][0], QUAKE[0][0].replace("12", "14")):
                own.pages["/rss"] = rss((title, QUAKE[0][1]), ("", ""))
                call("add", f"{own.url}/rss")
                until(lambda title=title: rows(database, TITLES) == [(title,)])
        assert listed()[0]["health"] == "ok" and rows(database, "select count(*) from reject") == [(1,)]
        call("remove", f"{own.url}/rss")
    finally:
        execute(database, "drop owned by gistline_feeds; drop role gistline_feeds")


def test_a_public_feed_leads_to_no_private_address(call, poll, web, own):
    own.pages["/rss"] = web.pages["/rss"] = rss(QUAKE[0])
    named = own.url.replace(PRIVATE, "intranet.example")
    web.pages |= {
        "/moved": (301, {"Location": "/rss"}, ""),
        "/number": (302, {"Location": f"{own.url}/rss"}, ""),
        "/name": (307, {"Location": f"{named}/rss"}, ""),
    }
    own.pages["/out"] = (302, {"Location": f"{web.url}/number"}, "")
    call("add", f"{web.url}/moved", f"{web.url}/number", f"{web.url}/name", f"{own.url}/out")
    assert [feed["error"] for feed in poll()] == [None, *["it redirects to a private address"] * 3]
    assert not own.asked("/rss")


def test_a_public_name_that_turns_private_is_not_fetched(call, poll, web, names):
    web.pages["/rss"] = rss(QUAKE[0])
    assert "private" not in call("add", f"{web.url}/rss")
    names["news.example"] = [PUBLIC, PRIVATE]  # the first poll must connect to what its one look-up gave
    assert poll()[0]["health"] == "ok"
    assert web.requests[-1].headers["Host"] == web.url.removeprefix("http://")
    assert "no public address" in poll()[0]["error"]
    assert len(web.requests) == 2


def test_a_list_makes_no_name_private_but_its_owner_can(call, poll, listed, web, own):
    own.pages["/rss"] = rss(QUAKE[0])
    named = own.url.replace(PRIVATE, "intranet.example") + "/rss"
    web.pages["/list"] = f'<opml><outline xmlUrl="{own.url}/rss"/></opml>'
    call("add", f"{web.url}/list", "-", stdin=named)
    assert all("if the feed is your own" in feed["error"] for feed in poll()) and not own.requests
    call("add", named)
    assert [feed["health"] for feed in poll()] == ["failing", "ok"]


@pytest.mark.parametrize(
    ("addresses", "kind"),
    [
        ("11.22.33.44 2600::7 ::ffff:11.22.33.44 64:ff9b::b16:212c", (True, False)),
        (
            "10.1.2.3 127.0.0.9 100.64.1.2 192.0.0.77 ::1 fd00::7 ::ffff:10.1.2.3 64:ff9b::a01:203 2002:a01:203::",
            (False, True),
        ),
        ("169.254.7.7 ::ffff:169.254.7.7 fe80::7 0.0.0.0 :: 224.0.0.9", (False, False)),
    ],
)
def test_which_addresses_are_public_and_which_may_be_ones_own(addresses, kind, monkeypatch):
    monkeypatch.setattr(network, "is_public", is_public)
    assert {(is_public(one), is_private(one)) for one in map(ip_address, addresses.split())} == {kind}


def test_https_checks_the_name_though_it_connects_by_number(call, poll, names, tmp_path, monkeypatch, request):
    key, certificate = tmp_path / "key", tmp_path / "certificate"
    options = "req -x509 -newkey ed25519 -nodes -subj /CN=news.example -addext subjectAltName=DNS:news.example"
    subprocess.run(["openssl", *options.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    fetching._tls.cache_clear()
    request.addfinalizer(fetching._tls.cache_clear)
    names["other.example"] = [PUBLIC]
    with feed_server(PUBLIC, tls) as server:
        server.pages["/rss"] = rss(QUAKE[0])
        call("add", *(f"https://{name}.example:{server.server_port}/rss" for name in ("news", "other")))
        right, wrong = poll()
    assert right["articles"] == 1 and "its certificate was refused" in wrong["error"]


def test_credentials_reach_their_own_host_and_are_shown_nowhere(call, poll, own, web, database, caplog):
    caplog.set_level(logging.INFO)
    refused = "<item><title>No date</title><pubDate>05/03/2026</pubDate></item></channel>"
    own.pages = {"/rss": rss(QUAKE[0]).replace("</channel>", refused), "/away": (302, {"Location": web.url}, "")}
    login = own.url.replace("//", "//reader:s3cret%2Fword@")
    shown = call("add", f"{login}/rss?desk=world&api_key=s3cret", f"{login}/away?token=s3cret")
    shown += call("add", login.replace("s3cret%2F", "12/s3cret"), "ftp://reader:s3cret@post.example/", status=1)
    found = poll()
    shown += json.dumps(found) + call("list") + call("remove", found[1]["url"])
    shown += str([vars(record) for record in caplog.records]) + str(rows(database, "select * from reject"))
    assert all(part in shown for part in ("feed.failed", "feed.fetched", "record.rejected", "desk=world&api_key=***"))
    assert "s3cret" not in shown and "reader:" not in shown
    basic = f"Basic {base64.b64encode(b'reader:s3cret/word').decode()}"
    assert {request.headers["Authorization"] for request in own.requests} == {basic}
    assert {request.headers["Authorization"] for request in web.requests} == {None}
    assert masked("https://post.example/feeds/9f8e7d6c5b4a39281706f5e4/world-news-2026.xml") == (
        "https://post.example/feeds/***/world-news-2026.xml"
    )


def test_passwords_and_keys_are_stored_encrypted(call, poll, own, settings, database):
    feed = f"{own.url}/rss?key=s3cret-of-ada-quill"
    own.pages["/rss"] = rss(QUAKE[0]).replace("</link>", "?key=s3cret-of-ada-quill</link>")
    call("add", feed.replace("//", "//ada:old-s3cret@"), f"{own.url}/rss?key=s3cret-of-bo-reed")
    assert "Already polling" in call("add", feed.replace("//", "//ada:new-s3cret@"))
    call("remove", f"{own.url}/rss?key=s3cret-of-bo-reed")
    assert [one["articles"] for one in poll()] == [1]
    assert own.requests[-1].query == "key=s3cret-of-ada-quill"
    assert own.requests[-1].headers["Authorization"] == f"Basic {base64.b64encode(b'ada:new-s3cret').decode()}"
    assert traces(database.url, "key=***") and not traces(database.url, "s3cret")

    key = settings.home / "feed.key"
    assert key.stat().st_mode & 0o777 == 0o600
    address = Address(httpx2.URL(feed), "ada:s3cret")
    stored, same = encrypt(address, settings), dataclasses.replace(settings, feed_key=key.read_text())
    key.unlink()
    assert "encrypted with another key" in poll()[0]["error"]
    assert decrypt(stored, same) == address
    with pytest.raises(FeedError, match="another key"):
        decrypt(stored, dataclasses.replace(settings, feed_key="another key, and long enough"))


def test_a_web_page_is_refused_with_the_feeds_that_it_announces(call, listed, web):
    link = '<link rel="alternate" type="application/rss+xml" href="../rss?a=1&amp;b=2">'
    web.pages = {
        "/news/": f"<!DOCTYPE html><html><head>{link}</head><feed >",
        "/bare": "<html><body>News</body></html>",
    }
    assert f"add the feed that it announces: {web.url}/rss?a=1&b=2" in call("add", f"{web.url}/news/", status=1)
    assert "it announces none" in call("add", f"{web.url}/bare", status=1)
    assert listed() == []


def test_opml_is_read_leniently_and_nothing_in_it_is_fetched(call, listed, own, tmp_path):
    path = tmp_path / "mine.opml"
    path.write_text(
        f"""<opml><body><outline text="News > World"><!-- <outline xmlUrl="{own.url}/old"/> -->
        <outline text='Ports & ships' xmlurl='{own.url}/a?x=1&region=2&amp;y=3'/><outline xmlUrl="rss.xml"/></body>"""
    )
    assert "mine.opml entry 2: it is not an http or https address" in call("add", path, status=1)
    assert [(one["url"], one["title"], one["private"]) for one in listed()] == [
        (f"{own.url}/a?x=1&region=2&y=3", "Ports & ships", True)
    ]
    assert not own.requests


def test_the_example_list_is_accepted(call, listed):
    """No poller runs here, and the resolver knows none of its names."""
    example = Path(__file__).parents[2] / "samples" / "feeds.opml"
    call("add", example)
    assert len(listed()) == example.read_text(encoding="utf-8").count("xmlUrl") > 10
    assert {(feed["health"], feed["private"]) for feed in listed()} == {("new", False)}
