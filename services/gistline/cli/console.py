"""Results go to standard output; progress, warnings and errors to standard error."""

from rich.console import Console

out = Console(highlight=False, markup=False, emoji=False)
err = Console(stderr=True, highlight=False, markup=False, emoji=False)


def complain(line: str) -> None:
    """One unwrapped line on standard error. It may quote input, so it is cleared of terminal controls."""
    err.print("".join(char if char.isprintable() else " " for char in line), soft_wrap=True)
