"""A story's section and tags. See docs/sections.md and MODEL_CARD.md."""
