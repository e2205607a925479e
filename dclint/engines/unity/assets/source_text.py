"""C# and shader sources with the parts that are not code blanked out. Lines and columns stay as they are."""

import re

_COMMENT = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
_STRING = r'""".*?"""|@\$?"(?:[^"]|"")*"?|"(?:\\.|[^"\\\n])*"?|\'(?:\\.|[^\'\\\n])\''
_EITHER = re.compile(f"({_COMMENT})|{_STRING}", re.DOTALL)
_QUOTED = re.compile(r'"([^"\n]{1,200})"')


def without_comments(source: str) -> str:
    return _EITHER.sub(lambda found: _blank(found) if found[1] else found[0], source)


def without_comments_or_strings(source: str) -> str:
    return _EITHER.sub(_blank, source)


def quoted_names(source: str) -> frozenset[str]:
    """What its strings hold, alone or in a path."""
    return frozenset(name for string in _QUOTED.findall(source) for name in string.split("/"))


def _blank(found: re.Match[str]) -> str:
    return "\n".join(" " * len(line) for line in found[0].split("\n"))
