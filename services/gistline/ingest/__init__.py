"""Reads, validates and stores articles."""
