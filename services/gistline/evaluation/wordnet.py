"""Hypernyms, read from WordNet's own database files."""

from pathlib import Path

from gistline.domain.errors import GistlineError

_SENSES = 3
"""Only a word's commonest senses count. Through its rare ones, nearly any verb is akin to any other."""


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._senses: dict[str, set[str]] = {}
        self._parents: dict[str, set[str]] = {}
        try:
            for part in ("noun", "verb"):
                for fields in _records(folder / f"index.{part}"):
                    offsets = fields[-int(fields[2]) :][:_SENSES]
                    self._senses.setdefault(fields[0], set()).update(part + offset for offset in offsets)
                for fields in _records(folder / f"data.{part}"):
                    parents = {part + fields[at + 1] for at, field in enumerate(fields) if field in ("@", "@i")}
                    self._parents[part + fields[0]] = parents
        except (OSError, ValueError, IndexError) as error:
            raise GistlineError(f"{folder} does not hold WordNet's index and data files: {error}.") from error

    def alike(self, one: str, other: str) -> bool:
        """The same word, synonyms, or one the direct hypernym of the other."""
        ours, theirs = self._senses.get(one, set()), self._senses.get(other, set())
        return one == other or bool(ours & self._with_parents(theirs) or theirs & self._with_parents(ours))

    def _with_parents(self, senses: set[str]) -> set[str]:
        return senses.union(*(self._parents.get(sense, ()) for sense in senses))


def _records(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.partition("|")[0].split() for line in lines if line and not line.startswith(" ")]
