"""Gives a reject another try."""

from gistline.domain.article import Reject
from gistline.ingest.envelopes import decode
from gistline.ingest.intake import store
from gistline.ingest.validation import validate
from gistline.runtime.settings import Settings
from gistline.store.database import Database
from gistline.store.rejects import StoredReject, forget_rejects, rejected_record


def resend(database: Database, kept: StoredReject, settings: Settings) -> list[Reject]:
    """Stores the record and forgets the reject, or gives what is still refused."""
    with database.transaction() as cursor:
        record = rejected_record(cursor, kept.number)
        items = [validate(found, settings) for found in decode(record, kept.place)]
        if all(isinstance(item, Reject) for item in items):
            return [Reject(place=kept.place, cause=kept.cause, record=record)]
        rejects = store(cursor, items).rejects
        # A clash that is refused as before has kept its row.
        if all((again.cause, again.record) != (kept.cause, record) for again in rejects):
            forget_rejects(cursor, [kept.number])
        return rejects
