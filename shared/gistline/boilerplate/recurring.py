"""Finds the sentences that a site puts on all its pages."""

from collections.abc import Mapping
from typing import Protocol

from gistline.languages import LANGUAGES
from gistline.languages.punctuation import PASSAGE
from gistline.languages.scripts import opening
from gistline.lexicon.background import background
from gistline.lexicon.hashing import hashed, long_hash

READ_BYTES = 5000
_SHORTEST = 16
_SUBJECT_BYTES = 300
_ABOUT = 0.35
_WHOLE_REPORT_BYTES = 500


class Holder(Protocol):
    """An earlier article that has a passage."""

    @property
    def outlet(self) -> str: ...

    def hashed_terms(self) -> set[int]: ...


def passages_of(text: str) -> dict[str, int]:
    """Its sentences, with their hashes."""
    passages = dict.fromkeys(map(str.strip, PASSAGE.findall(text)))
    return {passage: long_hash(passage) for passage in passages if len(passage) >= _SHORTEST}


def salt_of(outlet: str) -> int:
    """A passage's hash, XOR this, is the mark that it is the outlet's boilerplate."""
    return long_hash(f"outlet {outlet}")


def own_text(title: str, text: str, outlet: str, language: str, holders: Mapping[int, Holder]) -> tuple[str, list[int]]:
    """`text` without boilerplate, and the passages to index it under. `holders` has those of its passages and marks.

    A passage is boilerplate if it also stands in an article that is not about this one's subject. It is then marked,
    and dropped from the outlet's later articles whatever their subject.
    """
    hashes, salt = passages_of(text), salt_of(outlet)
    fresh = [passage for passage, value in hashes.items() if value not in holders and value ^ salt not in holders]
    subject = set(LANGUAGES[language].terms(opening(title or " ".join(fresh[:2]), _SUBJECT_BYTES)))
    copied_whole = len(fresh) <= len(hashes) // 10 and len(text.encode()) >= _WHOLE_REPORT_BYTES
    unrelated = {
        holder
        for holder in {holders[value] for value in hashes.values() if value in holders}
        if not (copied_whole and holder.outlet != outlet) and not _is_about(holder, subject, language)
    }
    dropped = {
        passage for passage, value in hashes.items() if value ^ salt in holders or holders.get(value) in unrelated
    }
    return (
        "".join(piece for piece in PASSAGE.findall(text) if piece.strip() not in dropped) if dropped else text,
        [value ^ salt if passage in dropped else value for passage, value in hashes.items()],
    )


def _is_about(article: Holder, subject: set[str], language: str) -> bool:
    held, terms = article.hashed_terms(), sorted(subject)
    weights = dict(zip(hashed(terms), map(background(language).idf, terms), strict=True))
    return sum(weight for term, weight in weights.items() if term in held) >= _ABOUT * sum(weights.values())
