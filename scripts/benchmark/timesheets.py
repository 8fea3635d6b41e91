"""Adding up time entries and joining them to their items, against pandas doing the same."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import effortcast
import numpy as np
import pandas as pd

from . import timing

TURNS = 5

# It reads both files, finds each item's hours and its first and last day, and joins them to the items.
PANDAS = """
import pandas as pd
items = pd.read_csv({items!r})
entries = pd.read_csv({entries!r}, parse_dates=["Date"])
sums = entries.groupby("Ticket").agg(hours=("Hours", "sum"), first=("Date", "min"), last=("Date", "max"))
joined = items.join(sums, on="Ticket")
"""


@dataclass(frozen=True)
class Timesheet:
    entries: int
    items: int
    # Further columns of the entries, which neither tool needs.
    others: int = 2


SHEETS = [Timesheet(100_000, 1_000), Timesheet(1_000_000, 10_000), Timesheet(100_000, 1_000, others=56)]


def write(sheet: Timesheet, folder: Path) -> tuple[Path, Path]:
    """Made-up items, and their entries in the order of their days."""
    random = np.random.default_rng(15)
    keys = np.array([f"OPS-{number}" for number in range(1, sheet.items + 1)])
    points = random.choice([1, 2, 3, 5, 8, 13], sheet.items)
    items = pd.DataFrame({"Ticket": keys, "Points": points, "Kind": random.choice(["Bug", "Story"], sheet.items)})
    owner = random.choice(sheet.items, sheet.entries, p=points / points.sum())
    day = owner * 2000 // sheet.items + random.integers(0, 60, sheet.entries)
    entries = pd.DataFrame(
        {
            "Date": np.datetime64("2019-01-01") + day,
            "Person": random.choice([f"Person {number}" for number in range(200)], sheet.entries),
            "Ticket": keys[owner],
            "Hours": random.integers(1, 33, sheet.entries) / 4,
            **{f"Tag {at}": random.choice(["design", "build", "review"], sheet.entries) for at in range(sheet.others)},
        }
    )
    paths = folder / "items.csv", folder / "entries.csv"
    items.to_csv(paths[0], index=False)
    entries.sort_values("Date").to_csv(paths[1], index=False)
    return paths


def measure(binary: Path, items: Path, entries: Path) -> dict[str, float]:
    script = PANDAS.format(items=str(items), entries=str(entries))
    ours = timing.process(binary, "inspect", items, "--time", entries, "--format", "json")
    theirs = timing.process(sys.executable, "-c", script)
    return {
        "s": ours.wall,
        "MB": ours.megabytes,
        "Python s": timing.call(lambda: effortcast.inspect(items, time=entries), 0),
        "pandas s": theirs.wall,
        "pandas MB": theirs.megabytes,
        "running pandas s": timing.call(lambda: exec(script, {}), 0),
    }


def run(binary: Path, folder: Path) -> Iterator[dict[str, object]]:
    for sheet in SHEETS:
        files = write(sheet, folder)
        best = pd.DataFrame([measure(binary, *files) for _ in range(TURNS)]).min()
        yield {
            "entries": sheet.entries,
            "columns": 4 + sheet.others,
            "s": best["s"],
            "MB": best["MB"],
            "× pandas": best["pandas s"] / best["s"],
            "× pandas, running": best["running pandas s"] / best["Python s"],
            "MB / pandas": best["MB"] / best["pandas MB"],
        }
