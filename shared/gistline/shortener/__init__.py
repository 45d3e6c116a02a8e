"""Finds and judges the ways to shorten a sentence, from one reading by a published encoder. See MODEL_CARD.md."""
