"""Fails a run only on what got worse, against a git revision or a baseline."""
