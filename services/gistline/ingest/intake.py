"""Stores validated records, a batch to a transaction."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from gistline.domain.article import Article, Item, Reject
from gistline.domain.language_codes import is_language
from gistline.ingest import reject_erasure
from gistline.ingest.catalogue import COMPARED_ARTICLES, Catalogue, State, lookup_for
from gistline.ingest.news import reads_the_same
from gistline.ingest.revisions import Outcome, Revision, revise, same_report
from gistline.store import articles
from gistline.store.database import Cursor, Database

_BATCH_RECORDS = 250
_BATCH_CHARACTERS = 4_000_000


@dataclass(frozen=True, slots=True)
class Receipt:
    """What became of one record."""

    item: Item
    """An article has the id under which it is stored."""
    outcome: Outcome
    key: int | None = None
    warning: str = ""


@dataclass(frozen=True, slots=True)
class StoredBatch:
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


def store_all(database: Database, items: Iterable[Item]) -> Iterator[StoredBatch]:
    """Commits `items` in order, in batches of bounded size."""
    for batch in _batches(items):
        yield database.transact(partial(store, items=batch))


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    characters = 0
    for item in items:
        batch.append(item)
        characters += len(item.text if isinstance(item, Article) else item.record if isinstance(item, Reject) else "")
        if len(batch) >= _BATCH_RECORDS or characters >= _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def store(cursor: Cursor, items: Sequence[Item]) -> StoredBatch:
    """Applies `items` in order. Other writers of the same articles wait until the transaction ends."""
    inside = {item: reject_erasure.articles_in(item.record) for item in items if isinstance(item, Reject)}
    wanted = [item for item in items if not isinstance(item, Reject)] + [
        one for some in inside.values() for one in some
    ]
    states, keys = articles.lock_and_load(cursor, lookup_for(wanted), COMPARED_ARTICLES)
    catalogue = Catalogue(states)
    before = dict(catalogue.states)
    results = [item if isinstance(item, Reject) else revise(catalogue, item) for item in items]
    inside |= {
        one: reject_erasure.articles_in(one.record) for one in set(results) - set(inside) if isinstance(one, Reject)
    }

    touched = dict.fromkeys([*(one.identity for one in results if isinstance(one, Revision)), *catalogue.states])
    changes = [(before.get(name), new) for name in touched if (new := catalogue.states[name]) != before.get(name)]
    keys |= articles.save(cursor, [new for _, new in changes])
    articles.add_arrivals(cursor, [(keys[new.identity], code) for old, new in changes for code in _affected(old, new)])

    # A reject that follows the batch's corrections may hold a newer version, so it is kept after they have erased.
    corrections = [n for n, one in enumerate(results) if isinstance(one, Revision) and one.outcome is Outcome.CORRECTED]
    last = max(corrections, default=0)
    reject_erasure.keep(cursor, catalogue, {one: inside[one] for one in results[:last] if isinstance(one, Reject)})
    if taken_back := [new for old, new in changes if _takes_back(old, new)]:
        reject_erasure.erase(cursor, catalogue, taken_back)
        articles.erase_from_stories(cursor, [keys[state.identity] for state in taken_back])
    reject_erasure.keep(cursor, catalogue, {one: inside[one] for one in results[last:] if isinstance(one, Reject)})

    return StoredBatch(
        [
            Receipt(result, Outcome.REJECTED)
            if isinstance(result, Reject)
            else _receipt(item, result, before.get(result.identity), catalogue.states[result.identity], keys)
            for item, result in zip(items, results, strict=True)
        ]
    )


def _receipt(item: Item, revision: Revision, old: State | None, new: State, keys: dict[str, int]) -> Receipt:
    outcome = revision.outcome
    if isinstance(new, Article) and isinstance(item, Article):
        item = item if item.id == new.id else replace(item, id=new.id)
        if not is_language(new.language):
            outcome = Outcome.UNSUPPORTED
        elif old == new:  # such as a file that holds an article and its correction, sent again
            outcome = Outcome.UNCHANGED
    return Receipt(item, outcome, keys[new.identity], revision.warning)


def _takes_back(old: State | None, new: State) -> bool:
    if isinstance(old, Article) and isinstance(new, Article):
        return old.title != new.title or not reads_the_same(old, new)
    return bool(new.names)  # a tombstone, or an article that was corrected in the batch that brought it


def _affected(old: State | None, new: State) -> list[str]:
    """The languages whose stories the change bears on."""
    if isinstance(old, Article) and isinstance(new, Article) and same_report(old, new):
        return []
    codes = dict.fromkeys(state.language for state in (old, new) if isinstance(state, Article))
    return [code for code in codes if is_language(code)]
