"""A story's section and tags. See docs/stories.md and MODEL_CARD.md."""
