"""What a network made of the texts that it read last."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Generic, TypeVar

_Result = TypeVar("_Result")
_BATCH = 32


class RecentTexts(Generic[_Result]):
    def __init__(self, read: Callable[[Sequence[str]], Iterable[_Result]], *, remembered: int) -> None:
        """`read` gives a result for each text of a batch."""
        self._read, self._remembered = read, remembered
        self._results: dict[str, _Result] = {}

    def __call__(self, texts: Sequence[str]) -> list[_Result]:
        """Reads the texts that it does not remember, in batches of like length."""
        found = {text: self._results.pop(text) for text in texts if text in self._results}
        new = sorted((text for text in dict.fromkeys(texts) if text not in found), key=len)
        for batch in (new[start : start + _BATCH] for start in range(0, len(new), _BATCH)):
            found.update(zip(batch, self._read(batch), strict=True))
        self._results |= found
        for text in list(islice(self._results, max(len(self._results) - self._remembered, 0))):
            del self._results[text]
        return [found[text] for text in texts]
