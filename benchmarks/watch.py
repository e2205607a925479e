"""The CPU time of a save under `watch`, and its memory over a day of saves. Linux.

python benchmarks/watch.py PROJECT [SAVES]

PROJECT is copied. Its prefabs are saved in turn, each time with a node renamed.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from measure import BARE_PYTHON, DCLINT, Case, install, renamed, some_prefabs


class Watch:
    def __init__(self, project: Path) -> None:
        command = [*DCLINT, "watch", "--format", "json"]
        self.process = subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE)
        self.next_round()

    def next_round(self) -> Any:
        assert self.process.stdout
        return json.loads(self.process.stdout.readline())

    def cpu_seconds(self) -> float:
        threads = Path(f"/proc/{self.process.pid}/task").iterdir()
        return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9

    def megabytes(self) -> float:
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    def cpu_of_a_save(self, file: Path, data: bytes) -> float:
        before = self.cpu_seconds()
        draft = file.with_name(".draft")
        draft.write_bytes(data)
        draft.replace(file)
        assert self.next_round()["changed"]
        return self.cpu_seconds() - before


def measure(project: Path, saves: int) -> None:
    prefabs = {path: path.read_bytes() for path in some_prefabs(project)}
    bare, watch = Case(BARE_PYTHON, project), Watch(project)
    saved, references, megabytes = [], [], []
    for number, path in enumerate(islice(cycle(prefabs), saves)):
        saved.append(watch.cpu_of_a_save(path, renamed(prefabs[path], number)))
        megabytes.append(watch.megabytes())
        bare.cpu_seconds = float("inf")
        bare.run()
        references.append(bare.cpu_seconds)
    watch.process.kill()
    reference = statistics.median(references)
    deciles = statistics.quantiles(saved, n=10)
    print(f"{saves} saves of {len(prefabs)} prefabs, against the CPU of `python -c pass` ({reference * 1000:.0f} ms)")
    print(f"  median: {deciles[4] / reference:.1f}x; nine in ten within {deciles[8] / reference:.1f}x")
    quarters = [max(megabytes[start : start + saves // 4]) for start in range(0, saves // 4 * 4, saves // 4)]
    print("  most memory in each quarter:", ", ".join(f"{each:.0f} MB" for each in quarters))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        install(scratch / "site")
        shutil.copytree(sys.argv[1], scratch / "game", symlinks=True)
        time.sleep(2)  # files that were just written are not trusted
        measure(scratch / "game", int(sys.argv[2]) if sys.argv[2:] else 1000)
