"""The results of an earlier run, good for as long as nothing in the project has changed."""

import os
import zlib
from collections.abc import Sequence
from typing import Any

from dclint.files.kept import Kept
from dclint.files.tree import Tree
from dclint.lint.target import Target
from dclint.model.place import Place
from dclint.model.result import FileResult, Finding, Outcome, PartResult, StepResult


class StoredResults:
    def __init__(self, tree: Tree, targets: Sequence[Target]) -> None:
        self._tree = tree
        question = repr((os.getcwd(), tree.root, _described(targets))).encode(errors="replace")
        self._kept = Kept(tree, f"results-{zlib.crc32(question)}", [zlib.adler32(question), *tree.signature])

    def load(self) -> list[Outcome] | None:
        """One for each target."""
        stored = self._kept.load()
        return None if stored is None else [_revived(fields) for fields in stored]

    def store(self, outcomes: Sequence[Outcome]) -> None:
        succeeded = all(isinstance(outcome, FileResult) for outcome in outcomes)
        if succeeded and self._tree.are_settled(self._tree.listing.values()):
            self._kept.store(outcomes)


def _described(targets: Sequence[Target]) -> list[object]:
    """Settings are long, and most targets have those of the one before."""
    described: list[object] = []
    previous = None
    for path, settings, *rest in targets:
        if settings is not previous:
            described.append(settings)
        described.append((path, *rest))
        previous = settings
    return described


def _revived(fields: list[Any]) -> FileResult:
    result = FileResult(*fields)
    findings = [_revived_finding(Finding(*finding)) for finding in result.findings]
    return result._replace(findings=findings, parts=[PartResult(*part) for part in result.parts])


def _revived_finding(finding: Finding) -> Finding:
    source = Place(*finding.source) if finding.source else None
    return finding._replace(source=source, steps=[StepResult(*step) for step in finding.steps])
