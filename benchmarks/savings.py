"""What `dclint fix` saves on some projects, and whether it keeps its promises. Works on copies.

python benchmarks/savings.py PROJECT...
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

MODES = {"safe": [], "unsafe": ["--unsafe"], "unsafe with Sorting2D": ["--unsafe"]}


def dclint(project: Path, *arguments: str) -> Any:
    command = [sys.executable, "-m", "dclint", *arguments, "assets", "--platform", "minigame", "--format", "json"]
    return json.loads(subprocess.run(command, cwd=project, stdout=subprocess.PIPE).stdout)


def counts(project: Path) -> dict[str, dict[str, int]]:
    return {file["path"]: file["draw_calls"] for file in dclint(project, "check", "--no-cache")["files"]}


def allow_sorting(project: Path) -> None:
    path = project / "settings/v2/packages/engine.json"
    settings = json.loads(path.read_bytes()) if path.exists() else {}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(settings | {"modules": {"includeModules": ["sorting-2d"]}}), encoding="utf-8")


def measure(source: Path, mode: str) -> list[int]:
    """All calls before and after, then the 2D ones."""
    with tempfile.TemporaryDirectory() as folder:
        project = Path(shutil.copytree(source, Path(folder) / "project", symlinks=True))
        if "Sorting2D" in mode:
            allow_sorting(project)
        before = counts(project)
        promised = {file["path"]: file["after"] for file in dclint(project, "fix", *MODES[mode])["files"]}
        after = counts(project)
        assert {path: calls["total"] for path, calls in after.items()} == promised, f"{source}: a broken promise"
        assert all(after[path]["total"] <= before[path]["total"] for path in before), f"{source}: a count rose"
        assert not dclint(project, "fix", *MODES[mode])["changed"], f"{source}: a second run changed something"
        return [sum(calls[key] for calls in each.values()) for key in ("total", "ui") for each in (before, after)]


if __name__ == "__main__":
    for mode in MODES:
        rows = [measure(Path(project), mode) for project in sys.argv[1:]]
        before, after, ui_before, ui_after = map(sum, zip(*rows, strict=True))
        print(f"{mode}: {before} -> {after} ({1 - after / before:.1%}); 2D {ui_before} -> {ui_after}", end=" ")
        print(f"({1 - ui_after / ui_before:.1%})", flush=True)
