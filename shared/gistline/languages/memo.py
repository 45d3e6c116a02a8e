"""A bounded cache for functions of one word."""

from collections.abc import Callable
from typing import TypeVar

_Answer = TypeVar("_Answer")
_WORDS = 1 << 16


def memo(function: Callable[[str], _Answer]) -> Callable[[str], _Answer]:
    """Starts afresh when it is full. Keeping the order of use, as `lru_cache` does, doubles a look-up's time."""

    class Answers(dict[str, _Answer]):
        def __missing__(self, word: str) -> _Answer:
            if len(self) >= _WORDS:
                self.clear()
            answer = self[word] = function(word)
            return answer

    return Answers().__getitem__
