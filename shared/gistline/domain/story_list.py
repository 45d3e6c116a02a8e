"""Stories as Python callers get them."""

from dataclasses import asdict, fields
from typing import Any, Self, SupportsIndex, TypeVar, overload

from gistline.domain.errors import GistlineError
from gistline.domain.notebook import stories_html
from gistline.domain.story import Story

_S = TypeVar("_S", bound=Story)


class StoryList(list[_S]):
    """A list that a notebook shows as a table."""

    @overload
    def __getitem__(self, index: SupportsIndex) -> _S: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: SupportsIndex | slice) -> _S | Self:
        return type(self)(super().__getitem__(index)) if isinstance(index, slice) else super().__getitem__(index)

    def to_dataframe(self) -> Any:
        """A pandas DataFrame with a row for each story, and a column for each field."""
        try:
            import pandas
        except ImportError:
            raise GistlineError("A DataFrame needs pandas. Run `pip install pandas`.") from None
        rows = [{name: list(one) if isinstance(one, tuple) else one for name, one in asdict(s).items()} for s in self]
        return pandas.DataFrame(rows, columns=[field.name for field in fields(self[0] if self else Story)])

    def _repr_html_(self) -> str:
        return stories_html(self)
