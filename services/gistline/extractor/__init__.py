"""Parses chosen sentences of a story into summary candidates and event mentions."""
