"""The command that accepts what a run failed on."""

from collections.abc import Iterable, Iterator

from dclint.files.disk import expanded, from_shown, shown
from dclint.lint.request import Request
from dclint.lint.shell import as_argument, as_pattern
from dclint.model.text import Text

_LONGEST_PATHS = 7000  # characters in one command; cmd takes 8191 in all


def how_to_accept(paths: Iterable[str], request: Request) -> list[Text]:
    """A command names only these files, and counts as this run did."""
    paths = sorted(set(paths))
    files = {flag: shown(file) for flag, file in (("--config", request.config), ("--output", request.baseline)) if file}
    words = ["dclint", "baseline", *_flags(request)]
    if any(map(_is_ambiguous, paths)) or any(as_pattern(file) != file for file in files.values()):
        arguments = [*(f"{flag} {file}" for flag, file in files.items()), *paths]
        return [Text("gate.how-to-accept-by-hand", command=" ".join(words), arguments=", ".join(arguments))]
    words += [f"{flag} {as_argument(file)}" for flag, file in files.items()]
    lines = _in_lines(map(as_argument, paths))
    return [Text("gate.how-to-accept", command=" ".join([*words, line])) for line in lines]


def _flags(request: Request) -> Iterator[str]:
    for flag in ("platform", "tier", "resolution", "max-effort", "max-atlas-mb"):
        if flag in request.flags:
            yield f"--{flag} {request.flags[flag]}"
    for flag in ("dynamic-atlas", "auto-atlas", "cull"):
        if flag in request.flags:
            yield f"--{flag}" if request.flags[flag] else f"--no-{flag}"


def _is_ambiguous(path: str) -> bool:
    pattern = as_pattern(path)
    return pattern != path and expanded(pattern) != [from_shown(path)]


def _in_lines(words: Iterable[str]) -> list[str]:
    lines: list[str] = []
    for word in words:
        if lines and len(lines[-1]) + len(word) < _LONGEST_PATHS:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
