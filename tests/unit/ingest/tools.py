"""Invented articles, and short ways to put them through ingest."""

import json
from datetime import UTC

from gistline.domain.article import Article, Reject
from gistline.ingest.file_reader import read_files
from gistline.ingest.records import Record
from gistline.ingest.validation import validate
from gistline.runtime.settings import Settings

QUAKE = {
    "id": "1",
    "source": "Harbour Post",
    "title": "Earthquake hits southern Mexico",
    "text": 'A strong earthquake destroyed houses in Oaxaca on Thursday; four people died.\n"We ran," said José Ruiz.',
    "published_at": "2026-03-05T10:20:00Z",
}
STRIKE = {
    "id": "2",
    "source": "Valley Times",
    "title": "Ferry crews walk out over pay",
    "text": "Ferry crews began a two-day strike after talks with the operator broke down, stranding commuters.",
    "published_at": "2026-03-06T08:00:00Z",
}
FLOOD = {
    "id": "3",
    "source": "江城晚报",
    "title": "青河市暴雨引发内涝",
    "text": "青河市昨日遭遇特大暴雨，多条道路积水，地铁一号线停运。",
    "published_at": "2026-03-07T01:00:00Z",
}
NEWS = [QUAKE, STRIKE, FLOOD]


def checked(fields, zone=UTC, **settings):
    return validate(Record("here", fields), Settings(timezone=str(zone), **settings))


def json_lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def read(path, content, settings=None, **options):
    """The articles and the rejects of a file with this content."""
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    items = list(read_files([path], settings or Settings(), **options))
    return [one for one in items if isinstance(one, Article)], [one for one in items if isinstance(one, Reject)]
