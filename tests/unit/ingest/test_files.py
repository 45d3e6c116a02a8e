import csv
import gzip
import io
import json
import os
import socket
import tracemalloc
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistline.domain.errors import GistlineError
from gistline.ingest.file_reader import read_files
from gistline.runtime.settings import Settings
from tests.unit.ingest.tools import FLOOD, NEWS, QUAKE, STRIKE, checked, json_lines, read

CLEAN = [checked(record) for record in NEWS]


def table(records=NEWS, **dialect):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(QUAKE), **dialect)
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()


def rss(records=NEWS, prolog=""):
    items = "".join(
        f'<item><guid isPermaLink="false">{one["id"]}</guid><title>{one["title"]}</title>'
        f'<source url="https://post.example/rss">{one["source"]}</source><pubDate>{one["published_at"]}</pubDate>'
        f"<description>{escape('<p>' + one['text'].replace(chr(10), '</p><p>') + '</p>')}</description></item>\n"
        for one in records
    )
    return f'{prolog}<rss version="2.0"><channel><title>World</title>\n{items}</channel></rss>'


def atom():
    entries = "".join(
        f"<entry><id>{one['id']}</id><title>{one['title']}</title><source><title>{one['source']}</title></source>"
        f"<published>{one['published_at']}</published><summary>More</summary><content>{one['text']}</content></entry>"
        for one in NEWS
    )
    return f'<?xml version="1.0"?>\n<feed xmlns="http://www.w3.org/2005/Atom"><title>World</title>{entries}</feed>'


FORMS = {
    "lines.jsonl": json_lines(NEWS),
    "windows.jsonl": "\ufeff" + json_lines(NEWS).replace("\n", "\r\n\r\n"),
    "lines.json": json_lines(NEWS),
    "list.json": json.dumps(NEWS),
    "list.jsonl": json.dumps(NEWS, indent=2),
    "scrapy.json": "[\n" + ",\n".join(map(json.dumps, NEWS)) + "\n]",
    "joined.json": "\n".join(json.dumps(one, indent=2) for one in NEWS),
    "envelope.json": json.dumps({"status": "ok", "meta": {"n": [1]}, "articles": NEWS, "next": None}, indent=1),
    "plain.csv": table(),
    "tabs.tsv": table(delimiter="\t", quoting=csv.QUOTE_ALL),
    "excel.csv": "\ufeffsep=;\r\nTitle\r\nNews, March;;;;\r\n;;;;\r\n"
    + table(delimiter=";").replace("id;source;title;text;published_at", " ID;Source ;TITLE;Text;Published At")
    + ";;;;\r\n\r\n",
    "mac.csv": table(lineterminator="\n").replace("\n", "\r"),
    "twice.csv": table(NEWS[:1]) + table(NEWS[1:]),
    "feed.rss": rss(),
    "feed.atom": atom(),
}


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("ingest reached for the network"))


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_clean_articles(name, tmp_path):
    assert read(tmp_path / name, FORMS[name]) == (CLEAN, [])
    assert read(tmp_path / "unnamed", gzip.compress(FORMS[name].encode())) == (CLEAN, [])


def test_a_feeds_source_is_the_domain_of_its_link(tmp_path):
    item = "<item><title>Quake hits</title><link>https://news.post.co.uk/a?utm_source=rss</link></item>"
    [article], _ = read(tmp_path / "a.rss", f"<rss><channel><title>World</title>{item}</channel></rss>")
    assert (article.source, article.id) == ("post.co.uk", "https://news.post.co.uk/a")


def test_a_feeds_entities_neither_expand_nor_read_files(tmp_path):
    (tmp_path / "private").write_text("hidden")
    prolog = f'<!DOCTYPE rss [<!ENTITY a "grown"><!ENTITY b SYSTEM "file://{tmp_path}/private">]>'
    [article], _ = read(tmp_path / "a.rss", rss([QUAKE | {"title": "Quake &a; &b;"}], prolog))
    assert "grown" not in article.title and "hidden" not in article.title


def test_folders_and_standard_input(tmp_path, monkeypatch):
    (tmp_path / "b").mkdir()
    (tmp_path / "a.json").write_text(json.dumps(QUAKE))
    (tmp_path / "a.html").write_text("<html>")
    (tmp_path / "._a.json").write_text("junk")
    (tmp_path / "b" / "c.csv.gz").write_bytes(gzip.compress(table([STRIKE]).encode()))
    outlet, inlet = os.pipe()
    os.write(inlet, gzip.compress(json_lines([FLOOD]).encode()))
    os.close(inlet)
    with os.fdopen(outlet) as piped:
        monkeypatch.setattr("sys.stdin", piped)
        assert list(read_files([tmp_path, type(tmp_path)("-")], Settings())) == CLEAN


def test_an_unreadable_path_stops_the_call_before_any_is_read(tmp_path):
    (tmp_path / "good.jsonl").write_text(json_lines(NEWS))
    (tmp_path / "empty").mkdir()
    for bad, message in [("gone.jsonl", "gone.jsonl: No such file"), ("empty", "holds no file")]:
        with pytest.raises(GistlineError, match=message):
            read_files([tmp_path / "good.jsonl", tmp_path / bad], Settings())


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16"])
def test_another_encoding_is_named_not_guessed(encoding, tmp_path):
    content = json_lines([FLOOD]).encode(encoding)
    with pytest.raises(GistlineError, match=r"not UTF-8.*--encoding"):
        read(tmp_path / "a.jsonl", content)
    assert read(tmp_path / "a.jsonl", content, encoding=encoding) == (CLEAN[2:], [])


@pytest.mark.parametrize("encoding", ["klingon", "hex"])
def test_an_unknown_encoding_is_a_wrong_call(encoding, tmp_path):
    with pytest.raises(GistlineError, match="--encoding"):
        read(tmp_path / "a.jsonl", json_lines(NEWS), encoding=encoding)


def test_a_feed_may_declare_its_encoding(tmp_path):
    content = rss(prolog='<?xml version="1.0" encoding="GB18030"?>').encode("gb18030")
    assert read(tmp_path / "a.xml", content) == (CLEAN, [])


@pytest.mark.parametrize("name", ["lines.jsonl", "plain.csv", "feed.rss", "scrapy.json"])
def test_a_bad_byte_costs_only_its_record(name, tmp_path):
    articles, [reject] = read(tmp_path / name, FORMS[name].encode().replace(b"commuters", b"commut\xe9rs"))
    assert articles == [CLEAN[0], CLEAN[2]]
    assert "--encoding" in reject.cause


@pytest.mark.parametrize(
    ("name", "old", "new", "place", "cause"),
    [
        ("lines.jsonl", '08:00:00Z"}', "08:0", ":2", "not valid JSON"),
        ("lines.json", '"id": "2",', '"id" "2",', ":2", "not valid JSON"),
        ("scrapy.json", '08:00:00Z"}', "08:0", ":3 item 2", "not valid JSON"),
        ("envelope.json", '"id": "2",', '"id": 2 2,', ":16 item 2", "not valid JSON"),
        ("plain.csv", 'commuters."', "commuters.", ":4", "quote"),
        ("plain.csv", "out over", "out, over", ":4", "the row has 6"),
    ],
)
def test_a_broken_record_in_the_middle_costs_only_itself(name, old, new, place, cause, tmp_path):
    articles, [reject] = read(tmp_path / name, FORMS[name].replace(old, new))
    assert articles == [CLEAN[0], CLEAN[2]]
    assert reject.place.endswith(name + place)
    assert cause in reject.cause
    assert "Ferry crews" in reject.record


@pytest.mark.parametrize("name", ["lines.json", "list.jsonl", "envelope.json"])
def test_a_line_of_log_before_the_json_costs_only_itself(name, tmp_path):
    articles, [reject] = read(tmp_path / "piped", f"INFO: crawl started\n{FORMS[name]}")
    assert (articles, reject.record) == (CLEAN, "INFO: crawl started")


@pytest.mark.parametrize("name", ["lines.jsonl", "list.json", "envelope.json", "plain.csv", "feed.rss"])
def test_a_truncated_gzip_keeps_its_whole_records_and_no_half_of_one(name, tmp_path):
    content = FORMS[name].encode()
    packed = gzip.compress(content, compresslevel=0)
    articles, rejects = read(tmp_path / f"{name}.gz", packed[: packed.index(b"2026-03-07") + 4])
    assert articles == CLEAN[:2]
    assert "truncated" in rejects[-1].cause


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (gzip.compress(b"\n", mtime=0), "empty"),
        (b"\x1f\x8b" + b"\x01" * 20, "damaged"),
        (b"name,age\nAda,36\n", "no CSV header"),
        (b"<html><body>Not found</body></html>", "not an RSS or Atom feed"),
        (b"<rss><channel><title>Wor", "truncated"),
    ],
)
def test_a_file_with_nothing_to_read_is_named(content, cause, tmp_path):
    articles, [reject] = read(tmp_path / "news", content)
    assert not articles
    assert cause in reject.cause
    assert reject.place.startswith(str(tmp_path / "news"))


@pytest.mark.parametrize("depth", [33, 100_000])
def test_deep_nesting_is_refused_and_the_rest_goes_on(depth, tmp_path):
    deep = '{"title": ' + "[" * depth + "]" * depth + "}\n"
    articles, [reject] = read(tmp_path / "a.jsonl", deep + json_lines(NEWS))
    assert articles == CLEAN
    assert "nested past the limit" in reject.cause


def test_a_line_past_the_limit_is_refused_and_the_rest_goes_on(tmp_path):
    articles, [reject] = read(tmp_path / "a.jsonl", json_lines([{"text": "x" * 9_000_000}, *NEWS]))
    assert articles == CLEAN
    assert ("past the limit" in reject.cause, reject.record) == (True, "")


@pytest.mark.parametrize(
    ("name", "start", "filler"),
    [
        ("a.jsonl", '{"text": "', "x"),
        ("a.json", '[{"text": "', "x"),
        ("a.json", "[", " "),
        ("a.csv", "id,title\n1,", "x"),
        ("a.rss", "<rss>", "x"),
    ],
)
def test_a_gigabyte_in_a_small_gzip_is_refused_in_bounded_memory(name, start, filler, tmp_path):
    bomb = gzip.compress(start.encode()) + gzip.compress(filler.encode() * 1_000_000) * 1000
    tracemalloc.start()
    try:
        articles, rejects = read(tmp_path / f"{name}.gz", bomb)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert not articles
    assert 1 <= len(rejects) <= 2
    assert peak < 80_000_000


def test_a_list_may_be_longer_than_any_one_record(tmp_path):
    records = [{"id": number, "title": "Quake hits", "html": "x" * 1_000_000} for number in range(20)]
    articles, rejects = read(tmp_path / "a.json", json.dumps({"articles": records}))
    assert ([article.id for article in articles], rejects) == ([str(number) for number in range(20)], [])


def test_items_that_broken_markup_hides_are_reported(tmp_path):
    articles, [reject] = read(tmp_path / "a.rss", "<rss><channel><!-- <item><title>Quake hits</title></item></rss>")
    assert not articles
    assert "hides 1" in reject.cause


DAMAGE = st.binary(max_size=4) | st.sampled_from(
    [piece.encode() for piece in '" , \n { } [ ] < > & &#xD800; \\'.split(" ")]
)


@pytest.mark.parametrize("name", ["lines.jsonl", "envelope.json", "excel.csv", "feed.rss", "feed.atom"])
@given(edits=st.lists(st.tuples(st.integers(3, 900), st.integers(0, 30), DAMAGE), min_size=1, max_size=4))
def test_any_damage_gives_articles_or_rejects(name, edits, tmp_path_factory):
    content = bytearray(FORMS[name].encode())
    for at, length, damage in edits:
        content[at : at + length] = damage
    try:
        articles, rejects = read(tmp_path_factory.getbasetemp() / name, bytes(content))
    except GistlineError as error:
        assert "--encoding" in str(error)
    else:
        assert articles or rejects


def test_a_feeds_character_references_are_read_as_browsers_read_them(tmp_path):
    item = "<item><title>Mayor&#146;s “plan” passes &#x1F389;</title></item>"
    [article], _ = read(tmp_path / "a.rss", f"<rss><channel>{item}</channel></rss>")
    assert article.title == "Mayor’s “plan” passes 🎉"


@pytest.mark.parametrize(
    ("element", "url"),
    [
        ("<link>/2026/quake</link>", "https://post.example/2026/quake"),
        ("<guid>7</guid><link>quake.html?p=7</link>", "https://post.example/news/quake.html?p=7"),
        ("<guid>/2026/quake</guid>", "https://post.example/2026/quake"),
        ("<link>wire.example/quake</link>", "https://wire.example/quake"),
        ("<guid>7</guid>", None),
        ("<link></link>", None),
        ("<link>not yet known</link>", None),
        ("<link>javascript:alert(1)</link>", None),
    ],
)
def test_a_relative_link_is_completed_from_the_feeds_site(element, url, tmp_path):
    item = f"<item><title>Quake hits Mexico</title>{element}</item>"
    [article], _ = read(
        tmp_path / "a.rss", f"<rss><channel><link>https://post.example/news/</link>{item}</channel></rss>"
    )
    assert article.url == url
