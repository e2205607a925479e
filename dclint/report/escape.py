"""Keeps users' text, such as node names and paths, from acting on whatever displays it."""

import re

# Controls, line separators, the marks that reorder text, lone surrogates, and the two code points that XML forbids.
_UNPRINTABLE = r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def printable(text: str) -> str:
    """The text on one line, with each such character spelled as its Python escape."""
    if text.isprintable():
        return text
    return re.sub(_UNPRINTABLE, lambda found: found[0].encode("unicode_escape").decode(), text)
