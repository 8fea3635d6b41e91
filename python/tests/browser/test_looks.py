"""Every screen on a phone, and by axe's rules. `npm ci` installs axe."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
PHONE = {"width": 375, "height": 720}

# What reaches past the right edge, other than in something that is meant to scroll.
CUT_OFF = """() => [...document.querySelectorAll("main *")]
    .filter((part) => part.checkVisibility() && !part.closest(".preview, .stacked thead"))
    .filter((part) => part.getBoundingClientRect().right > innerWidth + 1
        || (part.matches(".figure") && part.scrollWidth > part.clientWidth + 1))
    .map((part) => part.outerHTML.slice(0, 120))"""


def tour(app):
    """Stops at each screen when it is empty, full or has failed."""
    yield "home"
    app.example("made-up tracker")
    for screen in ("Bid", "Saved", "Review", "Backtest"):
        app.open(screen)
        yield f"{screen}, empty"
    app.open("Bid")
    app.field("Rate").fill("lots")
    expect(app.problem).to_be_visible()
    yield "Bid, failed"
    app.field("Rate").fill("95")
    app.save("bid", "First offer")
    app.open("Plan")
    app.field("Deadline").fill("2026-08-05")
    for screen, start in (("Backtest", "Run the backtest"), ("Compare", "Run the comparison")):
        app.open(screen)
        app.button(start).click()
        expect(app.page.locator(".lead")).to_be_visible()
        yield screen
    for screen in ("Estimate", "Plan", "Bid", "Proposal", "Saved", "Review", "Data"):
        app.open(screen)
        yield screen
    app.button("Sheet and header of tracker.csv").click()
    expect(app.page.locator(".preview table")).to_be_visible()
    yield "the header's dialog"
    app.button("Done").click()
    app.page.get_by_role("link", name="all workspaces").click()
    expect(app.page.locator(".rows")).to_be_visible()
    yield "home, with a workspace"


@pytest.mark.parametrize(("scheme", "size"), [("light", None), ("dark", PHONE)])
def test_axe_finds_no_serious_fault(app, scheme, size):
    app.page.emulate_media(color_scheme=scheme)
    app.page.set_viewport_size(size or app.page.viewport_size)
    app.page.evaluate(AXE.read_text())
    faults = []
    for stop in tour(app):
        found = app.page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        faults += [(stop, fault["id"], fault["nodes"][0]["html"][:120]) for fault in serious]
    assert faults == []


def test_on_a_phone_nothing_is_cut_off(app):
    app.page.set_viewport_size(PHONE)
    assert {stop: cut for stop in tour(app) if (cut := app.page.evaluate(CUT_OFF))} == {}


def test_on_a_phone_the_answer_and_errors_stay_in_sight(app):
    app.page.set_viewport_size(PHONE)
    app.example("made-up projects")
    expect(app.lead).to_be_in_viewport(ratio=1)
    ticker = app.page.locator(".ticker")
    app.field("Range").evaluate("field => field.scrollIntoView()")
    app.field("Range").fill("95")
    expect(ticker).to_contain_text("95% likely")
    app.field("Range").fill("most")
    expect(ticker).to_contain_text("not a number")
    expect(ticker).to_be_in_viewport(ratio=1)
