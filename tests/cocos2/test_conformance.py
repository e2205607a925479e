"""Counts measured in the 2.4.15 engine."""

import json
from pathlib import Path

import pytest

from dclint import api

PROJECT = Path(__file__).parents[2] / "fixtures/conformance2"
EXPECTED = json.loads((PROJECT / "expected.json").read_bytes())
MODES = {"dynamic_atlas_off": False, "dynamic_atlas_on": True}


@pytest.fixture(scope="module")
def results():
    options = {"auto_atlas": False, "cache": False, "batches": True}
    reports = {mode: api.lint(PROJECT, dynamic_atlas=is_on, **options) for mode, is_on in MODES.items()}
    return {
        mode: {file.path[file.path.rindex("assets/") :]: file for file in report.files}
        for mode, report in reports.items()
    }


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("path", EXPECTED)
def test_the_count_matches_the_engine(results, path, mode):
    result, measured = results[mode][path], dict(EXPECTED[path][mode])
    del measured["batches"]
    assert result.engine == "cocos2"
    assert measured.items() <= result.draw_calls.items()
    assert sum(batch.draw_calls for batch in result.batches) == result.total


@pytest.mark.parametrize(
    ("path", "reasons"),
    [
        ("mask/rect-between", ["first", "stencil-clear", "mask", "after-mask", "mask-end"]),
        ("camera/group-switch", ["first", "layer", "layer"]),
        ("3d/sprites-on-3d-nodes", ["first", "vertex-buffer", "vertex-buffer"]),
        ("3d/meshes", ["first", "not-instanced", "not-instanced"]),
    ],
)
def test_each_batch_knows_why_it_began(results, path, reasons):
    assert [batch.reason for batch in results["dynamic_atlas_off"][f"assets/{path}.fire"].batches] == reasons
