"""The people, organisations and places that a story names. See docs/stories.md."""
