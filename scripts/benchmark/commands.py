"""Every command and learner through each interface, and how the commands grow with their input."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import effortcast
import pandas as pd

from . import interfaces, jobs, made_up, timing
from .made_up import Shape

# Each is tried with this many rows, and with ten times as many.
GROWN = [600, 6000]


def run(binary: Path, folder: Path, histories: Mapping[str, pd.DataFrame]) -> Iterator[dict[str, object]]:
    for name, history in histories.items():
        for job in jobs.write(binary, history, folder):
            yield {"history": name, "job": job.name, **interfaces.measure(binary, job)}


def each_learner(binary: Path, folder: Path, only: Sequence[str]) -> Iterator[dict[str, object]]:
    """An estimate from 500 tasks, with tuning and a track record."""
    estimate = next(job for job in jobs.write(binary, made_up.tasks(Shape(500)), folder) if job.name == "estimate")
    for learner in only or effortcast.learners():
        yield {"estimate with": learner, **interfaces.measure(binary, replace(estimate, options={"learner": learner}))}


def growth(binary: Path, folder: Path, histories: Mapping[str, pd.DataFrame]) -> Iterator[dict[str, object]]:
    """What ten times the rows cost, for each history that is long enough."""

    def costs(history: pd.DataFrame) -> pd.DataFrame:
        each = {job.name: timing.process(*job.line(binary)) for job in jobs.write(binary, history, folder)}
        return pd.DataFrame({name: {"s": cost.wall, "MB": cost.megabytes} for name, cost in each.items()})

    for name, history in histories.items():
        lengths = [rows for rows in GROWN if 10 * rows <= len(history)]
        measured = {rows: costs(history.head(rows)) for rows in {*lengths, *(10 * rows for rows in lengths)}}
        for rows in lengths:
            for what, ratios in (measured[10 * rows] / measured[rows]).iterrows():
                yield {
                    "history": name,
                    "from rows": rows,
                    "ratio of": what,
                    **{str(job): ratio for job, ratio in ratios.items()},
                }
