from xml.etree.ElementTree import fromstring

from dclint.model.result import Report
from dclint.report.junit import render
from tests.support.sample_report import HOSTILE_SHOWN, comparison, everyday, file, finding, hostile


def parsed(report):
    return fromstring(render(report).encode())


def test_each_file_is_one_test():
    suites = parsed(everyday())
    assert suites.attrib == suites[0].attrib == {"name": "dclint", "tests": "4", "failures": "2", "errors": "1"}
    assert [(case.get("name"), case[0].tag) for case in suites.iter("testcase")] == [
        ("assets/Broken.scene", "error"),
        ("assets/HUD.prefab", "system-out"),
        ("assets/Lobby.scene", "failure"),
        ("assets/Shop.prefab", "failure"),
    ]
    assert suites.findall(".//failure")[1].text == (
        "assets/Shop.prefab:412:3: warning uncached-label +11 Shop/Gold draws its own texture\n"
        "    set Cache Mode to CHAR\n"
        "    effort: setting"
    )
    assert "static-batch" not in render(everyday())


def test_a_finding_below_the_threshold_is_shown_and_passes():
    suites = parsed(Report([file(finding())], fail_on="error"))
    assert suites.get("failures") == "0"
    count, found, *_ = suites.findtext(".//system-out").splitlines()
    assert count == "assets/Shop.prefab: 19 draw calls on minigame, 8 achievable"
    assert "uncached-label +11" in found


def test_a_comparison_gives_the_change():
    failure = parsed(comparison(lang="zh")).find(".//failure")
    assert failure.get("message") == "assets/Shop.prefab 14 -> 19 (+5)"
    assert "之前为 +2" in failure.text


def test_users_text_stays_text():
    suites = parsed(hostile())
    assert [case.get("name") for case in suites.iter("testcase")] == [HOSTILE_SHOWN] * 2
    assert suites.findtext(".//error") == HOSTILE_SHOWN
    assert f"+11 {HOSTILE_SHOWN}\n" in suites.findtext(".//failure")


def test_characters_that_xml_forbids_are_spelled_out():
    assert r"\x00\ud800\uffff" in parsed(Report([file(finding(message="\0\ud800\uffff"))])).findtext(".//failure")
