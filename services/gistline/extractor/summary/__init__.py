"""A story's keywords and candidate summaries. `proposal` shows the steps in order."""

from gistline.extractor.summary.proposal import propose, sentences_to_parse, story_graph

__all__ = ["propose", "sentences_to_parse", "story_graph"]
