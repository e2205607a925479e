from urllib.parse import unquote

from dclint.model.result import Report
from dclint.report.github import render
from tests.support.sample_report import HOSTILE_SHOWN, comparison, everyday, file, finding, hostile


def test_errors_lead_then_the_costliest_findings():
    body = "Shop/Gold draws its own texture%0Aset Cache Mode to CHAR%0Aeffort: setting"
    assert render(everyday()).splitlines() == [
        "::error file=assets/Broken.scene,title=dclint::the file is empty",
        f"::warning file=assets/Shop.prefab,line=412,col=3,title=uncached-label::+11 {body}",
        f"::warning file=assets/Lobby.scene,line=412,col=3,title=uncached-label::+1 {body}",
        "::notice title=dclint::an unused exception",
    ]


def test_a_failing_finding_comes_before_a_costlier_one_that_passes():
    lines = render(Report([file(finding(9, severity="info"), finding(1, severity="error"))])).splitlines()
    assert [line.split()[0] for line in lines] == ["::error", "::notice"]


def test_a_clean_run_prints_nothing():
    assert render(Report([file(before=19)])) == ""


def test_a_comparison_gives_the_change_and_every_remark():
    found, change = render(comparison()).splitlines()
    assert found.split("%0A")[3:] == [
        "was +2",
        "likely, not certain; read from a script's source",
        "edit assets/Glow.ts:11",
        "fixable with dclint fix --unsafe",
        "assets/Shop.prefab 14 -> 19 (+5)",
    ]
    assert change == "::notice file=assets/Shop.prefab,title=dclint::assets/Shop.prefab 14 -> 19 (+5)"
    assert "之前为 +2" in render(comparison(lang="zh"))


def test_users_text_stays_text():
    lines = render(hostile()).splitlines()
    assert [line.split()[0] for line in lines] == ["::error", "::warning", "::notice", "::notice"]
    _, properties, message = lines[1].split("::", 2)
    assert unquote(properties.split(",")[0]) == f"warning file={HOSTILE_SHOWN}"
    assert unquote(message).splitlines()[:2] == [f"+11 {HOSTILE_SHOWN}", HOSTILE_SHOWN]


def test_a_comma_in_a_path_begins_no_property():
    assert "file=a%2Cline=9.prefab," in render(Report([file(finding(), path="a,line=9.prefab")]))


def test_a_finding_that_saves_nothing_is_shown_only_when_it_fails_the_run():
    files = [file(finding(0, severity="info"))]
    assert render(Report(files)) == ""
    assert render(Report(files, fail_on="info")).startswith("::notice ")
