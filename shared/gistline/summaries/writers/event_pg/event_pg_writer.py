"""Proposes Event-Pg's beams for the stories that have a graph."""

from collections.abc import Sequence
from functools import cache

from gistline.languages import LANGUAGES
from gistline.models.files import find, find_own
from gistline.summaries.writers import Brief, Draft
from gistline.summaries.writers.event_pg.generator import Generator
from gistline.summaries.writers.event_pg.storage import generator_name


class EventPgWriter:
    def __init__(self) -> None:
        """A user's own weights load now, so that a fault in them shows at once. Shipped ones wait for a graph."""
        self._generator = cache(Generator.load)
        self._languages = {language for language in LANGUAGES if find(generator_name(language))}
        for language in self._languages:
            if find_own(generator_name(language)):
                self._generator(language)

    def write(self, stories: Sequence[Brief], language: str) -> list[list[Draft]]:
        graphs = [story.proposal.graph for story in stories if story.proposal.graph]
        if not graphs or language not in self._languages:
            return [[] for _ in stories]
        beams = iter(self._generator(language).generate(graphs))
        return [
            [Draft(beam.text, surprise=-beam.log_probability, method="generated") for beam in next(beams)]
            if story.proposal.graph
            else []
            for story in stories
        ]
