from contextlib import ExitStack, closing

import pytest

from gistline.clusterer.service import Clusterer
from gistline.store.database import Database
from gistline.store.service_roles import grant_services
from tests.conftest import administer
from tests.integration.editing.newsroom import Newsroom, url_as

ROLES = ("gistline_editor", "gistline_clusterer", "gistline_web", "gistline_ingest", "gistline_miner")


@pytest.fixture
def room(database):
    """Ingest, the editor and the clusterer each have only their own role."""
    administer(database.url, "".join(f"create role {role} login;" for role in ROLES))
    try:
        database.transact(grant_services)
        with ExitStack() as stack:
            editor, ingest = (stack.enter_context(Database(url_as(database, role))) for role in ("editor", "ingest"))
            clusterer = stack.enter_context(closing(Clusterer(Database(url_as(database, "clusterer")))))
            yield Newsroom(database, editor, ingest, clusterer)
    finally:
        administer(database.url, "".join(f"drop owned by {role}; drop role {role};" for role in ROLES))
