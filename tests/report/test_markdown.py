from xml.etree.ElementTree import fromstring

import pytest
from markdown_it import MarkdownIt

from dclint.model.result import Failure, PartResult, Report, StepResult
from dclint.report.markdown import render
from tests.support.sample_report import HOSTILE_SHOWN, comparison, everyday, file, finding, hostile


def page(report):
    html = MarkdownIt().enable(["table", "strikethrough"]).render(render(report))
    return fromstring(f"<page>{html.replace('<br>', '&#10;')}</page>")


def tables(report):
    bodies = page(report).iter("tbody")
    return [[["".join(cell.itertext()).replace("\u200b", "") for cell in row] for row in body] for body in bodies]


def test_the_comment_lists_errors_files_findings_and_notes():
    errors, files, findings, notes = tables(everyday())
    assert render(everyday()).startswith(
        "### dclint: failed\n\n2 findings in 3 checked files · 1 file could not be read\n"
    )
    assert errors == [["assets/Broken.scene", "the file is empty"]]
    assert files == [["assets/Shop.prefab", "19", "8", "50"], ["assets/Lobby.scene", "9", "8", "50"]]
    assert [row[:3] for row in findings] == [
        ["+11", "uncached-label\nwarning", "assets/Shop.prefab:412"],
        ["+1", "uncached-label\nwarning", "assets/Lobby.scene:412"],
    ]
    assert notes == [["an unused exception"]]


def test_a_clean_run_is_two_lines():
    assert render(Report([file()])) == "### dclint: passed\n\n0 findings in 1 checked file\n"
    assert render(Report([file()], lang="zh")).startswith("### dclint: 通过\n")


def test_an_unreadable_file_is_never_a_pass():
    assert render(Report([], [Failure("a.scene", "empty")])).startswith("### dclint: failed")


def test_a_comparison_gives_the_change_and_every_remark():
    (changed,), (found,) = tables(comparison())
    assert changed[:2] == ["assets/Shop.prefab", "14 -> 19 (+5)"]
    assert [remark.split()[0] for remark in found[3].splitlines()[2].split(" · ")] == [
        "effort:",
        "was",
        "likely,",
        "edit",
        "fixable",
    ]
    assert "compared with main, leaving out 3 findings" in render(comparison())


def test_a_file_that_got_cheaper_is_listed():
    assert tables(Report([file(before=21)])) == [[["assets/Shop.prefab", "21 -> 19 (-2)", "8", "50"]]]


def test_users_text_stays_text():
    (error,), _, (found,), (note,) = tables(hostile())
    assert error == [HOSTILE_SHOWN] * 2
    assert found[3].splitlines()[:2] == [HOSTILE_SHOWN] * 2
    assert note == [HOSTILE_SHOWN]
    assert not {"script", "a", "em", "img"} & {element.tag for element in page(hostile()).iter()}


@pytest.mark.parametrize("name", ["_a_", "__a__", "~~a~~", "a\\|b", "\\", "![a](b)", "<!--", "商_店_"])
def test_markup_in_a_name_is_shown_as_written(name):
    assert tables(Report([], notes=[name])) == [[[name]]]


@pytest.mark.parametrize("active", ["@team", "#12", "https://example.com", "www.example.com"])
def test_a_name_notifies_and_links_to_nobody(active):
    assert active not in render(Report([], notes=[active]))


@pytest.mark.parametrize("text", ["short", "@" * 5000])
def test_the_size_is_bounded(text):
    files = [file(finding(message=text, remedy=text), path=f"{text}{number}") for number in range(300)]
    comment = render(Report(files, [Failure(text, text)] * 300, [text] * 300, compared_with=text))
    assert len(comment) < 65_536
    assert comment.count(" more\n") == 4


def test_a_screen_has_its_parts_and_its_findings_stand_at_the_file_to_edit():
    steps = [StepResult("set", "assets/Item.prefab", ["Item/Name"], text) for text in ("set this", "set that")]
    found = finding(path="assets/Item.prefab", steps=steps)
    parts = [PartResult("assets/Item.prefab", "Shop/content", 30, 90)]
    screens, findings = tables(Report([], screens=[file(found, total=110, before=80, screen="*Bag*", parts=parts)]))
    assert screens == [["*Bag*", "80 -> 110 (+30)", "8", "50", "assets/Shop.prefab: 20\nassets/Item.prefab x 30: 90"]]
    assert findings[0][2] == "assets/Item.prefab:412\nscreen *Bag*"
    assert findings[0][3].splitlines()[1:] == ["1. set this", "2. set that", "effort: setting"]
