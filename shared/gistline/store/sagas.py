"""What the clusterer writes of sagas and splits. The change feed tells of both when its transaction commits."""

from collections.abc import Collection, Mapping

from gistline.store.database import Cursor, queries

_SQL = queries("sagas")


def write_sagas(
    cursor: Cursor,
    language: str,
    sagas: Mapping[int, int | None],
    redirects: Mapping[int, int],
    touched: Collection[int],
) -> None:
    """Call it once in a batch, after its stories are written and the merged ones deleted.

    `sagas` gives stories their saga, and need hold only those whose saga changed. `redirects` leads from each merged
    saga to the one that took it in, which may have been merged in turn. All of its other stories move there too.
    `touched` are the stories whose members changed.

    A story that is left alone in a saga keeps its `saga_id`. Readers see no saga until another story joins it.
    """
    heirs = {old: heir for old in redirects if (heir := _final(old, redirects)) != old}
    chosen = [None if saga is None else heirs.get(saga, saga) for saga in sagas.values()]
    changed = {*chosen, *heirs.values()} - {None}
    if sagas or heirs:
        given = {"stories": list(sagas), "sagas": chosen, "old": list(heirs), "new": list(heirs.values())}
        cursor.execute(_SQL["move_stories"], given | {"language": language, "living": list(changed)})
        changed.update(former for (former,) in cursor.fetchall())
    if changed or touched:
        cursor.execute(_SQL["recount"], {"sagas": list(changed), "touched": list(touched)})


def record_splits(cursor: Cursor, splits: Collection[tuple[int, int]]) -> None:
    """Each is a story that was split off, and the story that it left."""
    if splits:
        parts, parents = map(list, zip(*splits, strict=True))
        cursor.execute(_SQL["note_splits"], {"parts": parts, "parents": parents})


def _final(saga: int, redirects: Mapping[int, int]) -> int:
    for _ in redirects:
        if saga not in redirects:
            break
        saga = redirects[saga]
    return saga
