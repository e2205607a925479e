"""What the formats for CI services share."""

from dclint.files.cache import digest
from dclint.model.result import Failure, FileResult
from dclint.report.phrases import causes, headline

UNREADABLE = "unreadable-file"  # stands where a rule's id would


def fingerprint_of(error: Failure) -> str:
    """With the message, as one config can hold several broken screens."""
    return digest(f"{error.path} {error.message}".encode(errors="replace"))


def count_with_causes(result: FileResult, lang: str) -> list[str]:
    lines = [headline(result, lang)]
    if result.causes:
        lines.append(causes(result, lang))
    return lines
