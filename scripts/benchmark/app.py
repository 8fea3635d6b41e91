"""The web app in Chromium: from a changed control to its painted result, and a long list's frames."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from ..serving import Server, serving
from . import made_up
from .made_up import Shape

CLOCKS = Path(__file__).with_name("app.js").read_text()
SETTINGS = [("bid", "rate", "90"), ("plan", "deadline", "2023-06-01"), ("reading", "today", "2023-04-20")]

# A screen, one of its controls, and the values to type there. None comes twice, so none is remembered.
CONTROLS = {
    "budget": ("estimate", "estimate.budget", range(1000, 16_000, 1000)),
    "range": ("estimate", "work.coverage", range(60, 75)),
    "margin": ("bid", "bid.margin", range(1, 16)),
    "deadline": ("plan", "plan.deadline", [f"2023-07-{day:02}" for day in range(1, 16)]),
}


def workspace(server: Server, past: int, backlog: int) -> str:
    tasks = made_up.tasks(Shape(past))
    new = made_up.tasks(Shape(backlog)).drop(columns=["effort", "started", "finished"])
    path: str = "workspaces/" + json.loads(server.ask("workspaces", {}))["id"]
    server.ask(f"{path}/files?name=history.csv", tasks.to_csv(index=False).encode())
    server.ask(f"{path}/files?name=new.csv&purpose=new", new.to_csv(index=False).encode())
    # Enough people for any backlog to be done within the five years that a plan may take.
    settings = [*SETTINGS, ("team", "people", str(backlog))]
    edits = [dict(zip(["section", "option", "value"], setting, strict=True), action="set") for setting in settings]
    server.ask(f"{path}/edits", edits)
    return path.replace("workspaces", "/w")


def measure(page: Page, address: str) -> dict[str, float]:
    def show(screen: str) -> None:
        page.goto(f"{address}/{screen}")
        page.wait_for_selector(".summary[aria-busy=false] .lead")

    row: dict[str, float] = {}
    for name, (screen, control, values) in CONTROLS.items():
        show(screen)
        times = [page.evaluate("([name, value]) => timeChange(name, value)", [control, str(value)]) for value in values]
        row[f"{name} ms"] = median(times)
    show("estimate")
    row["tick ms"] = median(page.evaluate("place => timeTick(place)", place) for place in range(9))
    row["worst frame, scrolling"] = page.evaluate("() => worstFrameScrolling()")
    row["worst frame, searching"] = page.evaluate("() => worstFrameSearching('task 12')")
    return row


def run(binary: Path) -> Iterator[dict[str, object]]:
    with serving(binary) as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.add_init_script(CLOCKS)
        page.goto(server.address)
        for past, backlog in [(60, 10), (500, 50), (6000, 200), (500, 5000)]:
            address = server.address.split("/?")[0] + workspace(server, past, backlog)
            yield {"history": past, "backlog": backlog, **measure(page, address)}
