"""What users ask of a history, as files and options that any interface can be given."""

from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from . import timing

NEW_ITEMS = 20
TODAY = "2023-03-20"
# What new work does not have yet, in the made-up histories and the public ones.
DATES = ["started", "finished", "estimated_on", "completed_on"]
OUTCOMES = ["effort", *DATES]


@dataclass(frozen=True)
class Job:
    name: str
    command: str
    # By their keys in a request to the API, in the order of the command line.
    files: dict[str, Path]
    options: dict[str, str | float | bool] = field(default_factory=dict)
    output: Path | None = None

    def line(self, binary: Path) -> list[object]:
        flags = [
            f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
            for name, value in self.options.items()
        ]
        result = f"--output={self.output}" if self.output else "--format=json"
        return [binary, self.command, *self.files.values(), *flags, result]


def write(binary: Path, history: pd.DataFrame, folder: Path) -> list[Job]:
    """Every job on a history that has an "effort". The new work is like its last items."""
    past, new, actuals, quote = (folder / name for name in ("history.csv", "new.csv", "actuals.csv", "quote.json"))
    history.to_csv(past, index=False)
    last = history.tail(NEW_ITEMS)
    finished = last.assign(key=[f"NEW-{at + 1}" for at in range(len(last))])
    finished.drop(columns=OUTCOMES, errors="ignore").to_csv(new, index=False)
    finished[["key", "effort"]].to_csv(actuals, index=False)
    timing.process(binary, "estimate", past, new, "--output", quote)

    # Enough to finish in some weeks.
    people = max(1, round(finished["effort"].sum() / 400))
    has_dates = any(name in history for name in DATES)
    alone, with_new = {"history": past}, {"history": past, "new": new}
    return [
        Job("inspect", "inspect", alone),
        Job("estimate", "estimate", with_new),
        Job("proposal", "estimate", with_new, {"rate": 95, "margin": 0.2, "for_client": True}),
        Job("plan", "plan", with_new, {"people": people, "today": TODAY}),
        Job("review", "review", {"quote": quote, "history": actuals}),
        Job("train", "train", alone, output=folder / "model.json"),
        Job("backtest", "backtest", alone, {} if has_dates else {"row_order": True}),
        Job("compare", "compare", alone),
    ]
