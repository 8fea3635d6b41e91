"""Backtests and comparisons."""

import json
import re

from conftest import cli
from playwright.sync_api import expect


def test_the_recommended_learner_is_used_and_outdates_the_backtest(app):
    app.example("made-up projects")
    app.open("Backtest")
    app.button("Run the backtest").click()
    expect(app.page.locator(".lead")).to_contain_text("32 past projects")
    expect(app.button("Run the backtest")).to_be_focused()

    app.open("Compare")
    for learner in app.page.locator(".chips input").all():
        learner.set_checked(learner.get_attribute("value") in ("median", "atlm"))
    app.button("Run the comparison").click()
    expect(app.page.locator(".detail")).to_contain_text("What the measures mean")
    app.page.get_by_role("button", name="Use atlm").click()
    app.open("Estimate")
    assert json.loads(app.download("JSON").read_text()) == cli("estimate", "history.csv", "new.csv", "--learner=atlm")

    app.open("Backtest")
    expect(app.summary).to_contain_text("Out of date")
    app.button("Run the backtest").click()
    expect(app.summary).not_to_contain_text("Out of date")
    assert json.loads(app.download("JSON").read_text()) == cli("backtest", "history.csv", "--learner=atlm")


def test_a_study_outlasts_its_tab_and_another_says_what_it_waits_for(new_tab):
    first = new_tab()
    first.example("made-up projects")
    first.start_long_comparison()
    expect(first.page.locator(".progress")).to_contain_text(re.compile(r"about \d+ \w+ left"), timeout=120_000)
    first.page.close()

    second = new_tab()
    second.example("made-up tracker")
    second.open("Backtest")
    second.button("Run the backtest").click()
    expect(second.page.locator(".progress")).to_have_text("Waiting for the comparison in Made-up projects")

    third = new_tab()
    third.page.get_by_role("link", name="The comparison in Made-up projects").click()
    third.button("Cancel").click()
    expect(third.button("Run the comparison")).to_be_focused()
    expect(second.page.locator(".lead")).to_contain_text("past issues")


def test_a_lost_poll_loses_no_study_and_the_first_of_many_still_downloads(app):
    app.example("made-up projects")
    app.open("Backtest")
    polls = re.compile(r"/api/workspaces/\w+$")
    app.page.route(polls, lambda route: route.abort())
    app.button("Run the backtest").click()
    expect(app.page.locator("#offline")).to_contain_text("not answering")
    app.page.unroute(polls)
    expect(app.page.locator(".lead")).to_be_visible()
    for _ in range(9):
        with app.page.expect_response(re.compile(r"/saved/\w+$")):
            app.button("Run the backtest").click()
    app.open("Saved")
    expect(app.page.locator(".rows > li")).to_have_count(10)
    app.page.locator(".rows a").last.click()
    assert json.loads(app.download("JSON").read_text()) == cli("backtest", "history.csv")


def test_a_study_that_fails_says_why(app):
    app.example("made-up projects")
    app.open("Compare")
    for learner in app.page.locator(".chips input").all():
        learner.uncheck()
    app.button("Run the comparison").click()
    expect(app.problem).to_contain_text("learner")
