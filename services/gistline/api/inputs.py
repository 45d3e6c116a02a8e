"""Puts what a caller hands to `analyze` through ingest's validation, corrections and retractions."""

from collections.abc import Iterator
from dataclasses import dataclass

from gistline.client.records import Articles, as_json
from gistline.domain.article import Article, Reject
from gistline.domain.language_codes import is_language
from gistline.ingest.catalogue import Catalogue
from gistline.ingest.envelopes import decode_one
from gistline.ingest.file_validation import validate_file
from gistline.ingest.records import Record
from gistline.ingest.revisions import revise
from gistline.runtime.settings import Settings


@dataclass(frozen=True, slots=True)
class Input:
    articles: list[Article]
    """Those that stand and hold news, in order of first arrival."""
    rows: dict[str, list[int]]
    """The places in the input of each identity's copies and corrections."""
    faults: list[str]


def read_input(given: Articles, settings: Settings) -> Input:
    catalogue, rows, faults = Catalogue(), dict[str, list[int]](), dict[int, str]()
    for row, item in enumerate(validate_file("analyze", _records(given), settings)):
        result = item if isinstance(item, Reject) else revise(catalogue, item)
        if isinstance(result, Reject):
            faults[row] = result.cause
        else:
            rows.setdefault(result.identity, []).append(row)
    standing = [state for state in catalogue.states.values() if isinstance(state, Article)]
    blank = (row for one in standing if not is_language(one.language) for row in rows[one.identity])
    faults |= dict.fromkeys(blank, "it holds no news text")
    return Input(
        [one for one in standing if is_language(one.language)],
        rows,
        [f"row {row}: {cause}" for row, cause in sorted(faults.items())],
    )


def _records(given: Articles) -> Iterator[Record | Reject]:
    for row, text in enumerate(as_json(given, numbered=True)):
        yield decode_one(text, f"row {row}")
