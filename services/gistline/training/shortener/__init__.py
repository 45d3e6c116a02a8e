"""Trains the shortener: a pretrained encoder learns from shortened sentences, then teaches the small network."""
