"""Real ingest, clusterer and edits. The miner's results are written without its models."""

from itertools import count

from gistline.domain.edits import EditRequest
from gistline.store import edits, reading
from tests.commands import wait_for
from tests.integration.reading.archive import ago, column, rows, write_result
from tests.integration.test_intake import send


def url_as(database, role):
    return database.url.replace("//gistline@", f"//gistline_{role}@")


class Newsroom:
    def __init__(self, database, editor, ingest, clusterer):
        self.database, self.editor, self.ingest, self.clusterer = database, editor, ingest, clusterer
        self._numbers, self.sent = count(1), {}

    def publish(self, *reports, settle=True, **fields):
        """Article N has the id aN and, unless `fields` name another, the source Outlet N."""
        for title, text in reports:
            number = next(self._numbers)
            record = {"id": f"a{number}", "source": f"Outlet {number}", "title": title, "text": text}
            self.sent[record["id"]] = record | {"published_at": ago(5 - number / 60).isoformat()} | fields
            send(self.ingest, self.sent[record["id"]])
        if settle:
            self.settle()

    def correct(self, id, **fields):
        send(self.ingest, self.sent[id] | fields)

    def retract(self, id):
        send(self.ingest, {"id": id, "source": self.sent[id]["source"], "retracted": True})

    def settle(self):
        """Each story gets its first title as summary and headline, and its titles as events."""
        wait_for(lambda: not self.clusterer.step() and not rows(self.database, "select 1 from arrival"), 60)
        with self.database.transaction() as cursor:
            cursor.execute("delete from job returning story_id")
            for (story,) in cursor.fetchall():
                cursor.execute(
                    "select key, title from membership join article on key = article_key"
                    " where story_id = %s order by key",
                    [story],
                )
                keys, titles = zip(*cursor.fetchall(), strict=True)
                chosen = {"confidence": 0.5, "articles": keys[:1], "headline_articles": keys[:1]}
                write_result(cursor, story, titles[0], (), titles, {"section": "world"}, **chosen)

    def restart(self):
        self.clusterer.close()

    def edit(self, kind, **fields):
        texts = {name: str(value) for name, value in fields.items() if name != "weight"}
        return edits.make(self.editor, EditRequest(kind=kind, editor="Ada", **fields | texts))

    def undo(self, edit):
        return edits.undo(self.editor, str(edit.id), "Bo")

    def story(self, id):
        return reading.story(self.database, str(id))

    def stories(self):
        """The articles of each story that readers see."""
        found = reading.trending(self.database, limit=100)
        return {int(story.id): sorted(int(id[1:]) for id in story.articles) for story in found}

    def position(self):
        return reading.latest_position(self.database)

    def changes(self, after):
        """Without repeats in a row."""
        found = rows(self.database, "select story_id, kind from change where position > %s order by position", after)
        return [change for place, change in enumerate(found) if not place or change != found[place - 1]]

    def finds(self, query):
        return column(self.database, "select id from gistline_api.find_stories(%s, exact => true)", query)
