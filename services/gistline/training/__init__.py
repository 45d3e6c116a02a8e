"""Builds the shipped models from a corpus."""
