"""Trains the decisions of stories and sagas."""
