"""Plans, against one estimate from the same history and against the usual Monte Carlo in NumPy."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import effortcast
import pandas as pd

from . import made_up, timing

TURNS = 5
TODAY = "2023-03-20"

# It draws the last 90 days' throughput at random, 10,000 times, until the backlog is done. It has no track record.
MONTE_CARLO = """
import numpy as np
import pandas as pd
finished = pd.to_datetime(pd.read_csv({history!r}, usecols=["finished"])["finished"])
ages = (pd.Timestamp({today!r}) - finished).dt.days.to_numpy()
daily = np.bincount(ages[(ages >= 0) & (ages < 90)], minlength=90)
horizon = int(2 * {items} / daily.mean())
done = np.random.default_rng(1).choice(daily, (10_000, horizon)).cumsum(axis=1)
days = np.percentile((done < {items}).sum(axis=1) + 1, [10, 50, 90])
"""


class Case(NamedTuple):
    finished: int
    backlog: int


CASES = [Case(500, 20), Case(3000, 100), Case(60_000, 5000)]


def write(case: Case, folder: Path) -> None:
    """A tracker's export with creation dates, a backlog in epics, and one new item."""
    made_up.tasks(made_up.Shape(case.finished)).rename(columns={"started": "created"}).to_csv(
        folder / "history.csv", index=False
    )
    backlog = made_up.projects(made_up.Shape(case.backlog, teams=6), seed=1).drop(columns="effort")
    backlog.assign(epic=[f"Epic {at // 10}" for at in range(case.backlog)]).to_csv(folder / "new.csv", index=False)
    backlog.head(1).to_csv(folder / "one.csv", index=False)


def measure(binary: Path, folder: Path, case: Case) -> dict[str, float]:
    history = folder / "history.csv"
    script = MONTE_CARLO.format(history=str(history), today=TODAY, items=case.backlog)

    def seconds(command: str, new: str, *flags: object) -> float:
        return timing.process(binary, command, history, folder / new, "--today", TODAY, "--format=json", *flags).wall

    return {
        "estimate": seconds("estimate", "one.csv"),
        "pace": seconds("plan", "new.csv"),
        "capacity": seconds("plan", "new.csv", "--people", 10 * case.backlog, "--by", "epic"),
        "Python": timing.call(lambda: effortcast.plan(history, folder / "new.csv", today=TODAY), 0.2),
        "NumPy": timing.process(sys.executable, "-c", script).wall,
        "running NumPy": timing.call(lambda: exec(script, {}), 0.2),
    }


def run(binary: Path, folder: Path) -> Iterator[dict[str, object]]:
    for case in CASES:
        write(case, folder)
        best = pd.DataFrame([measure(binary, folder, case) for _ in range(TURNS)]).min()
        yield {
            **case._asdict(),
            "s": best["pace"],
            "/ one estimate": best["pace"] / best["estimate"],
            "from capacity, by epic": best["capacity"] / best["estimate"],
            "× NumPy": best["NumPy"] / best["pace"],
            "× NumPy, running": best["running NumPy"] / best["Python"],
        }
