"""The results of an earlier run, good for as long as nothing in the project has changed."""

import os
import zlib
from collections.abc import Mapping
from typing import Any

from dclint.files.stamp import stamp_of
from dclint.files.tree import Tree
from dclint.model.place import Place
from dclint.model.result import Failure, FileResult, Finding, StepResult
from dclint.model.settings import Settings

Outcomes = dict[str, FileResult | Failure]


class StoredResults:
    def __init__(self, tree: Tree, files: Mapping[str, Settings]) -> None:
        self._tree = tree
        question = repr((os.getcwd(), tree.root, files)).encode(errors="replace")
        self._name = f"results-{zlib.crc32(question)}"
        names = "\0".join(tree.listing).encode(errors="replace")
        self._signature = [zlib.adler32(question), zlib.crc32(names), hash(tuple(tree.listing.values()))]

    def load(self) -> Outcomes | None:
        stored = self._tree.cache.load(self._name)
        if not stored or stored["signature"] != self._signature:
            return None
        if any(list(stamp_of(self._tree.absolute(path))) != stamp for path, stamp in stored["also_read"].items()):
            return None
        return {path: _revived(fields) for path, fields in stored["outcomes"].items()}

    def store(self, outcomes: Outcomes) -> None:
        tree = self._tree
        # A failure may pass without any file changing, as when the editor holds a lock.
        succeeded = all(isinstance(outcome, FileResult) for outcome in outcomes.values())
        if tree.cache and succeeded and all(map(tree.is_settled, {*tree.listing.values(), *tree.also_read.values()})):
            tree.cache.store(
                self._name, {"signature": self._signature, "also_read": tree.also_read, "outcomes": outcomes}
            )


def _revived(fields: list[Any]) -> FileResult:
    result = FileResult(*fields)
    return result._replace(findings=[_revived_finding(Finding(*finding)) for finding in result.findings])


def _revived_finding(finding: Finding) -> Finding:
    source = Place(*finding.source) if finding.source else None
    return finding._replace(source=source, steps=[StepResult(*step) for step in finding.steps])
