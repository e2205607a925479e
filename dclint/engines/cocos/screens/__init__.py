"""Screens: putting one together from several files, and finding them in a project's scripts."""
