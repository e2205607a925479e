"""Spine's .atlas text."""

import re


def pages_of_regions(text: str) -> dict[str, str]:
    """A page's name follows a blank line. Every other line without a colon names a region of that page."""
    pages: dict[str, str] = {}
    page = None
    for line in map(str.strip, re.split(r"\r?\n", text)):
        if not line:
            page = None
        elif ":" in line:
            continue
        elif page is None:
            page = line
        else:
            pages.setdefault(line, page)
    return pages
