"""Files, and putting right how they were read."""

import json
from pathlib import Path

import openpyxl
import pandas as pd
from conftest import cli
from playwright.sync_api import expect

PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def test_a_refused_file_is_no_dead_end_and_leaves_no_workspace(app):
    Path("picture.png").write_bytes(PICTURE)
    app.page.set_input_files(".drop input", "picture.png")
    expect(app.problem).to_contain_text("picture.png is neither text nor a workbook")
    app.start("history.csv")
    app.page.set_input_files(".drop input", "picture.png")
    expect(app.problem).to_contain_text("picture.png")
    expect(app.summary).to_contain_text("40 projects")
    app.page.get_by_role("link", name="all workspaces").click()
    expect(app.page.locator(".rows > li")).to_have_count(1)


def test_a_history_is_replaced_added_to_and_had_back(app):
    history = pd.read_csv("history.csv")
    history[["project", "platform"]].to_csv("names.csv", index=False)
    history[:30].to_csv("first.csv", index=False)
    history[30:].to_csv("rest.csv", index=False)
    app.start("names.csv")
    expect(app.problem).to_be_visible()
    app.field("Replace names.csv").set_input_files("first.csv")
    expect(app.summary).to_contain_text("30 projects")
    app.page.set_input_files(".drop input", "rest.csv")
    expect(app.summary).to_contain_text("40 projects")
    app.button("Remove first.csv").click()
    expect(app.summary).to_contain_text("10 projects")
    app.button("Undo").click()
    expect(app.summary).to_contain_text("40 projects")


def test_a_timesheet_and_more_columns_are_joined(app):
    keys = pd.read_csv("tracker.csv")[["Issue key"]]
    keys.assign(Layer=["Front", "Back"] * (len(keys) // 2) + ["Front"] * (len(keys) % 2)).to_csv(
        "layers.csv", index=False
    )
    app.start("tracker.csv", "timesheet.csv", "layers.csv")
    expect(app.field("What timesheet.csv holds")).to_have_value("time")
    expect(app.field("What layers.csv holds")).to_have_value("columns")
    app.open("Estimate")
    expected = cli("estimate", "tracker.csv", "--time=timesheet.csv", "--join=layers.csv")
    assert json.loads(app.download("JSON").read_text()) == expected


def test_a_role_holds_and_a_wrong_one_survives_a_reload_to_be_undone(app):
    app.start("history.csv")
    app.field("Role of function_points").focus()
    app.field("Role of function_points").select_option("predictor")
    app.settle()
    expect(app.field("Role of function_points")).to_have_value("predictor")
    expect(app.field("Role of function_points")).to_be_focused()
    expect(app.page.locator(".overruled")).to_have_count(0)

    app.field("Role of platform").select_option("start_date")
    expect(app.problem).to_contain_text("platform")
    app.page.reload()
    expect(app.field("Role of platform")).to_have_value("start_date")
    app.button("Take back Start date: platform").click()
    expect(app.summary).to_contain_text("Ready")


def test_questions_are_answered_with_a_click_and_no_flag_is_named(app):
    rows = "".join(f"P{row};{row},{row}50;{row}0{row % 3};{row * row}\n" for row in range(1, 9))
    Path("doubt.csv").write_text("project;hours;size;duration\n" + rows)
    app.start("doubt.csv")
    assert "--" not in app.page.locator("main").text_content()
    app.button("Decimal point").first.click()
    expect(app.page.locator(".corrections")).to_contain_text("point")
    app.settle()
    app.page.get_by_text("All notes and warnings").click()
    app.button("Keep duration").last.click()
    expect(app.page.locator(".columns").first).to_contain_text("duration")
    assert "--" not in app.page.locator("main").text_content()


def test_the_sheet_and_the_header_row_can_be_chosen(app):
    book = openpyxl.Workbook()
    new = pd.read_csv("new.csv")
    book.active.title = "Old"
    wanted = book.create_sheet("Wanted")
    for row in [list(new.columns), *new.values.tolist()]:
        book.active.append(row)
    for row in [list("abcdef"), list("uvwxyz"), list(new.columns), *new.values.tolist()[:2]]:
        wanted.append(row)
    book.save("backlog.xlsx")
    app.start("history.csv")
    app.open("Estimate")
    app.field("A file").check()
    app.page.set_input_files(".drop input", "backlog.xlsx")
    app.button("Sheet and header of backlog.xlsx").click()
    app.field("Sheet").select_option("Wanted")
    expect(app.page.locator(".preview")).to_contain_text("z")
    app.button("Row 3 is the header").click()
    app.button("Done").click()
    expect(app.items).to_have_text(["Customer portal", "Courier app"])


def test_a_wide_export_makes_a_short_page_and_four_rows_are_no_success(app):
    tracker = pd.read_csv("history.csv")
    unused = pd.DataFrame({f"Custom field ({number})": "" for number in range(300)}, index=tracker.index)
    pd.concat([tracker, unused], axis=1).to_csv("wide.csv", index=False)
    tracker.drop(columns="estimated_hours")[:4].to_csv("four.csv", index=False)
    app.start("wide.csv")
    assert app.page.evaluate("document.documentElement.scrollHeight") < 2000
    app.field("Replace wide.csv").set_input_files("four.csv")
    expect(app.summary).to_contain_text("Too little finished work")
    expect(app.page.get_by_role("link", name="Estimate new work")).to_have_count(0)


def test_users_text_stays_text(app):
    names = ["=2+3", "<h1>New</h1>", '<img src=x onerror="throw 1">', "007"]
    pd.read_csv("history.csv").rename(columns={"actual_hours": "<i>took</i>"}).to_csv("history.csv", index=False)
    pd.DataFrame({"project": names, "function_points": [90, 120, 200, 310]}).to_csv("new.csv", index=False)
    app.start("history.csv")
    app.field("Which column is the actual effort?").select_option("<i>took</i>")
    app.open("Estimate")
    app.field("A file").check()
    app.page.set_input_files(".drop input", "new.csv")
    expect(app.items).to_have_text(names)
    app.open("Proposal")
    expect(app.page.locator(".letter td:first-child")).to_have_text([*names, "Total"])
