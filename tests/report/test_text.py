import json

import pytest

from dclint.report.style import Style
from tests.support.cocos import component, label, node, row, sprite

HOSTILE = "<script>\"'%0A::error|\n\x1b[31m[red]{0}"


def test_what_a_person_reads(game, dclint):
    a = game.image("a.png")
    game.scene(
        "Shop",
        *row(sprite("Frame", a, component("UIStaticBatch")), node("Ring", component("Graphics")), sprite("Badge", a)),
    )
    assert dclint().out == (
        "assets/Shop.scene: 3 draw calls on minigame, 2 achievable\n"
        "assets/Shop.scene:153:3: warning interleaved-graphics +1 "
        "Canvas/Ring splits the batch of Canvas/Frame and Canvas/Badge\n"
        "    move Canvas/Ring after Canvas/Badge; they do not overlap [fixable: dclint fix]\n"
        "\n"
        "1 file, 3 draw calls, 2 achievable: 1 warning, 1 info\n"
        "1 finding saves nothing (--verbose lists them)\n"
    )
    assert "info static-batch +0" in dclint("--verbose").out


@pytest.mark.parametrize("layout", [{"indent": 2}, {"indent": 4}, {"separators": (",", ":")}])
def test_line_and_column_point_at_the_node(game, dclint, layout):
    scene = game.scene("Main", label("金币"), label("B"))
    scene.write_text(json.dumps(json.loads(scene.read_bytes()), ensure_ascii=False, **layout), encoding="utf-8")
    (finding,) = dclint("--format", "json").json["files"][0]["findings"]
    rest = "\n".join(scene.read_text(encoding="utf-8").splitlines()[finding["line"] - 1 :])[finding["column"] - 1 :]
    assert json.JSONDecoder().raw_decode(rest)[0]["_name"] == "金币"


def test_many_findings_of_one_rule_are_folded(game, dclint):
    a = game.sheet("a")
    game.scene(
        "Main", *row(*[node(f"G{n}", component("Graphics")) if n % 2 else sprite(f"S{n}", a) for n in range(17)])
    )
    assert dclint().out.count("warning interleaved-graphics +1") == 5
    assert "and 3 more of warning interleaved-graphics" in dclint().out
    assert dclint("-v").out.count("warning interleaved-graphics +1") == 8


@pytest.mark.parametrize("command", ["check", "explain", "budget"])
def test_names_stay_text(game, dclint, command):
    game.scene("Main", label(HOSTILE), label("B"))
    out = dclint(command).out
    assert "\x1b" not in out
    assert "<script>\"'%0A::error|\\n\\x1b[31m[red]{0}" in out
    assert dclint("--format", "json").json["files"][0]["findings"][0]["node"] == f"Canvas/{HOSTILE}"


def test_a_terminal_table_takes_no_markup_from_names():
    assert "[red]x" in Style(terminal=True).table(["name", "calls"], [["[red]x", 1]])[-1]


@pytest.mark.parametrize(
    ("variables", "flags", "coloured"),
    [
        ((), (), False),
        (("FORCE_COLOR",), (), True),
        (("FORCE_COLOR", "NO_COLOR"), (), False),
        (("NO_COLOR",), ("--color", "always"), True),
        (("FORCE_COLOR",), ("--format", "json"), False),
    ],
)
def test_colour(game, dclint, monkeypatch, variables, flags, coloured):
    game.scene("Main", label("A"))
    for name in variables:
        monkeypatch.setenv(name, "1")
    assert ("\x1b[" in dclint(*flags).out) == coloured
