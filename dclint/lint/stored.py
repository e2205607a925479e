"""The results of an earlier run, good for as long as nothing in the project has changed."""

import os
import zlib
from collections.abc import Sequence
from typing import Any

from dclint.files.stamp import stamp_of
from dclint.files.tree import Tree
from dclint.lint.target import Target
from dclint.model.place import Place
from dclint.model.result import FileResult, Finding, Outcome, PartResult, StepResult


def signature_of(tree: Tree) -> list[int]:
    """Changes when any listed file does."""
    names = "\0".join(tree.listing).encode(errors="replace")
    return [zlib.crc32(names), hash(tuple(tree.listing.values()))]


class StoredResults:
    def __init__(self, tree: Tree, targets: Sequence[Target]) -> None:
        self._tree = tree
        question = repr((os.getcwd(), tree.root, targets)).encode(errors="replace")
        self._name = f"results-{zlib.crc32(question)}"
        self._signature = [zlib.adler32(question), *signature_of(tree)]

    def load(self) -> list[Outcome] | None:
        """One for each target."""
        stored = self._tree.cache.load(self._name)
        if not stored or stored["signature"] != self._signature:
            return None
        if any(list(stamp_of(self._tree.absolute(path))) != stamp for path, stamp in stored["also_read"].items()):
            return None
        return [_revived(fields) for fields in stored["outcomes"]]

    def store(self, outcomes: Sequence[Outcome]) -> None:
        tree = self._tree
        # A failure may pass without any file changing, as when the editor holds a lock.
        succeeded = not tree.unread and all(isinstance(outcome, FileResult) for outcome in outcomes)
        if succeeded and all(map(tree.is_settled, {*tree.listing.values(), *tree.also_read.values()})):
            stored = {"signature": self._signature, "also_read": tree.also_read, "outcomes": outcomes}
            tree.cache.store(self._name, stored)


def _revived(fields: list[Any]) -> FileResult:
    result = FileResult(*fields)
    findings = [_revived_finding(Finding(*finding)) for finding in result.findings]
    return result._replace(findings=findings, parts=[PartResult(*part) for part in result.parts])


def _revived_finding(finding: Finding) -> Finding:
    source = Place(*finding.source) if finding.source else None
    return finding._replace(source=source, steps=[StepResult(*step) for step in finding.steps])
