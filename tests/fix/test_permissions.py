"""`fix` starts from the findings that `check` keeps, and leaves excepted nodes alone."""

import pytest

from tests.support.cocos import instance, label, lint, node, row, sprite


def changed(dclint, *flags):
    return dclint("fix", "--unsafe", "--format", "json", *flags).json["changed"]


def stripes(game, order):
    return row(*[sprite(f"S{number}", game.sheet(letter)) for number, letter in enumerate(order)])


@pytest.mark.parametrize(
    ("flags", "config", "is_fixed"),
    [
        ([], "", True),
        (["--ignore", "interleaved-mask"], "", True),
        (["--ignore", "interleaved-texture"], "", False),
        (["--select", "interleaved-mask"], "", False),
        (["--max-effort", "setting"], "", False),
        ([], "rules: {interleaved-texture: 'off'}", False),
        ([], "exceptions: [{rule: interleaved-texture, reason: a script counts them}]", False),
        ([], "exceptions: [{rule: uncached-label, reason: players type here}]", True),
    ],
)
def test_only_what_check_reports_is_fixed(game, dclint, flags, config, is_fixed):
    game.write(".dclint.yaml", config)
    game.scene("Main", *stripes(game, "aba"))
    assert changed(dclint, *flags) == ["assets/Main.scene"] * is_fixed


@pytest.mark.parametrize(
    ("entry", "is_fixed"),
    [
        ("exceptions: [{file: assets/Tag.prefab, node: Tag/B, reason: typed}]", False),
        ("exceptions: [{file: assets/Other.scene, node: Canvas/Two/B, reason: typed}]", False),
        ("exceptions: [{file: assets/Main.scene, node: Canvas/One/B, reason: typed}]", False),
        ("overrides: [{files: assets/Tag.prefab, rules: {uncached-label: 'off'}}]", False),
        ("exclude: assets/Tag.prefab", False),
        ("exceptions: [{file: assets/Other.scene, node: Canvas/Else, reason: typed}]", True),
    ],
)
def test_a_prefabs_node_is_left_alone_whichever_file_excepts_it(game, dclint, entry, is_fixed):
    tag = game.prefab("Tag", node("Tag", *row(label("A"), label("B"))))
    main = game.scene("Main", instance(tag, "One"))
    game.scene("Other", instance(tag, "Two"))
    game.write(".dclint.yaml", entry)
    assert changed(dclint, main) == ["assets/Tag.prefab"] * is_fixed


def test_a_finding_that_would_change_an_excepted_node_is_not_called_fixable(game):
    game.write(".dclint.yaml", "exceptions: [{node: Canvas/C, reason: a script tints it}]")
    sprites = [sprite(name, game.sheet("a"), _customMaterial=game.material(name)) for name in "ABC"]
    (finding,) = lint(game.scene("Main", *sprites)).findings
    assert (finding.fix, finding.refusal) == (None, "the config excepts or excludes C")


def test_the_search_moves_no_excepted_node(game, dclint):
    game.write(".dclint.yaml", "exceptions: [{node: Canvas/Kept, reason: a script counts them}]")
    kept = node("Kept", *stripes(game, "cdc"), y=200, size=None)
    scene = game.scene("Main", kept, node("Free", *stripes(game, "abab"), size=None))
    changed(dclint)
    order = [item.node for batch in lint(scene, batches=True).batches for item in batch.items]
    assert (order[:3], lint(scene).total) == ([f"Canvas/Kept/S{number}" for number in range(3)], 5)
