"""Finds the lists that a project's scripts fill, and the panels that they open."""
