"""Times a whole lint of a uGUI canvas, pricing included, against one with ten times the graphics.

Usage: python benchmarks/ugui.py [CELLS]. A cell has four graphics, and the smaller canvas 250 cells by default.
"""

import gc
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from dclint import api

RUNS = 3
IMAGE, TEXT = "fe87c0e1cc204ed48ad3b37840f39efc", "5f7201a12d95ffc409449d95f23cf332"
MASK, RECT_MASK = "31a19414c41e5ae4aae2af33fee712f6", "3312d7739989d2b4e91e6319e9a96d76"
OBJECT = """\
--- !u!1 &{n}0
GameObject:
  m_Name: Object {n}
--- !u!224 &{n}1
RectTransform:
  m_GameObject: {{fileID: {n}0}}
  m_Father: {{fileID: {parent}}}
  m_RootOrder: {n}
  m_LocalPosition: {{x: 0, y: 0, z: {z}}}
  m_AnchoredPosition: {{x: {x}, y: {y}}}
  m_SizeDelta: {{x: {side}, y: {side}}}
--- !u!222 &{n}2
CanvasRenderer:
  m_GameObject: {{fileID: {n}0}}
  m_CullTransparentMesh: 0
"""
SCRIPT = """\
--- !u!114 &{n}{slot}
MonoBehaviour:
  m_GameObject: {{fileID: {n}0}}
  m_Script: {{fileID: 11500000, guid: {guid}, type: 3}}
  {fields}
"""
CANVAS = "--- !u!223 &{n}5\nCanvas:\n  m_GameObject: {{fileID: {n}0}}\n"
SPRITE = "m_Sprite: {{fileID: {}, guid: 0000000000000000f000000000000000, type: 0}}"
WORDS = "m_Text: x12\n  m_FontData: {m_FontSize: 14, m_Font: {fileID: 10102, guid: 0000000000000000e000000000000000}}"

Placing = Callable[[int], tuple[int, int]]
PLACINGS: dict[str, Placing] = {
    "grid": lambda cell: (cell % 25 * 50, cell // 25 * 50),
    "overlapping rows": lambda cell: (0, cell * 30),
    "one stack": lambda cell: (cell % 7, cell % 11),
}


def cell_documents(cell: int, x: int, y: int) -> Iterator[str]:
    """Among the cells is every fault that a rule prices."""
    first = 2 + 4 * cell
    faded = "m_Color: {a: 0}" if cell % 5 == 0 else SPRITE.format(10901)
    graphics = [(IMAGE, "m_Type: 0"), (IMAGE, SPRITE.format(10913)), (IMAGE, faded), (TEXT, WORDS)]
    yield OBJECT.format(n=first, parent=11, x=x, y=y, z=int(cell % 11 == 3), side=45)
    for n, (guid, fields) in enumerate(graphics, first):
        if n > first:
            yield OBJECT.format(n=n, parent=f"{first}1", x=5, y=5, z=0, side=30)
        yield SCRIPT.format(n=n, slot=3, guid=guid, fields=fields)
    if cell % 7 in (1, 2):
        yield SCRIPT.format(n=first, slot=4, guid=MASK if cell % 7 == 1 else RECT_MASK, fields="m_Enabled: 1")
    if cell % 13 == 4:
        yield CANVAS.format(n=first)


def generate(path: Path, cells: int, placing: Placing) -> Path:
    documents = ["%YAML 1.1\n", OBJECT.format(n=1, parent=0, x=0, y=0, z=0, side=0), CANVAS.format(n=1)]
    for cell in range(cells):
        documents += cell_documents(cell, *placing(cell))
    path.write_text("".join(documents))
    return path


def cpu_seconds(scene: Path) -> float:
    """In this process, so that start-up does not flatter the ratio."""
    gc.collect()
    start = time.process_time()
    report = api.lint(scene, cache=False, resolution=(1280, 720))
    assert not report.errors, report.errors
    return time.process_time() - start


def main() -> None:
    cells = int(sys.argv[1]) if sys.argv[1:] else 250
    gc.disable()  # as the command does
    with tempfile.TemporaryDirectory() as folder:
        for name, placing in PLACINGS.items():
            scenes = [generate(Path(folder, f"{size}.unity"), size, placing) for size in (cells, 10 * cells)]
            small, large = (min(cpu_seconds(scene) for _ in range(RUNS)) for scene in scenes)
            print(f"{name}: {4 * cells} graphics {small:.2f} s, {40 * cells} {large:.2f} s, ratio {large / small:.1f}")


if __name__ == "__main__":
    main()
