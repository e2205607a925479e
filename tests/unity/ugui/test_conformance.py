"""dclint against the draws of a real Unity player. fixtures/ugui/README.md describes the scenes."""

import json
import tarfile
from pathlib import Path

import pytest

from dclint.engines.unity.ugui.paints import BUILT_IN_FONT, BUILT_IN_SPRITES, WHITE
from dclint.model.depths.batcher import DepthBatcher
from dclint.model.settings import Settings
from tests.support.unity import Game

FIXTURES = Path(__file__).parents[3] / "fixtures" / "ugui"
MEASURED = json.loads((FIXTURES / "measured.json").read_bytes())
# One graphic lands one depth too low, for a reason that is not known.
MISCOUNTED = {"random-clip-19"}

# The order of the ids in the measured run. None stands for TextMeshPro's.
TEXTURES = [WHITE, *(sprite.texture for sprite in BUILT_IN_SPRITES.values()), None, BUILT_IN_FONT]
MATERIALS = ["Default UI Material", None, "Assets/m1.mat", "Assets/m2.mat"]
STENCILS = [
    *(("test", 2, False), ("undo", 2, False), ("write", 1, True), ("write", 2, False)),
    *(("test", 1, False), ("undo", 1, False), ("write", 1, False), None),
]


def recorded_order(paint):
    texture = TEXTURES.index(paint.texture if paint.texture in TEXTURES else None)
    material = MATERIALS.index(paint.material.name if paint.material.name in MATERIALS else None)
    stencil = STENCILS.index(paint.stencil) if paint.stencil in STENCILS else -1
    is_default_copy = paint.stencil is not None and material == 0
    return stencil, is_default_copy, material, texture


@pytest.fixture(scope="module")
def draw_lists(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ugui")
    game = Game(folder / "conformance")
    with tarfile.open(FIXTURES / "conformance.tar.xz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            game.write(member.name.removeprefix("conformance/"), archive.extractfile(member).read())
    project, settings = game.open(), Settings(platform="web", resolution=(1280, 720), cull=True)
    return {name: project.draw(f"Assets/{name}.unity", settings) for name in MEASURED}


def members(batcher, draw_list):
    batches = batcher.batches([item for item in draw_list.items if item.graphic])
    return [[int(item.node.name[1:]) for item in batch.items] for batch in batches]


def test_each_draw_has_the_players_members_in_the_players_order(draw_lists):
    batcher = DepthBatcher(recorded_order)
    wrong = {name for name, draws in MEASURED.items() if members(batcher, draw_lists[name]) != draws}
    assert len(MEASURED) == 263
    assert wrong == MISCOUNTED | {"tmp-sprite"}  # the player's run could not name the objects of inline sprites
    assert members(batcher, draw_lists["tmp-sprite"]) == [[1, 2], [1, 2]]


def test_the_counts_hold_with_the_predicted_order_of_ids(draw_lists):
    counts = {name: len(members(draw_list.batcher, draw_list)) for name, draw_list in draw_lists.items()}
    assert {name for name, draws in MEASURED.items() if counts[name] != len(draws)} == MISCOUNTED


def test_a_recount_starts_from_the_same_count(draw_lists):
    for draw_list in draw_lists.values():
        batches = draw_list.batcher.batches(draw_list.items)
        assert draw_list.batcher.recount(draw_list.items).total == sum(batch.calls for batch in batches)


@pytest.mark.parametrize(
    ("name", "reasons"),
    [
        ("between", ["first", "ui-texture", "ui-texture"]),
        ("equal-materials", ["first", "ui-material"]),
        ("clips-apart", ["first", "ui-clip"]),
        ("mask", ["first", "ui-mask-test", "ui-mask-undo"]),
        ("mask-not-maskable", ["first", "ui-outside-mask", "ui-mask-test", "ui-mask-undo"]),
        ("canvas-between", ["first", "ui-nested-canvas", "ui-nested-canvas"]),
        ("canvas-sorted", ["first", "canvas"]),
        ("z-all", ["first", "ui-not-coplanar", "ui-not-coplanar", "ui-not-coplanar"]),
    ],
)
def test_break_reasons(draw_lists, name, reasons):
    draw_list = draw_lists[name]
    assert [batch.reason for batch in draw_list.batcher.batches(draw_list.items)] == reasons
