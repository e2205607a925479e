"""The speed of a check on one game, as ratios to references that are measured in the same run. Linux and macOS.

python benchmarks/speed.py [PROJECT]

PROJECT is copied. Without it, a Cocos project is generated.
"""

import shutil
import statistics
import sys
import tempfile
import time
from functools import partial
from itertools import count
from pathlib import Path

from generate import many_assets
from measure import BARE_PYTHON, DCLINT, Case, compare, forget, install, ratio, renamed, some_prefabs

JSON_LOOP = """
import json, os
for folder, _, names in os.walk("assets"):
    for name in names:
        if name.endswith((".scene", ".fire", ".prefab", ".meta")):
            with open(os.path.join(folder, name), "rb") as file:
                json.loads(file.read())
"""
YAML_LOOP = r"""
import os, re, yaml
for folder, _, names in os.walk("Assets"):
    for name in names:
        if name.endswith((".unity", ".scene", ".prefab", ".meta")):
            with open(os.path.join(folder, name), "rb") as file:
                text = re.sub(rb"(?m)^(?:%.*|(---) !u!.*)", rb"\1", file.read())
            try:
                for _ in iter(yaml.CBaseLoader(text).get_event, None):
                    pass
            except yaml.YAMLError:
                pass
"""
SAVES = count()


def save(file: Path) -> None:
    file.write_bytes(renamed(file.read_bytes(), next(SAVES)))
    time.sleep(0.05)  # a file that was just written is not trusted, and no hook starts sooner


def one_prefab(project: Path, is_saved: bool) -> None:
    seconds, ratios = [], []
    for prefab in some_prefabs(project):
        case = Case([*DCLINT, str(prefab)], project, partial(save, prefab) if is_saved else lambda: None)
        ratios.append(ratio(case, Case(BARE_PYTHON, project), 4))
        seconds.append(case.seconds)
    label = "one prefab, just saved" if is_saved else "one prefab, unchanged"
    median = f"{statistics.median(ratios):.2f}x ({statistics.median(seconds) * 1000:.0f} ms)"
    print(f"{label}: median {median}; nine in ten within {statistics.quantiles(ratios, n=10)[8]:.1f}x", flush=True)


def measure(project: Path) -> None:
    is_unity = (project / "ProjectSettings").exists()
    loop = Case([sys.executable, "-c", YAML_LOOP if is_unity else JSON_LOOP], project)
    cold = Case(DCLINT, project, partial(forget, project))
    compare("the project, cold", cold, loop, 5)
    compare("the project, unchanged", Case(DCLINT, project), loop, 7)
    one_prefab(project, is_saved=False)
    one_prefab(project, is_saved=True)
    prefabs = some_prefabs(project)
    changed = Case(DCLINT, project, partial(save, prefabs[len(prefabs) // 2]))
    compare("the project after a save, against cold", changed, cold, 3)
    compare("plan, against a cold check", Case([*DCLINT, "plan"], project, cold.prepare), cold, 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        install(scratch / "site")
        if sys.argv[1:]:
            shutil.copytree(sys.argv[1], scratch / "game", symlinks=True)
        else:
            many_assets(scratch / "game", metas=3000, screens=300)
        measure(scratch / "game")
