"""Estimates, bids, proposals, plans and reviews."""

import json
import re
from pathlib import Path

import pandas as pd
from conftest import cli
from playwright.sync_api import expect

TRACKER = ["tracker.csv", "--time=timesheet.csv", "--today=2026-07-20", "--by=Parent summary"]


def shown(app):
    return json.loads(app.download("JSON").read_text())


def test_only_what_is_typed_counts(app):
    app.start("history.csv")
    app.open("Estimate")
    app.button("Describe it").click()
    expect(app.field("Name")).to_be_focused()
    expect(app.field("integrations")).to_have_value("")
    expect(app.field("estimated_hours")).to_have_accessible_description("hours")
    app.field("integrations").fill("9")
    app.field("function_points").fill("700")
    app.field("integrations").fill("")
    expected = cli("estimate", "history.csv", "--set=function_points=700")["total"]
    expect(app.lead).to_contain_text(f"about {round(expected['estimate'], -2):,.0f} hours")
    app.page.reload()
    assert shown(app)["total"] == expected

    app.field("function_points").fill("lots")
    expect(app.problem).to_contain_text('"lots" is not a number')
    expect(app.lead).to_have_count(0)


def test_numbers_are_read_as_people_type_them_whatever_the_files_mark(app):
    history = pd.read_csv("history.csv").rename(columns={"platform": "dataset"})
    history["team_experience_years"] = history["team_experience_years"] / 8 + 1
    history.to_csv("plain.csv", index=False)
    history.to_csv("commas.csv", index=False, sep=";", decimal=",")
    app.start("commas.csv")
    app.page.get_by_text("How the files are written").click()
    app.field("Numbers").select_option("comma")
    app.open("Estimate")
    for column, value in {"function_points": "1,800", "team_experience_years": "1.125", "dataset": "Mobile"}.items():
        app.field(column).fill(value)
    app.open("Bid")
    app.field("Rate").fill("95,50")
    values = ["--set=function_points=1800", "--set=team_experience_years=1.125", "--set=dataset=Mobile"]
    assert shown(app)["bid"] == cli("estimate", "plain.csv", *values, "--rate=95.5", "--margin=0")["bid"]
    app.field("Rate").fill("1,800")
    expect(app.field("Rate")).to_have_accessible_description(re.compile("Read as 1800, not 1.8"))
    app.open("Estimate")
    expect(app.field("dataset")).to_have_value("Mobile")


def test_items_are_searched_sorted_grouped_and_ticked(app):
    app.example("made-up tracker")
    expect(app.items.first).to_have_text("DEMO-66 Add the audit trail")
    app.field("Search the items").fill("user LIST")
    expect(app.items).to_have_text(["DEMO-67 Split the user list", "DEMO-74 Tidy the user list"])
    app.field("Include all that are listed").uncheck()
    expect(app.lead).to_contain_text("The 6 issues")
    assert shown(app) == cli("estimate", *TRACKER, "--leave-out=DEMO-67", "--leave-out=DEMO-74")

    app.field("Search the items").fill("")
    app.field("Include all of Reports").check()
    app.button("Search").click()
    app.button("Expected").click()
    expect(app.items).to_have_text([re.compile("^DEMO-74"), re.compile("^DEMO-72"), re.compile("^DEMO-73")])
    app.items.first.click()
    expect(app.page.get_by_role("dialog")).to_contain_text("because Story point estimate is 8")


def test_ticking_all_out_leaves_a_way_back(app):
    app.example("made-up projects")
    app.field("Include all that are listed").uncheck()
    expect(app.problem).to_be_visible()
    expect(app.page.locator(".row.item .figure").first).to_be_hidden()
    app.field("Include Courier app").check()
    expect(app.lead).to_contain_text("Courier app should take")
    expect(app.field("Include Courier app")).to_be_focused()


def test_a_long_list_draws_few_rows_and_reaches_its_last(app):
    sizes = [50 + number % 400 for number in range(5000)]
    pd.DataFrame({"project": [f"Job {number}" for number in range(5000)], "function_points": sizes}).to_csv(
        "many.csv", index=False
    )
    app.example("made-up projects")
    app.field("Replace new.csv").set_input_files("many.csv")
    expect(app.page.locator(".list-top")).to_contain_text("5,000 projects")
    assert app.items.count() < 100
    app.page.locator(".items").evaluate("list => list.scrollTo(0, list.scrollHeight)")
    expect(app.items.last).to_have_text("Job 4999")
    app.field("Search the items").fill("job 4321")
    expect(app.items).to_have_text(["Job 4321"])


def test_a_plan_draws_its_cut_line_where_the_command_line_does(app):
    app.example("made-up tracker")
    app.open("Plan")
    app.field("Deadline").fill("2026-08-07")
    expected = cli("plan", *TRACKER, "--deadline=2026-08-07")
    assert shown(app) == expected
    safe = [item for item in expected["backlog"] if item["verdict"] == "safe"]
    assert 0 < len(safe) < len(expected["backlog"])
    expect(app.page.locator(".body > .row").nth(len(safe))).to_contain_text("Cut line")
    app.page.get_by_role("link", name="Client's copy").click()
    expect(app.page.locator(".letter")).to_contain_text(expected["backlog"][-1]["finish"]["estimate"])


def test_from_a_bid_through_its_proposal_to_its_review(app):
    app.example("made-up tracker")
    app.open("Bid")
    app.button("Enter a rate").click()
    app.page.keyboard.type("90")
    app.field("Margin slider").fill("25")
    terms = [*TRACKER, "--rate=90", "--margin=0.25"]
    price = cli("estimate", *terms)["bid"]["price"]
    expect(app.lead).to_contain_text(f"{price:,.2f}")

    app.open("Proposal")
    app.field("For").fill("Harbour")
    app.field("Assumptions").fill("One round of review, by mail\nNo migration")
    flags = [
        "--for-client",
        "--client=Harbour",
        "--assumption=One round of review, by mail",
        "--assumption=No migration",
    ]
    cli("estimate", *terms, *flags, "--output=expected.html")
    assert app.download("Report").read_text() == Path("expected.html").read_text()
    expect(app.summary).to_contain_text("expected profit")
    expect(app.page.locator(".letter")).not_to_contain_text("profit")
    app.save("proposal", "First offer")

    app.open("Bid")
    app.field("Rate").fill("120")
    app.open("Saved")
    expect(app.page.locator(".rows")).to_contain_text("The choices have changed since")
    app.page.get_by_role("link", name="First offer").click()
    expect(app.page.locator(".lead")).to_contain_text(f"{price:,.2f}")
    app.button("Review First offer").click()
    expect(app.lead).to_contain_text("The 8 finished issues took 124 hours")


def test_a_review_takes_a_quote_and_actuals_from_elsewhere(app):
    cli("estimate", "history.csv", "new.csv", "--output=quote.json")
    Path("later.csv").write_text("project,actual_hours\nCourier app,2500\nBilling sync,700\n")
    app.start("history.csv")
    app.open("Review")
    app.field("Add a quote that was saved as JSON").set_input_files("quote.json")
    app.page.set_input_files(".drop input", "later.csv")
    expect(app.lead).to_contain_text("3,200 hours")
    assert shown(app) == cli("review", "quote.json", "later.csv")
