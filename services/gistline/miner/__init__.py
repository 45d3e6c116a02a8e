"""Turns event mentions into a chain, and stores a story's results."""
