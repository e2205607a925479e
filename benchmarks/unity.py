"""Times a whole lint of a large Unity scene against splitting it and reading its libyaml events once.

Usage: python benchmarks/unity.py [SCENE]. Without a scene, one of about 4 MB is generated.
It measures CPU time, which Windows does not report for a child process.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from yaml import CBaseLoader

RUNS = 5
SCENE_BYTES = 4_000_000
MATERIALS = 20
PROP = """\
--- !u!1 &{n}1
GameObject:
  m_Component:
  - component: {{fileID: {n}2}}
  - component: {{fileID: {n}3}}
  - component: {{fileID: {n}4}}
  m_Layer: 0
  m_Name: Prop {n}
  m_StaticEditorFlags: {static}
  m_IsActive: 1
--- !u!4 &{n}2
Transform:
  m_GameObject: {{fileID: {n}1}}
  m_LocalRotation: {{x: 0, y: 0, z: 0, w: 1}}
  m_LocalPosition: {{x: {n}, y: 0, z: 0}}
  m_LocalScale: {{x: 1, y: 1, z: 1}}
  m_Children: []
  m_Father: {{fileID: 0}}
--- !u!33 &{n}3
MeshFilter:
  m_GameObject: {{fileID: {n}1}}
  m_Mesh: {{fileID: {mesh}, guid: 0000000000000000e000000000000000, type: 0}}
--- !u!23 &{n}4
MeshRenderer:
  m_GameObject: {{fileID: {n}1}}
  m_Enabled: 1
  m_CastShadows: 1
  m_ReceiveShadows: 1
  m_Materials:
  - {{fileID: {material}5}}
"""
MATERIAL = """\
--- !u!21 &{n}5
Material:
  m_Name: Paint {n}
  m_Shader: {{fileID: 46, guid: 0000000000000000f000000000000000, type: 0}}
  m_CustomRenderQueue: {queue}
"""
SUN = """\
--- !u!1 &6
GameObject:
  m_Name: Sun
--- !u!108 &7
Light:
  m_GameObject: {fileID: 6}
  m_Type: 1
  m_Shadows: {m_Type: 2}
"""


def generate(path: Path) -> Path:
    """Nothing but renderers that cast shadows, without the editor's idle fields: a harder case than a real scene."""
    materials = [MATERIAL.format(n=n, queue=2000 + n) for n in range(1, MATERIALS + 1)]
    props = [
        PROP.format(n=n, static=4 * (n % 3 == 0), mesh=10206 + n // MATERIALS % 5, material=1 + n % MATERIALS)
        for n in range(1, SCENE_BYTES // len(PROP))
    ]
    path.write_text("".join(["%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n", SUN, *materials, *props]))
    return path


def read_events(scene: Path) -> None:
    for document in re.split(rb"(?m)^--- !u!.*\n", scene.read_bytes())[1:]:
        for _ in iter(CBaseLoader(document).get_event, None):
            pass


def lint(scene: Path) -> None:
    """In a new process and with no cache, so start-up and the project's other files count too."""
    command = [sys.executable, "-m", "dclint", "check", "--no-cache", "--exit-zero", "--format", "json", str(scene)]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def seconds(work: Callable[[Path], None], scene: Path) -> float:
    start = cpu_time()
    work(scene)
    return cpu_time() - start


def cpu_time() -> float:
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scene = Path(sys.argv[1]) if sys.argv[1:] else generate(Path(folder, "Large.unity"))
        runs = [(seconds(read_events, scene), seconds(lint, scene)) for _ in range(RUNS)]
        events, whole = map(min, zip(*runs, strict=True))
        megabytes = scene.stat().st_size / 1e6
        print(f"{megabytes:.1f} MB: events {events:.2f} s, lint {whole:.2f} s, ratio {whole / events:.1f}")


if __name__ == "__main__":
    main()
