"""Reads earlier states of a project from git."""
