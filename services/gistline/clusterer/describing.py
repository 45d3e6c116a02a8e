"""Describes waiting articles ahead of their leader. It describes the rest itself, so no result depends on this."""

import zlib
from collections.abc import Sequence

from gistline.boilerplate.recurring import READ_BYTES
from gistline.store import descriptions
from gistline.store.clustering import Waiting
from gistline.store.database import Database
from gistline.stories.description import Description, describe_all
from gistline.stories.meaning import ENCODER_BATCH, Encode
from gistline.stories.versions import features_version

_LEFT_TO_THE_LEADER = 32
"""So that a trickle of articles never waits for another replica."""
_LOOK_AHEAD = 2048


def describe_ahead(database: Database, language: str, encode: Encode) -> int:
    """Returns how many it described. An article is claimed only once, so one that fails is left to the leader."""
    with database.transaction() as cursor:
        claimed = descriptions.claim(
            cursor, language, skip=_LEFT_TO_THE_LEADER, among=_LOOK_AHEAD, limit=ENCODER_BATCH, characters=READ_BYTES
        )
    if claimed:
        version = features_version(language)
        described = describe_all([(one.title, one.text) for one in claimed], language, encode)
        rows = [
            descriptions.DescriptionRow(one.position, basis_of(version, one.title, one.text), description.to_bytes())
            for one, description in zip(claimed, described, strict=True)
        ]
        with database.transaction() as cursor:
            descriptions.write(cursor, rows)
    return len(claimed)


def usable_descriptions(batch: Sequence[Waiting], language: str) -> dict[int, Description]:
    """By position. Not those that other models made, nor those of a text that has been corrected since."""
    version = features_version(language)
    return {
        one.arrival.position: Description.from_bytes(one.description)
        for one in batch
        if one.description and one.basis == basis_of(version, one.arrival.title, one.arrival.text)
    }


def basis_of(version: str, title: str, text: str) -> int:
    return zlib.crc32("\0".join((version, title, text)).encode())
