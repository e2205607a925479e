"""How time and memory grow with generated projects, as ratios within one run. Linux and macOS.

python benchmarks/growth.py
"""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from generate import large_art, long_scene, nested_prefabs, panel_folders, shared_prefab, spawning_script
from measure import DCLINT, Case, compare, forget, install


def scaling(project: Path) -> None:
    small, large = long_scene(project / "small", 5000), long_scene(project / "large", 50_000)
    allowed = 100 + 15 * large.stat().st_size / 2**20
    print("50,000 nodes against 5,000, with a finding on every tenth")
    for command in (["check"], ["fix", "--diff"]):
        case, reference = (Case([*DCLINT, *command, "--no-cache", str(scene)], project) for scene in (large, small))
        compare(f"  {command[0]}", case, reference, 3)
        print(f"  {command[0]}, memory: {case.megabytes / allowed:.2f}x of {allowed:.0f} MB")


def page_memory(scratch: Path) -> None:
    command = [*DCLINT, "--format", "html"]
    case, reference = (Case(command, large_art(scratch / f"art-{count}", count, 4096)) for count in (8, 1))
    for each in (case, reference):
        each.run()
    ratio = case.megabytes / reference.megabytes
    print(f"the page's memory, 8 images of 4096 x 4096 against 1: {ratio:.2f}x of {reference.megabytes:.0f} MB")


def growth(scratch: Path) -> None:
    def start_over(project: Path) -> None:
        forget(project)
        (project / ".dclint.yaml").unlink(missing_ok=True)

    def tenfold(label: str, generate: Callable[[Path, int], Path], size: int, command: str = "check") -> Case:
        folders = {count: scratch / f"{generate.__name__}-{count}" for count in (10 * size, size)}
        case, reference = (
            Case([*DCLINT, *command.split(), str(generate(folder, count))], folder, partial(start_over, folder))
            for count, folder in folders.items()
        )
        compare(f"{10 * size} {label} against {size}", case, reference, 2)
        return case

    tenfold("users of one prefab", shared_prefab, 100)
    tenfold("levels of nested prefabs", nested_prefabs, 5)
    tenfold("instantiate calls", spawning_script, 300, "init")
    plan = tenfold("folders and screens in a plan", panel_folders, 300, "plan --config screens.yaml")
    print(f"  memory: {plan.megabytes / 400:.2f}x of 400 MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        install(scratch / "site")
        scaling(scratch)
        page_memory(scratch)
        growth(scratch)
