"""Each rule's failing fixture and its near miss."""

import pytest

from dclint import catalogue
from tests.support.cocos import lint

# rule: the count, what is achievable, and the one finding's severity, cost, message and remedy
FAILURES = {
    "draw-call-budget": (5, 5, "error", 2, "costs 5 draw calls, over its budget of 3", "dclint explain"),
    "drawn-twice": (2, 1, "warning", 1, "Canvas/Popup is a canvas inside Canvas", "remove the Canvas or RenderRoot2D"),
    "duplicate-material": (
        2,
        1,
        "warning",
        1,
        "Canvas/Right uses assets/art/glow-copy.mtl",
        "assign assets/art/glow.mtl",
    ),
    "interleaved-graphics": (
        3,
        2,
        "warning",
        1,
        "Canvas/Ring splits the batch of Canvas/Frame and Canvas/Badge",
        "move Canvas/Ring after Canvas/Badge; they do not overlap",
    ),
    "interleaved-layer": (3, 2, "warning", 1, "with another Layer", "move Canvas/Stray after Canvas/Badge"),
    "interleaved-mask": (5, 4, "warning", 1, "Canvas/Avatar splits", "move Canvas/Avatar after Canvas/Badge"),
    "interleaved-material": (3, 2, "warning", 1, "gray-material", "move Canvas/Locked after Canvas/Badge"),
    "interleaved-renderer": (3, 2, "warning", 1, "Canvas/Sparks (ParticleSystem2D)", "move Canvas/Sparks after"),
    "interleaved-texture": (3, 2, "warning", 1, "with another texture", "move Canvas/Icon after Canvas/Badge"),
    "material-instance": (3, 1, "warning", 2, "Canvas/Spark1 and 2 more have changed blend", "set Custom Material"),
    "missing-atlas": (3, 1, "warning", 2, "coin.png and assets/art/loose/gem.png", "Auto Atlas in assets/art/loose"),
    "missing-instancing": (3, 1, "warning", 2, "Crate1 and 2 more repeat", "USE INSTANCING on assets/art/wood.mtl"),
    "repeated-item": (8, 2, "warning", 6, "4 copies of assets/art/Row.prefab", "level by level"),
    "slot-cap": (5, 3, "warning", 2, "5 material slots, and the cap on tier mid is 3", "3 entries or fewer"),
    "static-batch": (1, 1, "info", 0, "done nothing since Creator 3.4.1", "remove the UIStaticBatch"),
    "uncached-label": (3, 1, "warning", 2, "Canvas/Gold and 2 more each draw their own", "set Cache Mode to CHAR"),
    "vertex-buffer-overflow": (2, 1, "warning", 1, "5000 vertices and a buffer holds 4096", "INCREMENT to 176"),
}


def test_every_cocos_rule_has_a_fixture():
    assert set(FAILURES) == {id for id, rule in catalogue.rules().items() if "cocos" in rule["engines"]}


@pytest.mark.parametrize("rule", FAILURES)
def test_the_failing_fixture_has_exactly_its_finding(repository, rule):
    result = lint(repository / f"fixtures/rules/assets/{rule}/fails.scene")
    (finding,) = result.findings
    *numbers, message, remedy = FAILURES[rule]
    assert [finding.rule, result.total, result.achievable, finding.severity, finding.extra_draw_calls] == [
        rule,
        *numbers,
    ]
    assert message in finding.message
    assert remedy in finding.remedy


@pytest.mark.parametrize("rule", FAILURES)
def test_the_near_miss_is_silent(repository, rule):
    result = lint(repository / f"fixtures/rules/assets/{rule}/near-miss.scene")
    assert (result.findings, result.achievable) == ([], result.total)


@pytest.mark.parametrize("rule", FAILURES)
def test_each_finding_is_worded_in_chinese(repository, rule):
    (finding,) = lint(repository / f"fixtures/rules/assets/{rule}/fails.scene", lang="zh").findings
    assert not finding.message.isascii()
    assert not finding.remedy.isascii()
