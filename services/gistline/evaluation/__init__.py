"""Quality measures for labelled files."""
