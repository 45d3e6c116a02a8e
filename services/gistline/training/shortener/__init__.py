"""Trains the shortener."""
