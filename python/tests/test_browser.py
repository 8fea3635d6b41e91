"""The web app in a real browser: `chromium` on the PATH, or the one that CHROMIUM names."""

import os
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from conftest import COMMAND, cli
from playwright.sync_api import expect, sync_playwright


@pytest.fixture
def page():
    with subprocess.Popen([*COMMAND, "serve", "--port=0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            with sync_playwright() as playwright:
                path = os.environ.get("CHROMIUM") or shutil.which("chromium")
                page = playwright.chromium.launch(executable_path=path).new_page()
                errors = []
                page.on("pageerror", lambda error: errors.append(error))
                page.goto(server.stdout.readline().split()[1])
                expect.set_options(timeout=30_000)
                yield page
                assert errors == []
        finally:
            server.kill()


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    return Path(started.value.path())


def test_from_upload_to_the_downloaded_quote(page):
    page.set_input_files("#history-file", "history.csv")
    page.get_by_label("Role of estimated_hours").select_option("left out")
    expect(page.locator("#columns")).to_contain_text("you left it out")
    page.get_by_role("link", name="Go on to the estimate").click()
    values = {
        "project": "Kiosk",
        "function_points": "300",
        "integrations": "1",
        "platform": "Mobile",
        "team_experience_years": "5",
    }
    for column, value in values.items():
        page.fill(f"#project [name={column}]", value)
    page.get_by_label("Confidence").select_option("0.9")
    page.get_by_label("Budget").fill("4000")
    expect(page.locator("#estimate-page .report")).to_contain_text("budget of 4,000 hours")

    page.reload()
    flags = [*(f"--set={column}={value}" for column, value in values.items()), "--coverage=0.9", "--budget=4000"]
    expected = cli("estimate", "history.csv", "--ignore=estimated_hours", *flags, "--output=expected.html")
    shown = f"Kiosk should take about {round(expected['total']['estimate'], -2):,.0f} hours"
    expect(page.locator("#estimate-page .lead")).to_contain_text(shown)
    assert download(page, "Download the quote").read_text() == Path("expected.html").read_text()
    assert pd.read_csv(download(page, "CSV"), converters={"high": float})["high"][0] == expected["total"]["high"]

    page.fill("#project [name=function_points]", "lots")
    expect(page.locator("#estimate-page .error")).to_contain_text('"lots" is not a number')


def test_an_unclear_file_is_put_right_in_place_and_names_stay_text(page):
    names = ["=2+3", "<h1>New</h1>", '<img src=x onerror="throw 1">', "007"]
    pd.read_csv("history.csv").rename(columns={"actual_hours": "<i>took</i>"}).to_csv("history.csv", index=False)
    pd.DataFrame({"project": names, "function_points": [90, 120, 200, 310]}).to_csv("new.csv", index=False)
    page.set_input_files("#history-file", "history.csv")
    page.get_by_label("Which column is the actual effort?").select_option("<i>took</i>")
    page.get_by_role("link", name="Go on to the estimate").click()
    page.get_by_label("Upload several").check()
    page.set_input_files("#new-file", "new.csv")
    expect(page.locator("#estimate-page table.has-total td:first-child")).to_have_text([*names, "Total"])
    assert set(names) <= {label.strip() for label in page.locator("#estimate-page svg text").all_text_contents()}


def test_a_study_shows_progress_survives_a_reload_and_can_be_cancelled(page):
    page.get_by_role("button", name="Try the made-up example").click()
    page.get_by_role("link", name="Backtest").click()
    page.get_by_role("button", name="Run the backtest").click()
    expect(page.locator("#backtest-page .lead")).to_contain_text("32 past projects")

    page.get_by_role("link", name="Compare").click()
    for learner in page.locator("#learners input").all():
        learner.check()
    page.get_by_role("button", name="Run the comparison").click()
    expect(page.locator("#compare-page progress")).to_be_visible()
    page.reload()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("button", name="Run the comparison")).to_be_enabled()
    expect(page.locator("#compare-page .result")).to_be_empty()
    page.get_by_role("link", name="Backtest").click()
    expect(page.locator("#backtest-page .lead")).to_contain_text("32 past projects")


def test_a_clients_copy_is_clean_and_its_warnings_stand_beside_it(page):
    page.set_input_files("#history-file", "history.csv")
    page.get_by_role("link", name="Go on to the estimate").click()
    page.fill("#project [name=platform]", "Mainframe")
    page.get_by_label("For a client").check()
    expect(page.locator("#for-author")).to_contain_text('No past project has the "platform"')
    expect(page.locator("#estimate-page .report")).not_to_contain_text("platform")
    assert "platform" not in download(page, "Download the quote").read_text()


def test_a_doubt_is_settled_and_a_column_kept_with_a_click(page):
    rows = "".join(f"P{row};{row},{row}50;{row}0{row % 3};{row * row}\n" for row in range(1, 9))
    Path("doubt.csv").write_text("project;hours;size;duration\n" + rows)
    page.set_input_files("#history-file", "doubt.csv")
    page.get_by_role("button", name="Decimal point").click()
    page.get_by_role("button", name="Keep duration").click()
    expect(page.get_by_label("Role of duration")).to_have_value("predictor")
    assert "--" not in page.locator("#data-page").inner_text()
