"""The first view, the file list and the address."""

import re

import pytest
from playwright.sync_api import expect

from dclint.catalogue import Voice, words
from dclint.model.plan import HandChange, Leg, Plan, PlanOption, PlanScreen, PlanStep
from dclint.model.result import CaptureResult, Report
from dclint.model.text import Text
from dclint.report.html import render
from tests.support.page import batch, drawn, shop
from tests.support.sample_report import HOSTILE, HOSTILE_SHOWN, everyday, file, hostile

FILES = [
    file(path="ui/Big.prefab", total=103, achievable=100, budget=200),
    shop(path="界面/商店 #1?.prefab", budget=3),
    file(path="ui/Wasteful.prefab", total=40, achievable=8),
]


def plan(id="atlas:assets/ui", text="create an Auto Atlas"):
    step = PlanStep(id, "atlas", 30, text, [text], 4.0, False, {"ui/Wasteful.prefab": 30}, {"Bag": 25}, [text])
    option = PlanOption("multi-texture", 60, text, [text], {"Bag": 20})
    by_hand = HandChange("covered:ui/Big.prefab", 9, text, [], "setting", {"ui/Big.prefab": 3}, {"Bag": 9})
    route = [Leg(id, "fix", 44, 2.5, text, [text]), Leg(by_hand.id, "hand", 35, 0, "switch it off")]
    return Plan(
        148, 118, 3, [step], [option], [PlanScreen("Bag", 60, 44, 40, route)], [text], [], "en", by_hand=[by_hand]
    )


def names(page):
    return page.locator(".file .name").all_text_contents()


def test_the_first_view_is_each_screens_route_and_then_the_plan(show):
    captured = {"captured": CaptureResult(52, "web", []), "elsewhere": {"web": 51}}
    screens = [file(total=5, screen="Lobby"), file(total=60, budget=40, screen="Bag", **captured)]
    page = show(Report(FILES, screens=screens), plan=plan())
    expect(page.locator(".card .count")).to_have_text(["60→35/ 40", "5/ 50"])
    expect(page.locator(".card").first).to_contain_text("captured on web: the engine drew 52, dclint counts 51")
    legs = page.locator(".route > li")
    expect(legs.locator(".gain")).to_have_text(["→ 44", "→ 35"])
    expect(legs.first).to_contain_text(re.compile(r"fix\+2.5 MB.*dclint fix --step atlas:assets/ui"))
    expect(legs.last).to_have_text("→ 35switch it offby handui/Big.prefab")
    expect(legs.last).to_be_in_viewport()
    expect(page.locator("#plan-total strong")).to_have_text(["148", "118"])
    expect(page.locator(":is(#plan-steps, #by-hand, #options) .gain")).to_have_text(["−30", "−9", "−40"])
    page.locator("#plan-steps summary").click()
    page.locator("#plan-steps").get_by_role("link", name="Bag").click()
    expect(page.locator("#total")).to_have_text("60")
    page.go_back()
    page.locator("#by-hand").get_by_role("link", name="ui/Big.prefab").click()
    expect(page.locator("#total")).to_have_text("103")


@pytest.mark.parametrize(
    ("changes", "remark"),
    [({"budget": 20}, "the screen has to show less"), ({"without_plug_in": 44}, "With no plug-in, the least is 44")],
)
def test_a_route_says_when_it_falls_short_or_needs_a_plug_in(changes, remark, show):
    planned = plan()._replace(screens=[plan().screens[0]._replace(**changes)])
    page = show(Report(FILES, screens=[file(total=60, screen="Bag")]), plan=planned)
    expect(page.locator(".card .remark")).to_contain_text(remark)


def test_with_no_screens_the_costliest_files_have_routes_and_a_long_plan_unfolds(show):
    costliest = [plan().screens[0]._replace(name="ui/Big.prefab")]
    page = show(Report(FILES), plan=plan()._replace(screens=[], costliest=costliest, steps=plan().steps * 10))
    expect(page.locator("#costliest .count")).to_have_text("103→35/ 200")
    expect(page.locator("#options")).to_contain_text("148 → 60 draw calls in all files")
    page.get_by_role("button", name="Show 4 more").press("Enter")
    expect(page.locator("#plan-steps > li")).to_have_count(10)
    expect(page.locator("#plan-steps > li").nth(6)).to_be_focused()


def test_a_steps_command_memory_and_order_and_a_decisions_cost_need_no_click(show):
    first = plan().steps[0]
    steps = [first, first._replace(id="order", memory_mb=0.5, needs=[first.id])]
    page = show(
        Report(FILES, screens=[file(total=60, screen="Bag")]), plan=plan(text="a plug-in")._replace(steps=steps)
    )
    expect(page.locator("#summary")).to_contain_text("counted for minigame")
    said = page.locator("#first").inner_text()
    for phrase in (
        *("+4.5 MB", "+4.0 MB", "make it after step 1", "dclint fix --step atlas:assets/ui"),
        *("60 → 20 draw calls on all screens", "Bag 60 → 20", "cost: a plug-in"),
    ):
        assert phrase in said


def test_a_caution_of_many_paths_is_folded(show):
    caution = Voice("en", whole_lists=True).say(Text("missing-atlas.caution-unticked", images=list(range(101))))
    page = show(Report(FILES), plan=plan(text=caution))
    page.locator("#plan-steps summary").click()
    expect(page.locator("#plan-steps .cautions")).to_contain_text("unticked on 0, 1+99, which keeps them")


@pytest.mark.parametrize(
    ("id", "typed"),
    [
        ("atlas:图", "atlas:图"),
        ("atlas:图 (2)", '"atlas:图 (2)"'),
        ("atlas:UI&Icons", '"atlas:UI&Icons"'),  # cmd knows no single quotes
        ("atlas:$(x)", '"atlas:?(x)"'),
        ("atlas:%PATH%", '"atlas:?PATH?"'),
    ],
)
def test_a_steps_command_can_be_pasted(show, id, typed):
    expect(show(Report(FILES), plan=plan(id)).locator("#plan-steps")).to_contain_text(f"dclint fix --step {typed}")


def test_files_sort_and_filter_with_totals_and_a_count(show):
    page = show(Report(FILES))
    assert names(page) == ["Big.prefab", "Wasteful.prefab", "商店 #1?.prefab"]
    expect(page.locator("#totals > *")).to_have_text(["All files", "148", "−38"])
    page.get_by_role("button", name="Saving").click()
    expect(page.locator(".file .saving")).to_have_text(["−32", "−3", "−3"])
    page.get_by_role("button", name="Budget").click()
    assert names(page) == ["商店 #1?.prefab", "Wasteful.prefab", "Big.prefab"]
    page.locator("#filter").fill("UI\\")
    expect(page.locator("#matches")).to_have_text("2 of 3")
    expect(page.locator("#totals > *")).to_have_text(["Matching files", "143", "−35"])
    page.locator("#filter").fill("mask 商店")
    assert names(page) == ["商店 #1?.prefab"]


def test_back_and_forward_restore_the_filter_the_order_and_the_focus(show):
    page = show(Report(FILES))
    page.get_by_role("button", name="Saving").click()
    page.keyboard.press("/")
    page.keyboard.type("ui/")
    page.keyboard.press("Enter")
    expect(page).to_have_title("Wasteful.prefab · dclint")
    page.get_by_label("Next in the list").click()
    expect(page).to_have_title("Big.prefab · dclint")
    page.go_back()
    expect(page.locator("#path")).to_have_text("ui/Wasteful.prefab")
    page.go_back()
    expect(page.locator(".file").first).to_be_focused()
    page.reload()
    expect(page.locator("#filter")).to_have_value("ui/")
    assert names(page) == ["Wasteful.prefab", "Big.prefab"]
    expect(page).to_have_title("dclint draw-call report")
    page.go_forward()
    expect(page.locator("#path")).to_have_text("ui/Wasteful.prefab")


@pytest.mark.parametrize("typed", ["Item.prefab", "item", "ui/Item.prefab"])
def test_enter_opens_the_file_of_just_that_name(typed, show):
    page = show(Report([file(path="gui/Item.prefab.d/ShopItem.prefab", total=9), file(path="ui/Item.prefab", total=1)]))
    page.locator("#filter").fill(typed)
    page.keyboard.press("Enter")
    expect(page.locator("#path")).to_have_text("ui/Item.prefab")


def test_the_way_back_keeps_the_filter_after_a_reload(show):
    page = show(Report(FILES), "?filter=waste")
    page.locator(".file").click()
    expect(page.locator("#path")).to_be_visible()
    page.reload()
    page.locator("#back").click()
    expect(page.locator("#filter")).to_have_value("waste")


def test_a_link_to_a_name_that_two_files_share_lists_them(show):
    page = show(Report([*FILES, file(path="old/Big.prefab")]), "Big.prefab")
    expect(page.get_by_role("alert")).to_have_text("2 files are named Big.prefab. Choose one from the list.")
    assert names(page) == ["Big.prefab"] * 2


def test_a_rule_is_found_by_its_name_in_either_language_or_from_a_list(show):
    page = show(Report(FILES))
    for lang in ("en", "zh"):
        page.locator("#filter").fill(words(lang, "uncached-label.summary")[2:])
        assert names(page) == ["商店 #1?.prefab"]
    page.locator("#filter").fill("")
    page.locator("#rule").select_option(label=f"{words('en', 'interleaved-mask.summary')} (1)")
    assert names(page) == ["商店 #1?.prefab"]


def test_in_a_narrow_window_back_keeps_the_place_and_a_notice_is_in_view(show):
    files = [file(path=f"ui/{number}.prefab") for number in range(60)]
    page = show(Report(files), width=800, plan=plan()._replace(steps=plan().steps * 12))
    row = page.locator(".file").nth(40)
    row.evaluate("row => row.scrollIntoView({block: 'center'})")
    place = row.bounding_box()
    row.click()
    expect(page.locator("#path")).to_be_visible()
    page.go_back()
    expect(row).to_be_focused()
    assert row.bounding_box() == pytest.approx(place, abs=2)
    page.evaluate("scrollTo(0, 0); location.hash = 'Gone.prefab'")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)


def test_on_a_phone_a_name_keeps_to_one_line(show):
    page = show(Report(FILES), width=390, plan=plan())
    assert page.locator(".file .name", has_text="Wasteful").evaluate("name => name.getClientRects().length") == 1
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_link_opens_its_file(show):
    page = show(Report(FILES), "ui/Big.prefab")
    expect(page.locator("#path")).to_have_text("ui/Big.prefab")
    for link, name in {
        "ui%2FWasteful.prefab": "Wasteful",
        "ui\\Big.prefab": "Big",
        "Wasteful.prefab": "Wasteful",
    }.items():
        page.evaluate("link => { location.hash = link; }", link)
        expect(page).to_have_title(f"{name}.prefab · dclint")


def test_any_path_makes_a_link_that_works(show):
    page = show(Report(FILES))
    page.locator(".file").last.click()
    page.reload()
    expect(page.locator("#path")).to_have_text("界面/商店 #1?.prefab")


def test_a_link_to_a_missing_file_says_so(show):
    page = show(Report(FILES), "ui/100%.prefab")
    expect(page.get_by_role("alert")).to_have_text("This report has no file or screen named ui/100%.prefab.")
    page.locator(".file").first.click()
    page.locator("#back").click()
    expect(page.locator("#missing")).to_be_hidden()


def test_errors_and_notes_are_shown(show):
    page = show(everyday())
    expect(page.locator("#errors")).to_have_text("assets/Broken.scene: the file is empty")
    expect(page.locator("#notes")).to_be_visible()


def test_a_report_of_no_files(show):
    expect(show(Report([])).locator("#matches")).to_have_text("0 of 0")


def test_users_text_stays_text(show):
    report, material = hostile(), "<!--<script>{{script}}"
    batches = [batch(drawn(0, HOSTILE.replace("/", ""), HOSTILE), texture=HOSTILE)._replace(material=material)]
    page = show(report._replace(files=[report.files[0]._replace(batches=batches)]), plan=plan(HOSTILE, HOSTILE))
    page.locator("#plan-steps summary").click()
    expect(page.locator("#plan-steps .cautions")).to_have_text(HOSTILE_SHOWN)
    page.locator(".file").click()
    page.locator(".batch").click()
    for part in ("#path", "#notes", "#plan-notes", "#assumptions li", ".message", ".remedy"):
        assert page.locator(part).text_content() == HOSTILE_SHOWN
    assert page.locator("#detail dd").all_text_contents()[1:] == [HOSTILE_SHOWN, material]
    expect(page.locator("script")).to_have_count(3)


def test_the_policy_allows_only_the_pages_own_text():
    policy = re.search(r'Content-Security-Policy" content="(.*)"', render(Report([])))[1]
    assert policy.startswith("default-src 'none';")
    assert "unsafe" not in policy
