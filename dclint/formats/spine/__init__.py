"""Readers of Spine's files."""
