"""What the plan saves on some Cocos projects, and whether `fix` keeps its promises. Works on copies.

python benchmarks/savings.py PROJECT...
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple


class Savings(NamedTuple):
    calls: int  # 2D only, as are the shares
    by_steps: float
    by_option: float
    option: str


def dclint(project: Path, *arguments: str) -> Any:
    command = [sys.executable, "-m", "dclint", *arguments, "assets", "--platform", "minigame", "--format", "json"]
    return json.loads(subprocess.run(command, cwd=project, stdout=subprocess.PIPE).stdout)


def counts(project: Path) -> dict[str, dict[str, int]]:
    return {file["path"]: file["draw_calls"] for file in dclint(project, "check", "--no-cache")["files"]}


def total(files: dict[str, dict[str, int]], key: str) -> int:
    return sum(calls[key] for calls in files.values())


def measure(project: Path) -> Savings:
    before, plan = counts(project), dclint(project, "plan")
    dclint(project, "fix", "--step", "all")
    after = counts(project)
    assert total(after, "total") == plan["after"], "a fresh count differs from the plan"
    assert all(after[path]["total"] <= before[path]["total"] for path in before), "a count rose"
    assert not dclint(project, "fix", "--step", "all")["changed"], "a second run changed something"
    calls = total(before, "ui")
    best = min(plan["options"], key=lambda option: option["after"])
    return Savings(calls, 1 - total(after, "ui") / calls, (plan["draw_calls"] - best["after"]) / calls, best["id"])


def measure_a_copy(source: Path) -> Savings:
    with tempfile.TemporaryDirectory() as folder:
        unneeded = shutil.ignore_patterns(".git", ".dclint_cache")
        return measure(shutil.copytree(source, Path(folder) / "project", symlinks=True, ignore=unneeded))


if __name__ == "__main__":
    rows = []
    for name in sys.argv[1:]:
        row = measure_a_copy(Path(name))
        print(f"{name}: {row.calls} 2D calls; steps {row.by_steps:.0%}; {row.option} {row.by_option:.0%}", flush=True)
        rows.append(row)
    by_steps, by_option = median(row.by_steps for row in rows), median(row.by_option for row in rows)
    print(f"median: steps {by_steps:.0%}; best option {by_option:.0%}")
