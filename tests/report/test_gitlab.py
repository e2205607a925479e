import json

from dclint.model.result import Report
from dclint.report.gitlab import render
from tests.support.sample_report import HOSTILE, HOSTILE_SHOWN, comparison, everyday, hostile


def test_every_finding_and_unreadable_file_is_an_issue():
    issues = json.loads(render(everyday()))
    assert [issue["severity"] for issue in issues] == ["blocker", "minor", "info", "minor"]
    assert len({issue["fingerprint"] for issue in issues}) == 4
    assert issues[0]["location"] == {"path": "assets/Broken.scene", "lines": {"begin": 1}}
    assert issues[-1] == {
        "check_name": "uncached-label",
        "description": "+11 Shop/Gold draws its own texture — set Cache Mode to CHAR — effort: setting",
        "severity": "minor",
        "fingerprint": "print11",
        "location": {"path": "assets/Shop.prefab", "lines": {"begin": 412}},
    }


def test_a_clean_run_is_an_empty_list():
    assert render(Report([])) == "[]\n"


def test_a_comparison_gives_the_change():
    (issue,) = json.loads(render(comparison(lang="zh")))
    assert "之前为 +2" in issue["description"]
    assert issue["description"].endswith("assets/Shop.prefab 14 -> 19 (+5)")


def test_users_text_stays_text():
    unread, found = json.loads(render(hostile()))
    assert unread["description"] == HOSTILE_SHOWN
    assert found["description"].startswith(f"+11 {HOSTILE_SHOWN} — ")
    assert found["location"]["path"] == HOSTILE
