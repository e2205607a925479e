import json
import re

import pytest

from dclint import catalogue
from tests.support.cocos import STANDARD_EFFECT, label, mesh, sprite


@pytest.fixture
def lobby(repository, monkeypatch):
    monkeypatch.chdir(repository / "fixtures/slot-ledger")
    return json.loads((repository / "fixtures/slot-ledger/config/lobby.json").read_bytes())


def test_the_lobby_ledger(dclint, lobby, repository):
    run = dclint("budget", "config/lobby.json", "--format", "json")
    assert (run.status, run.json) == (1, json.loads((repository / "fixtures/slot-ledger/expected.json").read_bytes()))
    table = dclint("budget", "config/lobby.json").out
    assert "PASS base (one furniture slot): 11 calls" in table
    assert "FAIL (3 over) split (wood, metal and fabric slots): 15 calls" in table


def test_a_wildcard_that_the_shell_left_finds_the_manifest(dclint, lobby):
    assert dclint("budget", "config\\lob*.json") == dclint("budget", "config/lobby.json")


def test_a_yaml_manifest_on_another_tier_without_its_spec(dclint, lobby, game):
    game.write("lobby.yaml", "".join(f"{key}: {json.dumps(value)}\n" for key, value in lobby.items()))
    run = dclint("budget", "lobby.yaml", "--tier", "mid", "--format", "json")
    assert (run.status, run.json["budget"], run.json["slotCapFromSpec"]) == (0, 24, None)
    assert "no entry for tier high" in dclint("budget", "lobby.yaml", "--tier", "high").err


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"castsShadow"', '"castShadow"', "did you mean `castsShadow`"),
        ("96", "9.5", "count cannot be 9.5"),
        ('"maxBatchSize": 64', '"maxBatchSize": 0', "maxBatchSize"),
    ],
)
def test_a_bad_manifest_is_named(dclint, lobby, game, old, new, said):
    game.write("lobby.json", json.dumps(lobby).replace(old, new))
    run = dclint("budget", "lobby.json")
    assert run.status == 2
    assert said in run.err


def test_the_ledger_of_a_scene(dclint, game):
    wood, frame = game.material("wood", STANDARD_EFFECT), game.sheet("a")
    crates = [mesh(f"Crate{n}", wood, _shadowCastingMode=n % 2) for n in range(70)]
    scene = game.scene("Main", *crates, sprite("A", frame), label("Title"), sprite("B", frame))
    (variant,) = dclint("budget", scene, "--format", "json").json["variants"]
    assert [variant[key] for key in ("slots", "instances", "opaque", "shadow", "floor", "pass")] == [
        3,
        73,
        4,
        1,
        2,
        True,
    ]
    game.write(".dclint.yaml", "rules: {draw-call-budget: {max: 4}}")
    assert dclint("budget", scene, "package.json", "--skip-other").status == 1


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_init_writes_a_config_that_works_even_uncommented(dclint, game, lang):
    game.engine_settings(CLEANUP_IMAGE_CACHE=False, BATCHER2D_MEM_INCREMENT=288)
    game.scene("ui/Main", label("Title"))
    assert dclint("init", "assets/ui", "--lang", lang).status == 0
    text = (game.root / ".dclint.yaml").read_text(encoding="utf-8")
    assert all(fact in text for fact in ("3.8.5", "288", "dynamic-atlas: true"))
    assert (dclint().status, dclint("init").status) == (0, 2)
    game.write(".dclint.yaml", re.sub(r"(?m)^# (?=[a-z -]+:|  )", "", text))
    assert dclint("--format", "json").json["files"][0]["budget"] == 40


def test_rules_lists_and_explains(dclint):
    assert [rule["id"] for rule in dclint("rules", "--format", "json").json["rules"]] == list(catalogue.rules())
    assert len(dclint("rules").out.splitlines()) == len(catalogue.rules()) + 1
    assert "whole-prefab (false)" in dclint("rules", "slot-cap").out
    assert "材质槽" in dclint("rules", "slot-cap", "--lang", "zh").out


def test_explain_lists_each_batch_with_its_nodes(dclint, game):
    frame = game.sheet("a")
    game.scene("Main", sprite("A", frame), sprite("B", frame), label("C"), label("D"))
    run = dclint("explain", "--format", "json")
    assert run.status == 0
    assert [(each["draw_calls"], each["reason"], each["nodes"]) for each in run.json["files"][0]["batches"]] == [
        (1, "first", ["Canvas/A", "Canvas/B"]),
        (1, "label", ["Canvas/C"]),
        (1, "label", ["Canvas/D"]),
    ]
    assert re.search(r"2 +1 +label: a Label with its own texture +Label +Canvas/C", dclint("explain").out)
