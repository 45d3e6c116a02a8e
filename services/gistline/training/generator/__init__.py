"""Trains Event-Pg: records become examples, and examples become weights."""
