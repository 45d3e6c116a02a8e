"""Scores the clusterer's stories against labelled ones."""

import random
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean, harmonic_mean

import msgspec

from gistline.domain.article import Article
from gistline.domain.errors import GistlineError
from gistline.evaluation.answers import read_answers
from gistline.pipeline.offline import group


class _GoldStory(msgspec.Struct):
    articles: list[str | int]


def labelled_by(gold: Path, articles: Sequence[Article]) -> list[Article]:
    """`articles` with the groups that a file of stories gives them."""
    stories = read_answers(gold, list[_GoldStory], '{"articles": [ID, ...]}')
    groups = {str(id): str(number) for number, story in enumerate(stories) for id in story.articles}
    return [replace(article, group=groups.get(article.id)) for article in articles]


def evaluate_stories(articles: Sequence[Article]) -> dict[str, float]:
    """Counts, and scores out of 100."""
    if not any(article.group for article in articles):
        raise GistlineError("No article is labelled. Give each a `group` field, or name its id in --gold.")
    pairs = _found_and_true(articles)
    precision, recall = bcubed(pairs)
    shuffled = bcubed(_found_and_true(random.Random(0).sample(articles, len(articles))))
    return {
        "articles": len(pairs),
        "true_stories": len({true for _, true in pairs}),
        "found_stories": len({found for found, _ in pairs}),
        "bcubed_f1": round(100 * harmonic_mean((precision, recall)), 1),
        "precision": round(100 * precision, 1),
        "recall": round(100 * recall, 1),
        "bcubed_f1_shuffled": round(100 * harmonic_mean(shuffled), 1),
    }


def bcubed(pairs: Sequence[tuple[Hashable, Hashable]]) -> tuple[float, float]:
    """Precision and recall, from each article's found story and true story."""
    both, found, true = Counter(pairs), Counter(pair[0] for pair in pairs), Counter(pair[1] for pair in pairs)
    return fmean(both[pair] / found[pair[0]] for pair in pairs), fmean(both[pair] / true[pair[1]] for pair in pairs)


def _found_and_true(articles: Sequence[Article]) -> list[tuple[int, str]]:
    found = {key: story.id for story in group(articles) for key in story.members}
    return [(found.get(key, -key), article.group) for key, article in enumerate(articles) if article.group]
