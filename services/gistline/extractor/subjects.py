"""What each story is about: its section, tags and entities."""

from collections.abc import Sequence

import numpy as np

from gistline.domain.coverage import Coverage
from gistline.domain.subject import Section, Subject
from gistline.entities.finding import find_entities
from gistline.sections.classifier_file import load_classifier
from gistline.sections.tags import story_tags
from gistline.stories.meaning import encoder_input

_READ_ARTICLES = 16


def find_subjects(coverages: Sequence[Coverage]) -> list[Subject]:
    subjects = []
    for coverage, entities in zip(coverages, find_entities(coverages), strict=True):
        tags = story_tags((one.tags for one in (*coverage.documents, *coverage.reprints)), coverage.language)
        subjects.append(Subject(section=_section(coverage, tags), tags=tags, entities=entities))
    return subjects


def _section(coverage: Coverage, tags: Sequence[str]) -> Section:
    meaning = np.frombuffer(coverage.meaning, np.int8).astype(np.float32) if coverage.meaning else None
    texts = [encoder_input(one.title, one.text, coverage.language) for one in coverage.spread(_READ_ARTICLES)]
    return load_classifier().section(coverage.language, meaning, texts, tags)
