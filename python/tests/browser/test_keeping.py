"""Tabs, restarts, the token, and work that comes from elsewhere."""

import json
import shutil
import zipfile
from pathlib import Path

from conftest import cli
from playwright.sync_api import expect

# As the first release wrote it. Its `files` were the browser's File objects.
RELEASED_STATE = {
    "roles": [["estimated_hours", "left out"]],
    "forms": {
        "source": {"from": "typed"},
        "project": {"project": "Kiosk", "function_points": "700", "integrations": None, "platform": "Web"},
        "terms": {"coverage": 0.9, "budget": 4000, "rate": 95.5, "for_client": False},
    },
    "studies": {"backtest": {"id": "1", "report": '<article class="report"><p class="lead">As it was</p></article>'}},
}
KEEP_AS_RELEASED = """([history, fresh, state]) => new Promise((resolve) => {
    const opening = indexedDB.open("effortcast");
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("state");
        store.put({ history: [new File([history], "history.csv")], new: new File([fresh], "new.csv") }, "files");
        store.put(state, "state");
    };
    opening.onsuccess = () => resolve(opening.result.close());
})"""


def test_two_workspaces_in_two_tabs_share_nothing(new_tab):
    first, second = new_tab(), new_tab()
    first.example("made-up projects")
    second.example("made-up tracker")
    first.field("Budget").fill("5000")
    first.open("Data")
    first.field("Role of platform").select_option("left_out")
    first.settle()
    second.page.reload()
    expect(second.lead).to_contain_text("8 issues")
    expect(second.field("Budget")).to_have_value("")
    second.open("Data")
    expect(second.page.locator(".corrections li")).to_have_count(0)


def test_two_tabs_of_one_workspace_follow_each_other(app, new_tab):
    app.example("made-up projects")
    other = new_tab(app.page.url)
    app.field("Budget").fill("5000")
    other.field("Range").fill("90")
    for tab in (app, other):
        expect(tab.lead).to_contain_text("90% likely")
        expect(tab.field("Budget")).to_have_value("5000")
        expect(tab.field("Range")).to_have_value("90")


def test_a_restart_loses_nothing_and_the_page_carries_on(app, server):
    app.example("made-up projects")
    app.open("Backtest")
    app.button("Run the backtest").click()
    expect(app.page.locator(".lead")).to_be_visible()
    app.start_long_comparison()
    app.open("Estimate")
    server.kill()
    app.field("Budget").fill("5000")
    expect(app.page.locator("#offline")).to_contain_text("not answering")
    expect(app.page.locator(".saving")).to_have_text("Not saved")

    server.start_again()
    expect(app.page.locator("#offline")).to_be_empty()
    expect(app.summary).to_contain_text("of 5,000 hours")
    app.open("Compare")
    expect(app.problem).to_contain_text("restarted")
    app.open("Backtest")
    assert json.loads(app.download("JSON").read_text()) == cli("backtest", "history.csv")


def test_without_the_token_nothing_is_shown_until_it_is_given(app, server):
    app.example("made-up projects")
    assert "token" not in app.page.url
    app.page.evaluate("localStorage.setItem('token', 'wrong')")
    app.page.reload()
    expect(app.page.get_by_role("heading")).to_have_text("Your workspaces need their token")
    app.field("Or paste that address here").fill(server.address)
    app.button("Open").click()
    expect(app.lead).to_contain_text("3 projects")


def test_a_workspace_is_renamed_exported_deleted_restored_and_imported(app):
    app.example("made-up projects")
    app.field("The workspace's name").fill("Harbour")
    app.save("estimate", "First offer")
    shutil.copy(app.download("Export"), "harbour.zip")
    app.page.get_by_role("link", name="all workspaces").click()
    app.button("Delete Harbour").click()
    expect(app.page.get_by_role("link", name="Harbour")).to_have_count(0)
    app.button("Undo").click()
    app.button("Delete Harbour").click()
    app.page.get_by_text("Bin (1)").click()
    app.button("Delete for good: Harbour").click()
    app.button("Delete for good").click()
    expect(app.page.get_by_text("Your workspaces")).to_have_count(0)

    app.field("Import a workspace").set_input_files("harbour.zip")
    app.open("Saved")
    expect(app.field("The workspace's name")).to_have_value("Harbour")
    expect(app.page.get_by_role("link", name="First offer")).to_be_visible()


def test_an_imported_report_is_only_a_report(app):
    app.example("made-up projects")
    app.save("estimate", "First offer")
    report = '<p class="lead" id="toast">Kept</p><form><input></form><a href="/w/x">Go</a>'
    report += '<meta http-equiv="refresh" content="0;/">'
    with zipfile.ZipFile(app.download("Export")) as exported, zipfile.ZipFile("edited.zip", "w") as edited:
        for name in exported.namelist():
            edited.writestr(name, report if exported.read(name).startswith(b"<article") else exported.read(name))
    app.page.get_by_role("link", name="all workspaces").click()
    app.field("Import a workspace").set_input_files("edited.zip")
    app.open("Saved")
    app.page.get_by_role("link", name="First offer").click()
    expect(app.page.locator(".lead")).to_have_text("Kept")
    assert app.page.locator(".card:has(.lead)").inner_html() == '<p class="lead">Kept</p><a>Go</a>'


def test_what_the_first_release_kept_is_brought_over_once(app, server):
    files = [Path(name).read_text() for name in ("history.csv", "new.csv")]
    app.page.goto(f"{server.origin}/icon.svg")
    app.page.evaluate(KEEP_AS_RELEASED, [*files, RELEASED_STATE])
    app.page.goto(f"{server.origin}/#estimate")
    expect(app.lead).to_contain_text("Kiosk")
    values = ["--set=project=Kiosk", "--set=function_points=700", "--set=platform=Web"]
    expected = cli("estimate", "history.csv", "--ignore=estimated_hours", *values, "--coverage=0.9", "--budget=4000")
    assert json.loads(app.download("JSON").read_text()) == expected
    app.field("A file").check()
    expect(app.lead).to_contain_text("3 projects")
    app.open("Bid")
    expect(app.field("Rate")).to_have_value("95.5")
    app.open("Backtest")
    expect(app.page.locator(".lead")).to_have_text("As it was")

    app.page.goto(server.origin)
    expect(app.page.locator(".rows > li")).to_have_count(1)
    assert app.page.evaluate("indexedDB.databases()") == []
