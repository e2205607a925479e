import json
from urllib.parse import unquote

import pytest

from dclint import catalogue
from dclint.model.result import Report
from dclint.report import sarif
from dclint.report.sarif import render
from tests.support.sample_report import HOSTILE, comparison, everyday, file, finding, hostile


def run_of(report):
    log = json.loads(render(report))
    assert (log["$schema"], log["version"]) == ("https://json.schemastore.org/sarif-2.1.0.json", "2.1.0")
    (run,) = log["runs"]
    return run


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_rule_has_the_help_that_github_requires(lang):
    rules = run_of(Report([], lang=lang))["tool"]["driver"]["rules"]
    assert [rule["id"] for rule in rules] == list(catalogue.rules())
    for rule in rules:
        assert rule["shortDescription"]["text"] == catalogue.words(lang, f"{rule['id']}.summary")
        assert 0 < len(rule["fullDescription"]["text"]) <= 1024
        assert catalogue.words(lang, f"{rule['id']}.fix") in rule["help"]["text"]


def test_a_finding_is_a_result_on_one_line():
    results = run_of(everyday())["results"]
    assert [result["level"] for result in results] == ["error", "warning", "note", "warning"]
    region = {"startLine": 412, "startColumn": 3, "endLine": 412, "endColumn": 4}
    assert results[-1] == {
        "ruleId": "uncached-label",
        "level": "warning",
        "message": {"text": "+11 Shop/Gold draws its own texture\nset Cache Mode to CHAR\neffort: setting"},
        "locations": [
            {
                "physicalLocation": {"artifactLocation": {"uri": "assets/Shop.prefab"}, "region": region},
                "logicalLocations": [{"fullyQualifiedName": "Shop/Gold"}],
            }
        ],
        "partialFingerprints": {"primaryLocationLineHash": "print11"},
        "properties": {"extraDrawCalls": 11, "likely": False, "effort": "setting", "steps": []},
    }


def test_an_unreadable_file_is_a_result_of_a_run_that_github_accepts():
    run = run_of(everyday())
    error = run["results"][0]
    assert run["invocations"][0]["executionSuccessful"] is True
    assert (error["ruleId"], error["message"]["text"]) == ("unreadable-file", "the file is empty")
    assert error["locations"][0]["physicalLocation"]["artifactLocation"] == {"uri": "assets/Broken.scene"}
    assert run["tool"]["driver"]["rules"][-1]["id"] == "unreadable-file"


def test_past_github_s_limit_the_costliest_results_stay(monkeypatch):
    monkeypatch.setattr(sarif, "_MAX_RESULTS", 2)
    _, kept = run_of(everyday())["results"]
    assert kept["properties"]["extraDrawCalls"] == 11


def test_a_comparison_gives_the_change_and_the_source():
    (result,) = run_of(comparison())["results"]
    assert result["message"]["text"].endswith("assets/Shop.prefab 14 -> 19 (+5)")
    assert result["properties"].items() >= {"extraDrawCalls": 5, "was": 2, "likely": True, "fix": "unsafe"}.items()
    assert result["relatedLocations"][0]["physicalLocation"]["artifactLocation"] == {"uri": "assets/Glow.ts"}


def test_users_text_stays_text():
    _, result = run_of(hostile())["results"]
    (location,) = result["locations"]
    uri = location["physicalLocation"]["artifactLocation"]["uri"]
    assert unquote(uri) == location["logicalLocations"][0]["fullyQualifiedName"] == HOSTILE
    assert uri.isascii()
    assert not {" ", ":"} & set(uri)
    assert r"\[c\](d)" in result["message"]["text"]
    assert not {"\x1b", "\r", "\u202e"} & set(result["message"]["text"])


def test_braces_are_no_placeholder_and_plain_brackets_stay():
    (result,) = run_of(Report([file(finding(message="{0} Row[1]"))]))["results"]
    assert result["message"]["text"].startswith("+11 {{0}} Row[1]\n")
