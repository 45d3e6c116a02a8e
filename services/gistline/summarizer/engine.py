"""Summarises stories: Event-Pg adds its beams to the extractor's candidates, and the best is chosen."""

from collections.abc import Sequence
from pathlib import Path

from gistline.domain.summary import Proposal, Summary
from gistline.runtime.settings import Settings
from gistline.summarizer.choice import choose


class Summarizer:
    def __init__(self, model_dir: Path | None = None) -> None:
        self._model_dir = model_dir or Settings.from_environment().model_dir

    def summarize(self, proposals: Sequence[Proposal]) -> list[Summary]:
        return [choose(proposal, [], self._model_dir) for proposal in proposals]
