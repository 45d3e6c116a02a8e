"""Excel workbooks (.xlsx)."""

import warnings
import zipfile
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from datetime import datetime, time
from itertools import chain, islice
from typing import IO, Any

from gistline.domain.article import Reject
from gistline.ingest.fields import fields_named
from gistline.ingest.formats.csv_file import LINES_TO_HEADER, header_among
from gistline.ingest.limits import UNPACKED_BYTES, WORKBOOK_CELLS, WORKBOOK_RATIO, Refused
from gistline.ingest.records import Record, reject

_SHEET_ROWS = 1 << 20  # Excel's own limit
_SMALL_BYTES = 1_000_000
_SERIAL_DAYS = (20_000, 80_000)  # 1954 to 2119, in a cell that has lost its date format


def read_workbook(name: str, file: IO[bytes]) -> Iterator[Record | Reject]:
    """The rows of every sheet that has a header."""
    from openpyxl import load_workbook  # slow to import

    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and charts, which it could not write back
    try:
        _check_size(file)
        with closing(load_workbook(file, read_only=True, data_only=True, keep_links=False)) as workbook:
            yield from _sheets(name, workbook)
    except Refused as refusal:
        yield reject(name, str(refusal))
    except Exception as error:  # openpyxl lets through whatever its zip, XML and number parsers raise
        yield reject(name, f"a damaged .xlsx workbook, or another kind of zip file, which must be unpacked ({error})")


def _check_size(file: IO[bytes]) -> None:
    with zipfile.ZipFile(file) as archive:  # which never unpacks more of a part than its stated size
        unpacked = sum(part.file_size for part in archive.infolist())
    if unpacked > min(UNPACKED_BYTES, _SMALL_BYTES + WORKBOOK_RATIO * file.seek(0, 2)):
        limit = f"{UNPACKED_BYTES:,} bytes, or {WORKBOOK_RATIO} times its size"
        raise Refused(f"unpacked, the workbook is past the limit of {limit}; save it as CSV")


def _sheets(name: str, workbook: Any) -> Iterator[Record | Reject]:
    cells = 0

    def rows(sheet: Any) -> Iterator[tuple[object, ...]]:
        nonlocal cells
        sheet.reset_dimensions()  # some programs state them wrongly
        for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
            if (cells := cells + len(row) + 1) > WORKBOOK_CELLS or number > _SHEET_ROWS:
                limit = f"{WORKBOOK_CELLS:,} cells, or {_SHEET_ROWS:,} rows to a sheet"
                raise Refused(f"the workbook is past the limit of {limit}, so the rest of it was not read")
            yield row

    unread = []
    for sheet in workbook.worksheets:
        if not (yield from _sheet(f"{name} sheet {sheet.title!r}", rows(sheet), workbook.epoch)):
            unread.append(sheet)
    cause = f"no header in the first {LINES_TO_HEADER} rows names `title` or `text`"
    if len(unread) == len(workbook.worksheets):
        yield reject(name, cause)
        return
    for sheet in unread:
        if any(map(any, rows(sheet))):
            warnings.warn(f"{name}: the sheet {sheet.title!r} was left out: {cause}.", stacklevel=1)


def _sheet(place: str, rows: Iterator[tuple[object, ...]], epoch: datetime) -> Generator[Record, None, bool]:
    """The sheet's records, and then whether it has a header."""
    head = list(islice(rows, LINES_TO_HEADER))
    at = header_among([_names(row) for row in head])
    if at is None:
        return False
    header = _names(head[at])
    dates = {name for name in header if fields_named([name], loosely=True) & {"published_at", "updated_at", "time"}}
    for number, row in enumerate(chain(head[at + 1 :], rows), at + 2):
        cells = {name: cell for name, cell in zip(header, row, strict=False) if cell is not None and str(cell).strip()}
        if cells and row != head[at]:
            fields = {name: _value(cell, epoch if name in dates else None) for name, cell in cells.items()}
            yield Record(f"{place} row {number}", fields)
    return True


def _names(row: Iterable[object]) -> list[str]:
    return ["" if cell is None else str(cell) for cell in row]


def _value(cell: object, epoch: datetime | None) -> object:
    """`epoch` is where the workbook's days start, for a column of dates."""
    from openpyxl.utils.datetime import from_excel
    from openpyxl.utils.escape import unescape

    if epoch and isinstance(cell, int | float) and _SERIAL_DAYS[0] < cell < _SERIAL_DAYS[1]:
        cell = from_excel(cell, epoch)
    if isinstance(cell, datetime):  # a cell cannot tell a date alone from its midnight
        return (cell.date() if cell.time() == time() else cell).isoformat()
    if isinstance(cell, str):
        return unescape(cell)
    return cell if isinstance(cell, int | float) else str(cell)
