"""Screens, steps and causes in the formats for CI services, from a real run."""

import json
from xml.etree.ElementTree import fromstring

import pytest

from tests.support.cocos import Game, label, node
from tests.support.gate import striped
from tests.support.git import commit

ITEM = "assets/Item.prefab"
HEADLINE = "screen Bag 3 -> 6 (+3), budget 4"


@pytest.fixture
def report(game, dclint):
    part = f"{{prefab: {ITEM}, count: 3}}"
    game.write(".dclint.yaml", f"screens:\n  Bag: {{base: assets/Main.scene, add: [{part}], budget: 4}}\n")
    game.scene("Main")
    game.prefab("Item", node("Item", label("Name")))
    commit(game.root)
    game.prefab("Item", node("Item", label("Name"), label("Price", y=100)))
    return lambda format: dclint("--changed", "--screen", "Bag", "--format", format).out


def test_sarif(report):
    (run,) = json.loads(report("sarif"))["runs"]
    assert run["properties"]["screens"][0].items() >= {"name": "Bag", "drawCalls": 6, "before": 3, "budget": 4}.items()
    result = next(result for result in run["results"] if result["ruleId"] == "uncached-label")
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == ITEM
    assert (result["properties"]["screen"], result["properties"]["effort"]) == ("Bag", "setting")
    (step,) = result["properties"]["steps"]
    assert (step["action"], step["file"], step["nodes"]) == ("set", ITEM, ["Item/Name", "Item/Price"])


def test_github(report):
    lines = report("github").splitlines()
    assert any(line.startswith(f"::warning file={ITEM},") and HEADLINE in line for line in lines)
    assert any(line.startswith("::notice") and HEADLINE in line and "added Canvas/Item/Price" in line for line in lines)


def test_gitlab(report):
    paths = {issue["check_name"]: issue["location"]["path"] for issue in json.loads(report("gitlab"))}
    assert paths.items() >= {"uncached-label": ITEM, "draw-call-budget": "assets/Main.scene"}.items()


def test_junit(report):
    (case,) = fromstring(report("junit").encode()).iter("testcase")
    assert (case.get("name"), case.find("failure").get("message")) == ("screen Bag", HEADLINE)
    assert f"{ITEM}:" in case.findtext("failure")


def test_fingerprints_differ_between_projects_and_not_between_working_folders(tmp_path, dclint, monkeypatch):
    def fingerprints(folder, *paths):
        monkeypatch.chdir(folder)
        return [issue["fingerprint"] for issue in dclint(*paths, "--format", "gitlab").json]

    for name in ("one", "two"):
        striped(Game(tmp_path / name), "Shop", "aba")
    (tmp_path / ".git").mkdir()
    one, two = fingerprints(tmp_path)
    assert one != two
    assert fingerprints(tmp_path / "two") == fingerprints(tmp_path, "two") == [two]
