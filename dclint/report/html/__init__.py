"""One self-contained page that shows why each file costs what it does."""

import base64
import hashlib
import html
import json
import os
import re

from dclint.catalogue import words
from dclint.model.result import Report
from dclint.report.html.content import content_of

_SCRIPTS = ("dom.js", "layout.js", "file.js", "page.js")


def render(report: Report) -> str:
    style, script = _source("page.css"), "\n".join(map(_source, _SCRIPTS))
    content = json.dumps(content_of(report), ensure_ascii=False, separators=(",", ":"))
    parts = {
        "lang": {"en": "en", "zh": "zh-Hans"}[report.lang],
        "policy": f"default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
        f"style-src {_fingerprint(style)}; script-src {_fingerprint(script)}",
        "style": style,
        "script": script,
        "content": content.replace("<", "\\u003c"),  # nothing in it can end its <script> element
    }

    def fill(blank: re.Match[str]) -> str:
        return parts.get(blank[1]) or html.escape(words(report.lang, blank[1]))

    return re.sub(r"\{\{([\w.-]+)\}\}", fill, _source("page.html"))


def _source(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), name), encoding="utf-8") as file:
        return file.read()


def _fingerprint(source: str) -> str:
    """Lets exactly this inline text through the content security policy."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
