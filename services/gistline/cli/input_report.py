"""What `run`, `publish` and `summarize` share: their arguments, progress and report on the input."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TextColumn, TimeElapsedColumn

from gistline.cli.console import complain, err
from gistline.domain.article import Article, Reject
from gistline.store import monitoring
from gistline.store.database import Database

if TYPE_CHECKING:
    from gistline.ingest.intake import StoredBatch

Files = Annotated[
    list[Path],
    typer.Argument(
        metavar="FILE",
        readable=False,  # ingest checks them, with a plainer message
        help="JSON Lines, JSON, CSV, Excel, Parquet, RSS or Atom, gzipped or not; a folder; or - for standard input.",
    ),
]
Encoding = Annotated[str, typer.Option(metavar="NAME", help="The files' encoding, such as gb18030.")]


def progress_bars() -> Progress:
    columns = (TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    return Progress(*columns, console=err, transient=True, disable=not err.is_terminal, redirect_stdout=False)


def countdown(progress: Progress) -> Callable[[str, int], None]:
    """Keeps one bar for each label, from how many are still to do."""
    bars: dict[str, tuple[TaskID, int]] = {}

    def report(label: str, left: int) -> None:
        if label not in bars:
            bars[label] = progress.add_task(label), left
        bar, total = bars[label]
        progress.update(bar, total=total, completed=max(total - left, 0))

    return report


@dataclass
class InputReport:
    """What became of the input."""

    keys: set[int] = field(default_factory=set)
    faults: int = 0
    outcomes: Counter[str] = field(default_factory=Counter)
    unsupported: int = 0

    def store(
        self, batches: Iterable["StoredBatch"], progress: Progress, after_each: Callable[[], None] = lambda: None
    ) -> None:
        bar = progress.add_task("Storing articles", total=None)
        for stored in batches:
            after_each()
            self.keys.update(stored.keys)
            self.note(stored.rejects, stored.unsupported)
            for receipt in stored.receipts:
                self.outcomes[receipt.outcome] += 1
                if receipt.warning and not isinstance(receipt.item, Reject):
                    complain(f"{receipt.item.id}: {receipt.warning}")
            progress.update(bar, completed=len(self.keys))
        progress.update(bar, total=len(self.keys))

    def note(self, rejects: Iterable[Reject], unsupported: Collection[Article] = ()) -> None:
        for reject in rejects:
            self.faults += 1
            complain(f"{reject.place}: {reject.cause}")
        self.unsupported += len(unsupported)

    def tally(self) -> str:
        """Such as "3 new, 1 corrected, 0 unchanged, 0 retracted"."""
        rare = [outcome for outcome in ("unsupported", "rejected") if self.outcomes[outcome]]
        return ", ".join(f"{self.outcomes[one]} {one}" for one in ("new", "corrected", "unchanged", "retracted", *rare))

    def note_set_aside(self, database: Database) -> None:
        for found in monitoring.set_aside(database, self.keys):
            self.faults += 1
            complain(f"The {found.stage} set aside {found.item}: {found.error}. See `gistline status`.")

    def close(self) -> None:
        """Ends the command, with status 1 if any record was refused."""
        if self.unsupported:
            complain(f"{self.unsupported} of the articles hold no news text, and are in no story.")
        raise typer.Exit(1 if self.faults else 0)
