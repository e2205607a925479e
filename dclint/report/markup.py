"""Keeps users' text as text in Markdown."""

import html
import re
from collections.abc import Sequence

from dclint.report.style import printable

_MAX_TEXT = 400
_MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.", re.IGNORECASE)
# Mentions and references are found after rendering, so only a zero-width space keeps them from notifying someone.
_REFERENCE = re.compile(r"@|[#!](?=\d)")


def as_text(text: str) -> str:
    text = printable(text)
    if len(text) > _MAX_TEXT:
        text = f"{text[: _MAX_TEXT // 2]}…{text[-_MAX_TEXT // 2 :]}"
    return _REFERENCE.sub(r"\g<0>&#8203;", _MARKUP.sub(r"\\\g<0>", html.escape(text, quote=False)))


def table_row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"
