"""Tags, image, author and the publisher's own fields, in the database."""

from contextlib import closing
from datetime import date

from gistline.client import Client
from gistline.clusterer.service import Clusterer
from gistline.rpc.ingest.v1 import ingest_pb2, ingest_pb2_grpc
from gistline.rpc.transport import open_channel
from gistline.store.database import Database
from tests.dumps import traces
from tests.integration.test_ingest_service import publish, running, until
from tests.integration.test_intake import ARRIVALS, CORRECTED, WITHDRAWN, rows, send
from tests.unit.ingest.test_details import DETAILS, PHOTO
from tests.unit.ingest.tools import FLOOD, QUAKE, STRIKE

STORED = "select tags, image, author, extra from article order by key"
ROW = tuple(DETAILS.values())


def test_a_copy_fills_them_in_and_is_no_news(database):
    assert send(database, QUAKE) == ["new"]
    for copy in (QUAKE | DETAILS | {"extra": {"views": 1}}, QUAKE | DETAILS, QUAKE):
        assert send(database, copy) == ["unchanged"]
    assert rows(database, STORED) == [ROW]
    assert len(rows(database, ARRIVALS)) == 1


def test_awkward_values_of_its_own_are_stored(database):
    own = {"big": 10**30, "nul": {"a\0": "b\ud800"}, "nan": [float("nan")], "when": date(2026, 3, 5), "small": 1e-7}
    assert send(database, QUAKE | {"extra": own}) == ["new"]
    stored = own | {"nul": {"a": "b"}, "nan": [None], "when": "2026-03-05"}
    assert rows(database, "select extra from article") == [(stored,)]


def test_a_correction_replaces_them(database):
    send(database, QUAKE | DETAILS)
    assert send(database, QUAKE | {"author": "Bo Reed"}) == ["corrected"]
    assert rows(database, STORED) == [(ROW[0], PHOTO, "Bo Reed", ROW[3])]
    assert send(database, QUAKE | DETAILS | {"image": None, "updated_at": "2026-03-06"}) == ["corrected"]
    assert send(database, QUAKE | DETAILS) == ["unchanged"]  # the older version
    assert rows(database, STORED) == [(ROW[0], None, "Ada Quill", ROW[3])]
    assert len(rows(database, ARRIVALS)) == 1

    assert send(database, CORRECTED | {"tags": ["Mexico"], "updated_at": "2026-03-06"}) == ["corrected"]
    assert rows(database, STORED) == [(["Mexico"], None, None, None)]


def test_corrected_tags_have_the_story_mined_again_and_filled_in_ones_do_not(database):
    send(database, QUAKE)
    with closing(Clusterer(database)) as clusterer:
        clusterer.step()
    versions = "select story.version, job.version as queued from story join job on story_id = id"
    [(first, _)] = rows(database, versions)
    send(database, QUAKE | DETAILS)
    assert rows(database, versions) == [(first, first)]
    send(database, QUAKE | {"tags": ["Mexico"]})
    assert rows(database, versions) == [(first + 1, first + 1)]
    send(database, QUAKE | {"tags": ["Chile"], "text": QUAKE["text"] + "\nAdvertisement"})
    assert rows(database, versions) == [(first + 2, first + 2)] and not rows(database, ARRIVALS)

    with Database(database.url) as miner, miner.transaction() as cursor:
        cursor.execute("select from story for no key update")
        send(database, QUAKE | {"tags": ["Peru"]})
    assert len(rows(database, ARRIVALS)) == 1


def test_a_retraction_erases_them_for_good(database):
    assert send(database, QUAKE | DETAILS) == ["new"]
    assert send(database, WITHDRAWN) == ["retracted"]
    assert send(database, QUAKE | DETAILS) == ["unchanged"]
    assert rows(database, STORED) == [([], None, None, None)]
    assert not traces(database.url, "Quill")


def test_the_queue_grpc_and_the_client_carry_them(settings, database):
    publish(settings, QUAKE | DETAILS)
    target = settings.ingest_target()
    with running(settings), Client(target) as client, open_channel(target, settings) as channel:
        client.publish([STRIKE | DETAILS | {"tags": None, "category": "World", "topics": {"Quakes"}}])
        record = ingest_pb2.Record(article=ingest_pb2.Article(**FLOOD, **DETAILS))
        ingest_pb2_grpc.IngestServiceStub(channel).Publish(ingest_pb2.PublishRequest(records=[record]))
        until(lambda: len(rows(database, STORED)) == 3)
    assert rows(database, STORED) == [ROW] * 3
