"""Counts measured in the engine."""

import json
from pathlib import Path

import pytest

from dclint import api
from tests.support.cocos import STANDARD_EFFECT, lint, mesh, sprite

PROJECT = Path(__file__).parents[2] / "fixtures/conformance"
EXPECTED = json.loads((PROJECT / "expected.json").read_bytes())
MODES = {"dynamic_atlas_off": False, "dynamic_atlas_on": True}
GENERATED = [path for path in EXPECTED if not (PROJECT / path).exists()]


@pytest.fixture(scope="module")
def results():
    options = {"auto_atlas": False, "cache": False, "batches": True}
    reports = {mode: api.lint(PROJECT, dynamic_atlas=on, **options) for mode, on in MODES.items()}
    return {
        mode: {file.path[file.path.rindex("assets/") :]: file for file in each.files} for mode, each in reports.items()
    }


def measured(path, mode):
    return {key: value for key, value in EXPECTED[path][mode].items() if key != "batches"}


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("path", [path for path in EXPECTED if path not in GENERATED])
def test_count_and_batches_match_the_engine(results, path, mode):
    result = results[mode][path]
    assert measured(path, mode).items() <= result.draw_calls.items()
    assert sum(batch.draw_calls for batch in result.batches) == result.total


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("path", GENERATED)
def test_long_repetitive_scenes_match_the_engine(game, path, mode):
    kind, count = Path(path).stem.split("-")
    if kind == "instanced":
        material = game.material("wood", STANDARD_EFFECT, {"USE_INSTANCING": True})
        nodes = [mesh(f"Box{n}", material) for n in range(int(count))]
    else:
        frame = game.image("a.png")
        nodes = [sprite(f"Sprite{n}", frame, _type=("simple", "sliced").index(kind)) for n in range(int(count))]
    assert (
        measured(path, mode).items() <= lint(game.scene("Main", *nodes), dynamic_atlas=MODES[mode]).draw_calls.items()
    )


@pytest.mark.parametrize(
    ("path", "reasons"),
    [
        ("mask/rect-between", ["first", "stencil-clear", "mask", "after-mask", "mask-end"]),
        ("graphics/between", ["first", "graphics", "after-unbatched"]),
        ("label/none-between", ["first", "label", "texture"]),
        ("material/grayscale-between", ["first", "material", "material"]),
        ("material/blend-instance-between", ["first", "material-instance", "after-unbatched"]),
        ("order/layer-switch", ["first", "layer", "layer"]),
        ("order/two-canvases-one-camera", ["first", "canvas"]),
        ("capacity/char-labels", ["first", "vertex-buffer"]),
        ("mesh/instanced-two-meshes", ["first", "mesh"]),
        ("mesh/shared-material", ["first", "not-instanced", "not-instanced", "not-instanced"]),
    ],
)
def test_each_batch_knows_why_it_began(results, path, reasons):
    assert [batch.reason for batch in results["dynamic_atlas_off"][f"assets/{path}.scene"].batches] == reasons
