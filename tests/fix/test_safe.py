import json
import os
import random
from itertools import combinations

import pytest

from dclint.model.geometry import overlap
from tests.support.cocos import Ref, component, instance, label, lint, mask, node, ref, row, sprite
from tests.support.git import commit, git
from tests.support.random_trees import Trees


@pytest.fixture
def aba(game):
    """Three sprites that do not overlap. Exchanging two of them saves a call."""
    a, b = game.sheet("a"), game.sheet("b")
    return lambda *parts, **fields: [sprite("A", a, x=-100), sprite("X", b, *parts, **fields), sprite("B", a, x=100)]


def saving(dclint, *flags):
    run = dclint("fix", "--format", "json", *flags)
    assert run.status == 0, run.err
    return sum(file["before"] - file["after"] for file in run.json["files"])


def test_only_the_two_ids_change(game, dclint, aba):
    scene = game.scene("Main", *aba())
    scene.write_bytes(b"\xef\xbb\xbf" + scene.read_bytes().replace(b"\n", b"\r\n"))
    before = scene.read_bytes().splitlines(keepends=True)
    assert dclint("fix").out == "assets/Main.scene 3 -> 2 (-1)\n1 file written: 3 -> 2 draw calls\n"
    changed = [
        pair for pair in zip(before, scene.read_bytes().splitlines(keepends=True), strict=True) if pair[0] != pair[1]
    ]
    assert changed == [changed[0], changed[0][::-1]]
    assert b'"__id__"' in changed[0][0]
    assert dclint("fix").out == "nothing to fix: 2 draw calls\n"


def test_diff_writes_nothing_and_git_can_apply_it(game, dclint, aba):
    scene = game.scene("Main", *aba())
    commit(game.root)
    game.write("fix.patch", dclint("fix", "--diff").out)
    assert lint(scene).total == 3
    git(game.root, "apply", "fix.patch")
    assert lint(scene).total == 2


def test_masks_and_graphics_gather_at_the_edge(game, dclint):
    a = game.sheet("a")
    game.scene(
        "Main",
        *row(
            sprite("A", a),
            mask("M", sprite("Huge", a, size=(900, 900))),
            sprite("B", a),
            node("G", component("Graphics")),
            sprite("C", a),
        ),
    )
    assert saving(dclint) == 2


def test_equal_materials_become_one(game, dclint):
    a = game.sheet("a")
    scene = game.scene("Main", *[sprite(name, a, _customMaterial=game.material(name)) for name in "AB"])
    assert saving(dclint) == 1
    assert game.uuid_of("B.mtl") not in scene.read_text()


def clip(game, path, field):
    steps = [{"__type__": "cc.animation.HierarchyPath", "path": path}, field]
    content = json.dumps([{"__type__": "cc.AnimationClip", "_tracks": [{"_binding": {"path": {"_paths": steps}}}]}])
    return component("Animation", _clips=[ref(game.asset("move.anim", "animation-clip", content))])


PARENTS = {
    "layout": (lambda game: component("Layout"), 0),
    "page view": (lambda game: component("PageView"), 0),
    "toggle container": (lambda game: component("ToggleContainer"), 0),
    "clip that moves": (lambda game: clip(game, "X", "position"), 0),
    "clip that cannot be read": (lambda game: component("Animation", _clips=[ref("gone")]), 0),
    "script that indexes": (lambda game: game.script("List", "this.node.children[1].active = false;"), 0),
    "script that is missing": (lambda game: component("0" * 23), 0),
    "clip that tints": (lambda game: clip(game, "X", "color"), 1),
    "script that only says so": (lambda game: game.script("List", "// this.node.children[1]"), 1),
}


@pytest.mark.parametrize("case", PARENTS)
def test_what_order_means_something_to_is_left_alone(game, dclint, aba, case):
    make, saved = PARENTS[case]
    scene = game.scene("Main", node("Parent", make(game), *aba()))
    assert any(finding.fix for finding in lint(scene).findings) == bool(saved)
    assert saving(dclint) == saved


WIDE = (400, 40)
MIDDLES = {
    "overlapping touch targets": lambda game: node("Touch", component("BlockInputEvents"), size=WIDE),
    "hidden child that overlaps": lambda game: sprite("Popup", game.sheet("b"), size=WIDE, _active=False),
    "particles": lambda game: node("Fire", component("ParticleSystem2D")),
    "text wider than its saved size": lambda game: label("Text", text="a rather long line of text"),
    "text that a script sets": lambda game: label("Text", game.script("Score", "")),
    "graphics that a script draws": lambda game: node("Pen", component("Graphics"), game.script("Pen", "")),
    "child at scale 0": lambda game: sprite("Pop", game.sheet("b"), _lscale={"x": 0, "y": 0}),
}


@pytest.mark.parametrize("case", MIDDLES)
def test_nothing_passes_what_may_overlap_it(game, dclint, aba, case):
    first, middle, last = aba(MIDDLES[case](game))
    for each in (first, last):
        each.components.append(component("Button"))
    game.scene("Main", first, middle, last)
    assert saving(dclint) == 0


@pytest.mark.parametrize(("full", "saved"), [(60, 1), (400, 0)])
def test_a_progress_bar_is_taken_at_its_full_length(game, dclint, aba, full, saved):
    bar = component("ProgressBar", _barSprite=Ref("Bar", "cc.Sprite"), _totalLength=full, _progress=0)
    game.scene("Main", *aba(bar, sprite("Bar", game.sheet("b"), size=(0, 10))))
    assert saving(dclint) == saved


@pytest.mark.parametrize(("gap", "saved"), [(44, 0), (46, 1)])
def test_a_label_is_as_tall_as_the_engine_makes_it(game, dclint, gap, saved):
    a, text = game.sheet("a"), label("X", text="1", size=(40, 40), _fontSize=20, _lineHeight=40)
    game.scene("Main", sprite("A", a, y=gap, size=(40, 40)), text, sprite("B", a, y=-gap, size=(40, 40)))
    assert saving(dclint) == saved


def test_a_pop_up_saved_at_scale_zero_keeps_its_order(game, dclint):
    a, b = game.sheet("a"), game.sheet("b")
    game.scene("Main", node("Popup", sprite("A", a), sprite("X", b), sprite("B", a), _lscale={"x": 0, "y": 0}))
    assert saving(dclint) == 0


@pytest.mark.parametrize(("inset", "saved"), [(560, 0), (20, 1)])
def test_another_screen_ratio_must_not_bring_nodes_together(game, dclint, inset, saved):
    a, b = game.sheet("a"), game.sheet("b")
    sides = [
        sprite(name, a, component("Widget", _alignFlags=flag, _left=inset, _right=inset))
        for name, flag in (("A", 8), ("B", 32))
    ]
    game.prefab(
        "Hud", node("Hud", component("Widget", _alignFlags=45), sides[0], sprite("X", b), sides[1], size=(1280, 720))
    )
    assert saving(dclint) == saved


def test_a_nested_prefab_is_fixed_at_its_source(game, dclint, aba):
    item = game.prefab("Item", node("Item", *aba()))
    scene = game.scene("Main", instance(item, "One"))
    assert dclint("fix", scene, "--format", "json").json["changed"] == ["assets/Item.prefab"]
    assert lint(scene).total == 2


@pytest.mark.parametrize("user", ["gets worse", "overlaps", "indexes", "excluded"])
def test_a_source_prefab_stays_for_the_sake_of_one_user(game, dclint, aba, user):
    item = game.prefab("Item", node("Item", *aba()))
    around = [sprite("Frame", game.sheet("a"), size=(900, 900)), node("Gap", component("Graphics"))]
    users = {
        "gets worse": [
            around[0],
            instance(
                item,
                "One",
                {("X.Sprite", "_spriteFrame"): game.sheet("c"), ("B.Sprite", "_spriteFrame"): game.sheet("d")},
            ),
            sprite("Top", game.sheet("d"), size=(900, 900)),
        ],
        "overlaps": [instance(item, "One", {("X.UITransform", "_contentSize"): {"width": 400, "height": 40}})],
        "indexes": [
            node(
                "Holder",
                game.script("Pick", "this.node.children[0].children[1];", one=Ref("Holder")),
                instance(item, "One"),
            )
        ],
        "excluded": [instance(item, "One")],
    }
    game.write(".dclint.yaml", "exclude: Item.prefab" if user == "excluded" else "")
    game.scene("Main", *users[user])
    assert dclint("fix", "--format", "json").json["changed"] == []


def drawn(path):
    return [item for batch in lint(path, batches=True).batches for item in batch.items if item.box]


@pytest.mark.parametrize("flags", [(), ("--unsafe",)])
def test_no_two_overlapping_items_ever_change_their_order(game, dclint, flags):
    trees = Trees(game)
    game.engine_settings(sorting=bool(flags))
    game.write("package.json", '{"creator": {"version": "3.8.7"}}')
    grown = [trees.grow(random.Random(seed)) for seed in range(40)]
    scenes = [game.scene(f"S{seed}", *nodes) for seed, nodes in enumerate(grown[:20])]
    scenes += [game.scene(f"L{seed}", mask("View", *nodes, size=(700, 400))) for seed, nodes in enumerate(grown[20:])]
    before = {scene: drawn(scene) for scene in scenes}
    promised = {file["path"]: file for file in dclint("fix", "--format", "json", *flags).json["files"]}
    for scene in scenes:
        masks = {item.node: item.box for item in before[scene] if item.kind == "Mask"}
        place = {item.node: at for at, item in enumerate(drawn(scene))}
        for one, other in combinations(before[scene], 2):
            clips = [box for path, box in masks.items() for each in (one, other) if each.node.startswith(f"{path}/")]
            if (
                overlap(one.box, other.box)
                and all(overlap(box, each.box) for box in clips for each in (one, other))
                and all(overlap(*pair) for pair in combinations(clips, 2))
            ):
                assert place[one.node] <= place[other.node], (scene, one, other)
        promise = promised[f"assets/{scene.name}"]
        assert lint(scene).total == promise["after"] <= promise["before"]
    assert sum(file["before"] > file["after"] for file in promised.values()) > 10
    assert any(b"Sorting2D" in scene.read_bytes() for scene in scenes) == bool(flags)
    assert dclint("fix", "--format", "json", *flags).json["changed"] == []


@pytest.mark.parametrize(
    ("failure", "status"), [(OSError(28, "No space left on device"), 2), (KeyboardInterrupt(), 130)]
)
@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_or_interrupted_write_leaves_every_file_whole(game, dclint, aba, monkeypatch, failure, status, step):
    game.scene("One", *aba())
    game.scene("Two", *aba())
    before = {path: path.read_bytes() for path in (game.root / "assets").iterdir()}
    real, calls = getattr(os, step), iter([None, failure])

    def failing(*arguments):
        if error := next(calls, None):
            raise error
        real(*arguments)

    monkeypatch.setattr(os, step, failing)
    assert dclint("fix", "--no-cache").status == status
    assert {path: path.read_bytes() for path in (game.root / "assets").iterdir()} == before
