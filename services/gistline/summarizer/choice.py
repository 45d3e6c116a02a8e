"""Chooses a story's summary."""

from collections.abc import Sequence
from pathlib import Path

from gistline.domain.summary import Proposal, Summary
from gistline.faithfulness import fallback


def choose(proposal: Proposal, generated: Sequence[tuple[str, float]], model_dir: Path | None = None) -> Summary:
    best = fallback(proposal)
    return Summary(text=best.text, articles=best.articles, method="extractive")
