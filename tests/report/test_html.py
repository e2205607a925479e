"""The page, in headless Chromium."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from dclint import catalogue
from dclint.model.geometry import EVERYWHERE
from dclint.model.result import BatchResult, Drawn, Report
from dclint.report.html import render
from tests.support.demo import DEMO
from tests.support.sample_report import HOSTILE, HOSTILE_SHOWN, comparison, everyday, file, finding, hostile

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        assert not os.environ.get("CI"), "CI needs chromium on PATH"
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page. Any script error, policy violation, dialog or further request fails the test."""
    page, path = browser.new_page(viewport={"width": 1440, "height": 900}), tmp_path / "report.html"
    trouble = []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda happening: trouble.append(happening))
    page.on("request", lambda request: request.url.startswith(path.as_uri()) or trouble.append(request.url))

    def open_page(report, anchor=""):
        path.write_text(report if isinstance(report, str) else render(report), encoding="utf-8")
        page.goto(path.as_uri() + anchor)
        return page

    yield open_page
    page.close()
    assert trouble == []


def batch(*items, calls=1, reason="texture", stage="ui"):
    return BatchResult(calls, reason, stage, "default", "ui.pac", items)


def shop(**changes):
    batches = [
        batch(Drawn(0, "Shop/Frame", "Sprite", (0, 0, 200, 400)), Drawn(1, "Shop/Badge", "Sprite", (0, 300, 100, 400))),
        batch(Drawn(2, "Shop/Avatar", "Mask", (0, 0, 50, 50)), calls=2, reason="first"),
        batch(Drawn(3, "Shop/Gold", "Label", (100, 0, 200, 100))),
    ]
    findings = [finding(2, items=[3]), finding(1, rule="interleaved-mask", items=[1, 2])]
    return file(*findings, total=4, batches=batches, **changes)


def lit(page):
    parts = ("#batches .lit .number", "#screen .lit", "#findings .lit .rule")
    return [page.locator(part).all_text_contents() for part in parts]


def test_choosing_any_view_lights_up_the_others(show):
    page = show(Report([shop()]))
    assert lit(page) == [[], [], []]
    page.locator(".batch").nth(0).click()
    assert lit(page) == [["1"], ["1 Frame", "1 Badge"], ["interleaved-mask"]]
    page.locator(".node", has_text="Gold").click()
    assert lit(page) == [["4"], ["4 Gold"], ["uncached-label"]]
    expect(page.locator("#detail-nodes")).to_have_text("Shop/Gold")
    page.locator(".finding").nth(1).click()
    assert lit(page) == [["1", "2–3"], ["1 Badge", "2–3 Avatar"], ["interleaved-mask"]]
    page.locator(".segment").nth(1).click()
    assert lit(page) == [["2–3"], ["2–3 Avatar"], ["interleaved-mask"]]
    page.locator(".cause").nth(0).click()
    assert lit(page)[0] == ["1", "4"]
    page.locator(".cause").nth(0).click()
    assert lit(page) == [[], [], []]


def test_the_keyboard_is_enough(show):
    page = show(Report([shop(), file(total=1, path="b.prefab")]))
    for key in ["/", "Tab", "Tab", "End"]:
        page.keyboard.press(key)
    assert lit(page)[0] == ["4"]
    for key in ["Escape", "Shift+Tab", "ArrowDown"]:
        page.keyboard.press(key)
    expect(page.locator("#path")).to_have_text("b.prefab")


def test_nodes_stand_where_they_do_on_screen_in_their_batchs_colour(show):
    nodes = show(Report([shop()])).locator(".node").all()
    frame, badge, _, gold = [node.bounding_box() for node in nodes]
    assert frame["height"] == pytest.approx(2 * frame["width"], abs=1)
    assert (badge["x"], badge["y"]) == (frame["x"], frame["y"])
    assert gold["y"] == pytest.approx(frame["y"] + 0.75 * frame["height"], abs=1)
    colours = [node.evaluate("node => getComputedStyle(node).backgroundColor") for node in nodes]
    assert colours[0] == colours[1] != colours[3]


def test_an_overlay_hides_no_smaller_node(show):
    gold, overlay = Drawn(0, "Gold", "Label", (10, 10, 90, 30)), Drawn(1, "Overlay", "Sprite", (0, 0, 100, 100))
    page = show(Report([file(batches=[batch(gold), batch(overlay)])]))
    page.locator(".node", has_text="Gold").click()
    assert lit(page)[0] == ["1"]


def test_a_huge_screen_draws_its_largest_nodes_and_says_so(show):
    items = [Drawn(size, f"size{size}", "Sprite", (0, 0, size, size)) for size in range(1, 3002)]
    page = show(Report([file(total=50, batches=[batch(*items)]), shop(path="small")]))
    assert page.locator(".node").count() == 3000
    expect(page.locator(".node").first).to_have_text("1 size2")
    expect(page.locator("#partial")).to_be_visible()
    page.locator(".file").last.click()
    expect(page.locator("#partial")).to_be_hidden()


def test_zoom_doubles_the_picture(show):
    page = show(Report([shop()]))
    width = page.locator("#screen").bounding_box()["width"]
    page.get_by_label("Zoom in").click()
    assert page.locator("#screen").bounding_box()["width"] == pytest.approx(2 * width, rel=0.05)


def test_files_are_ranked_against_their_budgets(show):
    page = show(Report([file(path="big", total=40), shop(path="over", budget=3), file(path="free", total=0, budget=0)]))
    expect(page.locator(".file .name")).to_have_text(["over", "big", "free"])
    expect(page.locator("#facts")).to_have_text("1 over the budget of 3")
    expect(page.locator(".segment.over")).to_have_text(["4"])


def test_of_800_files_one_is_drawn_and_any_can_be_found(show):
    page = show(Report([shop(path=f"界面/{number:03}.prefab") for number in range(800)]), "#界面%2F700.prefab")
    expect(page.locator("#path")).to_have_text("界面/700.prefab")
    assert (page.locator(".file").count(), page.locator(".node").count()) == (800, 4)
    page.locator("#filter").press_sequentially("MASK /123")
    page.keyboard.press("Enter")
    expect(page.locator(".file")).to_have_count(1)
    expect(page.locator("#path")).to_have_text("界面/123.prefab")


@pytest.mark.parametrize("box", [None, EVERYWHERE, (0, 0, float("nan"), float("inf"))])
def test_a_file_with_nothing_to_place_still_has_its_batches(box, show):
    page = show(Report([file(finding(items=[0]), batches=[batch(Drawn(0, "Rock", "Mesh", box), stage="mesh")])]))
    page.locator(".finding").click()
    assert lit(page) == [["1"], [], ["uncached-label"]]
    expect(page.locator("#detail-nodes")).to_be_visible()


def test_errors_and_notes_are_shown_beside_empty_files(show):
    page = show(everyday())
    expect(page.locator("#errors")).to_have_text("assets/Broken.scene: the file is empty")
    expect(page.locator("#notes")).to_have_text("an unused exception")
    page.get_by_text("Lobby.scene").click()
    expect(page.locator(".rule")).to_have_text(["uncached-label"])


def test_a_report_of_no_files(show):
    expect(show(Report([])).locator("#summary")).to_have_text("0 findings in 0 checked files")


def test_a_comparison_in_chinese(show):
    page = show(comparison(lang="zh"))
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(page.locator("#facts")).to_contain_text("14 -> 19 (+5)")
    expect(page.locator(".finding")).to_contain_text("之前为 +2")
    expect(page.locator(".findings h2")).to_have_text("如何改进")


def test_users_text_stays_text(show):
    drawn = BatchResult(1, "first", "ui", "<!--<script>{{script}}", HOSTILE, [Drawn(0, HOSTILE, HOSTILE, (0, 0, 9, 9))])
    report = hostile()
    page = show(report._replace(files=[report.files[0]._replace(batches=[drawn])]))
    page.locator(".batch").click()
    for part in ("#path", "#notes", "#assumptions li", ".message", ".remedy", "#detail-nodes", "#detail-texture"):
        assert page.locator(part).text_content() == HOSTILE_SHOWN
    expect(page.locator("#detail-material")).to_have_text(drawn.material)
    expect(page.locator("script")).to_have_count(2)


def test_the_policy_allows_only_the_pages_own_text():
    policy = re.search(r'Content-Security-Policy" content="(.*)"', render(Report([])))[1]
    assert policy.startswith("default-src 'none';")
    assert "unsafe" not in policy


def test_the_demos_calls_are_all_accounted_for(show):
    command = [sys.executable, "-m", "dclint", "check", "--format", "html", "--no-cache", "--lang", "en"]
    page = show(subprocess.run(command, cwd=DEMO, capture_output=True).stdout.decode())
    expect(page.locator("#path")).to_have_text("assets/prefabs/Shop.prefab")
    expect(page.locator("#total")).to_have_text("41")
    assert sum(map(int, page.locator(".cause b").all_text_contents())) == 41
    expect(page.locator(".batch .number").last).to_have_text("41")
    expect(page.locator(".batch .reason").first).to_have_text(catalogue.reason("first", "en"))
    for found in page.locator(".finding").all():
        found.click()
        assert all(lit(page))
