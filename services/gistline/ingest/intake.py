"""Stores validated records, a batch to a transaction."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gistline.domain.article import Article, Reject, Retraction
from gistline.ingest.revisions import Outcome, revise, same_report
from gistline.languages import LANGUAGES
from gistline.store import articles
from gistline.store.database import Cursor, Database
from gistline.store.rejects import keep_rejects

_BATCH_RECORDS = 250
_BATCH_CHARACTERS = 4_000_000
_NO_SUCH_ARTICLE = "no stored article has this id and source, so the retraction only bars one that comes later"


@dataclass(frozen=True, slots=True)
class Receipt:
    """What became of one record."""

    item: Article | Retraction | Reject
    outcome: Outcome
    key: int | None = None
    warning: str = ""


@dataclass(frozen=True, slots=True)
class Stored:
    """One committed batch."""

    receipts: list[Receipt]

    @property
    def keys(self) -> list[int]:
        """The row of every accepted record, those already stored too."""
        return [receipt.key for receipt in self.receipts if receipt.key is not None]

    @property
    def rejects(self) -> list[Reject]:
        return [receipt.item for receipt in self.receipts if isinstance(receipt.item, Reject)]

    @property
    def unsupported(self) -> list[Article]:
        items = (receipt.item for receipt in self.receipts if receipt.outcome is Outcome.UNSUPPORTED)
        return [item for item in items if isinstance(item, Article)]


def store_all(database: Database, items: Iterable[Article | Retraction | Reject]) -> Iterator[Stored]:
    """Commits `items` in order, in batches of bounded size."""
    for batch in _batches(items):
        with database.transaction() as cursor:
            stored = store(cursor, batch)
        yield stored


def _batches(items: Iterable[Article | Retraction | Reject]) -> Iterator[list[Article | Retraction | Reject]]:
    batch: list[Article | Retraction | Reject] = []
    characters = 0
    for item in items:
        batch.append(item)
        characters += len(item.text if isinstance(item, Article) else item.record if isinstance(item, Reject) else "")
        if len(batch) >= _BATCH_RECORDS or characters >= _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def store(cursor: Cursor, items: Sequence[Article | Retraction | Reject]) -> Stored:
    """Applies `items` in order. Other writers of the same articles wait until the transaction ends."""
    identities = {item.identity for item in items if not isinstance(item, Reject)}
    identities |= {item.fallback for item in items if isinstance(item, Retraction) and item.fallback}
    before, keys = articles.lock_and_load(cursor, identities)
    after = dict(before)
    results = [item if isinstance(item, Reject) else revise(after, item) for item in items]

    touched = dict.fromkeys(result[1] for result in results if not isinstance(result, Reject))
    changed = [after[identity] for identity in touched if after[identity] != before.get(identity)]
    keys |= articles.save(cursor, changed)
    articles.add_arrivals(
        cursor, [(keys[new.identity], code) for new in changed for code in _affected(before.get(new.identity), new)]
    )

    known = before.keys() | {item.identity for item in items if isinstance(item, Article)}
    receipts = []
    for item, result in zip(items, results, strict=True):
        if isinstance(result, Reject):
            receipts.append(Receipt(result, Outcome.REJECTED))
        else:
            outcome, identity = result
            lacking = isinstance(state := after[identity], Article) and state.language not in LANGUAGES
            warning = "" if identity in known else _NO_SUCH_ARTICLE
            receipts.append(Receipt(item, Outcome.UNSUPPORTED if lacking else outcome, keys[identity], warning))
    stored = Stored(receipts)
    keep_rejects(cursor, stored.rejects)
    return stored


def _affected(old: Article | Retraction | None, new: Article | Retraction) -> list[str]:
    """The languages whose stories the change bears on."""
    if isinstance(old, Article) and isinstance(new, Article) and same_report(old, new):
        return []
    codes = dict.fromkeys(state.language for state in (old, new) if isinstance(state, Article))
    return [code for code in codes if code in LANGUAGES]
