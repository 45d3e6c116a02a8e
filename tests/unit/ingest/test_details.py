import csv
import io
import json
import re
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from gistline.ingest.details import DETAIL_NAMES
from gistline.runtime.settings import Settings
from tests.unit.ingest.tools import QUAKE, checked, read

MANUAL = (Path(__file__).parents[3] / "docs" / "articles.md").read_text().partition("## Tags, image")[2]
PHOTO = "https://post.example/quake.jpg"
DETAILS = {"tags": ["World", "Quakes"], "image": PHOTO, "author": "Ada Quill", "extra": {"desk": "foreign"}}
KEPT = (("World", "Quakes"), PHOTO, "Ada Quill", {"desk": "foreign"})


def details(article):
    return article.tags, article.image, article.author, article.extra


def test_the_manual_gives_every_name_and_its_example_is_kept():
    for name in " ".join(DETAIL_NAMES.values()).split():
        assert f"`{name}`" in MANUAL
    article = checked(json.loads(re.search(r"```json\n(.*?)```", MANUAL, re.DOTALL)[1]))
    image = "https://harbourpost.example/q-1.jpg"
    assert details(article) == (("World", "Earthquakes"), image, "Ada Quill", {"paywalled": False})


def test_a_crawlers_own_fields_are_kept_only_if_the_settings_name_them():
    record = QUAKE | {"desk": "foreign", "proxy": "10.0.0.7", "views": 0, "extra": "a note to itself"}
    assert checked(record).extra is None
    assert checked(record, extra_fields="desk, views,absent").extra == {"desk": "foreign", "views": 0}


@pytest.mark.parametrize(
    "fields",
    [
        {"categories": "World", "tags": "Quakes;world", "image": PHOTO, "author": "Ada Quill", "fingerprint": "6a"},
        {"topics": ["World", "Quakes"], "images": [{"versions": [{"url": PHOTO}]}], "authors": ["Ada Quill"]},
        {"meta_keywords": ["World", "Quakes"], "keywords": ["ran"], "top_image": "", "meta_img": PHOTO}
        | {"authors": ["Ada Quill"], "text_cleaned": QUAKE["text"], "tags": None},
        {"category": "World", "keywords": "World, Quakes", "urlToImage": PHOTO, "author": "https://social.example/post"}
        | {"byline": {"original": "Ada Quill"}},
        {"articleSection": "World", "keywords": ["Quakes"], "image": [{"@type": "ImageObject", "url": PHOTO}]}
        | {"author": [{"@type": "Person", "name": "Ada Quill"}]},
        {"categories": [7], "author": 5, "tags": "['World', 'Quakes']", "author_name": "<b>Ada  Quill</b>"}
        | {"image_url": "/quake.jpg", "url": "https://post.example/news/1", "_secret": "x"},
        {"分类": "World", "標籤": "World、Quakes", "图片": PHOTO, "作者": "Ada Quill"},
    ],
)
def test_the_names_of_common_crawlers(fields):
    assert details(checked(QUAKE | fields | {"desk": "foreign"}, extra_fields="desk")) == KEPT


@pytest.mark.parametrize(
    "image", ["javascript:alert(1)", "data:image/png;base64,AAAA", "ftp://post.example/a.jpg", "a.jpg", PHOTO * 99, 7]
)
def test_an_image_is_a_web_address(image):
    assert checked(QUAKE | {"image": image}).image is None


def test_what_is_past_a_limit_is_left_out_and_the_article_stays():
    own = {"long": "x" * 1000, "n" * 65: 1, "odd": {"a\0": ["\ud800b", float("nan")]}, "zero": 0}
    article = checked(
        QUAKE
        | {"tags": ["x" * 101, *(f"tag {n}" for n in range(99))], "authors": [f"Writer {n:03}" for n in range(99)]}
        | {"extra": own | {f"field{n}": n for n in range(99)}}
    )
    assert article.tags == tuple(f"tag {n}" for n in range(32))
    assert article.author == ", ".join(f"Writer {n:03}" for n in range(25))
    assert article.extra == {"odd": {"a": ["b", None]}, "zero": 0} | {f"field{n}": n for n in range(30)}
    assert len(checked(QUAKE | {"extra": {f"field{n}": "x" * 900 for n in range(9)}}).extra) == 4


def test_tables_carry_them(tmp_path):
    row = QUAKE | DETAILS | {"tags": "World; Quakes", "extra": json.dumps(DETAILS["extra"])}
    csv.writer(text := io.StringIO()).writerows([row, row.values()])
    book = openpyxl.Workbook()
    book.active.append(list(row))
    book.active.append(list(row.values()))
    book.save(sheet := io.BytesIO())
    pq.write_table(pa.Table.from_pylist([QUAKE | DETAILS | {"thumbnail": b"\xff\xd8"}]), parquet := io.BytesIO())
    for name, content in {"a.csv": text, "a.xlsx": sheet, "a.parquet": parquet}.items():
        [article], rejects = read(tmp_path / name, content.getvalue())
        assert (details(article), rejects) == (KEPT, []), name


@pytest.mark.parametrize(
    "image",
    [
        f'<m:content width="90" url="{PHOTO}?s"/><m:content width="460" url="{PHOTO}"><m:title>A</m:title></m:content>',
        f'<m:group><m:content url="https://post.example/a" type="video/mp4"/><m:thumbnail url="{PHOTO}"/></m:group>',
        f'<enclosure url="https://post.example/a.mp3"/><enclosure url="{PHOTO}" type="image/jpeg"></enclosure>',
        '<description><![CDATA[<img src="/seen.gif" width="1"><img src="/quake.jpg"> Houses fell.]]></description>',
    ],
)
def test_an_rss_item_carries_them(image, tmp_path):
    feed = f"""<rss xmlns:m="http://search.yahoo.com/mrss/" xmlns:town="https://post.example/ns"><channel><item>
        <title>Quake hits Mexico</title><link>https://post.example/1</link>{image}<town:ward>Quayside</town:ward>
        <town:subscriber>7</town:subscriber><retracted>true</retracted>
        <category>World</category><category>Quakes</category><author>ada@post.example (Ada Quill)</author>
        </item></channel></rss>"""
    [article], _ = read(tmp_path / "a.rss", feed, Settings(extra_fields="town_ward"))
    assert (article.title, details(article)) == ("Quake hits Mexico", (*KEPT[:3], {"town_ward": "Quayside"}))


def test_an_atom_entry_carries_them(tmp_path):
    feed = f"""<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Quake hits Mexico</title>
        <category term="w" label="World"/><category term="Quakes"/>
        <link rel="enclosure" type="image/png" href="{PHOTO}"/>
        <author><name>Ada Quill</name></author><author><name>Bo Reed</name></author></entry></feed>"""
    [article], _ = read(tmp_path / "a.atom", feed)
    assert details(article) == (KEPT[0], PHOTO, "Ada Quill, Bo Reed", None)
