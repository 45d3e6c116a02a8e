"""The types that stages hand to each other. Plain data: no I/O and no models."""
