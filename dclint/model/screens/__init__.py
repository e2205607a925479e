"""Putting a screen together from its parts, in any engine."""
