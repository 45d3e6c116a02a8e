"""Gistline as a library: `analyze` needs nothing running, and a `Client` talks to a system that is."""

from gistline.api.analysis import AnalyzedStory, analyze
from gistline.client import Client, NotFound
from gistline.domain.errors import GistlineError
from gistline.domain.story import Story
from gistline.domain.story_list import StoryList

__all__ = ["AnalyzedStory", "Client", "GistlineError", "NotFound", "Story", "StoryList", "analyze"]
