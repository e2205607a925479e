"""The baseline file: the debt that a team has accepted."""

import json
import os

from dclint.files.decode import as_json
from dclint.files.disk import read_bytes, shown, write_atomically
from dclint.lint.debt import Debt
from dclint.model.text import WRONG_SHAPE, InputError

VERSION = 1


class Baseline:
    def __init__(self, path: str) -> None:
        self.path = os.path.abspath(path)
        self.debts: dict[str, Debt] = {}  # by path from the baseline's folder

    def key(self, file: str) -> str:
        return shown(file, start=os.path.dirname(self.path))

    def load(self) -> "Baseline":
        try:
            document = as_json(read_bytes(self.path))
            if document["version"] > VERSION:
                raise InputError("config.newer", version=document["version"])
            for file, entry in document["files"].items():
                costs = {identity: int(cost) for identity, cost in entry["findings"].items()}
                self.debts[file] = Debt(int(entry["draw_calls"]), costs)
        except (InputError, *WRONG_SHAPE) as error:
            cause = error if isinstance(error, InputError) else InputError("lint.not-a-baseline")
            raise InputError("error.in-file", path=shown(self.path), cause=cause.text) from None
        return self

    def save(self) -> None:
        files = {
            file: {"draw_calls": debt.total, "findings": dict(sorted(debt.costs.items()))}
            for file, debt in sorted(self.debts.items())
        }
        text = json.dumps({"version": VERSION, "files": files}, indent=1, ensure_ascii=False) + "\n"
        write_atomically(self.path, text.encode(errors="backslashreplace"))
