"""The commands that take one history."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Unpack

from effortcast import _native
from effortcast._result import Result, warn
from effortcast._sources import Sources
from effortcast.options import (
    BacktestOptions,
    Data,
    EstimateOptions,
    InspectOptions,
    PathLike,
    PlanOptions,
    ReviewOptions,
    TrainOptions,
)

Project = Mapping[str, object]


def estimate(
    history: Data | Sequence[Data],
    new: Data | Project | Sequence[Project] | None = None,
    *,
    threads: int | None = None,
    **options: Unpack[EstimateOptions],
) -> Result:
    """Estimate new projects, with ranges, a total and reasons.

    ``history`` is a path or DataFrame, a list of them, or a saved model. ``new`` is a path or DataFrame, or one or
    more dicts of values by column; without it, the history's unfinished rows are estimated. ``join`` adds
    more columns to the history and ``time`` its time entries, here as in the other commands.
    """
    sources, file, typed = Sources(), None, None
    if isinstance(new, Mapping | list | tuple):
        projects = [new] if isinstance(new, Mapping) else new
        typed = [[(key, "" if value is None else str(value)) for key, value in each.items()] for each in projects]
    elif new is not None:
        file = sources.one(new, "new")  # type: ignore[arg-type]
    answer = _native.estimate(sources.history(history, options), file, typed, sources.options(options), threads)
    return Result(answer, sources.paths)


def plan(
    history: Data | Sequence[Data],
    new: Data | None = None,
    *,
    threads: int | None = None,
    **options: Unpack[PlanOptions],
) -> Result:
    """Say when a backlog will be done, from the dates on which past work was finished.

    The backlog is ``new``, or ``items`` usual ones, or else the history's open items. ``deadline`` adds what fits.
    """
    sources = Sources()
    backlog = None if new is None else sources.one(new, "new")
    return Result(
        _native.plan(sources.history(history, options), backlog, sources.options(options), threads), sources.paths
    )


def review(
    quote: PathLike | Result,
    actuals: Data | Sequence[Data],
    *,
    threads: int | None = None,
    **options: Unpack[ReviewOptions],
) -> Result:
    """Set a quote, or the JSON file that it was saved as, against a later export or timesheet."""
    sources = Sources()
    saved = _native.Source.text("quote", quote.to_json()) if isinstance(quote, Result) else sources.one(quote, "quote")
    answer = _native.review(saved, sources.history(actuals, options), sources.options(options), threads)
    return Result(answer, sources.paths)


def backtest(
    history: Data | Sequence[Data], *, threads: int | None = None, **options: Unpack[BacktestOptions]
) -> Result:
    """Replay a history in date order, estimating each item from the work that had finished before it began."""
    sources = Sources()
    return Result(_native.backtest(sources.history(history, options), sources.options(options), threads), sources.paths)


def inspect(history: Data | Sequence[Data], *, threads: int | None = None, **options: Unpack[InspectOptions]) -> Result:
    """Say how a history is read: each column's type, role and reason, and the rows left out."""
    sources = Sources()
    return Result(_native.inspect(sources.history(history, options), sources.options(options), threads), sources.paths)


def train(
    history: Data | Sequence[Data], output: PathLike, *, threads: int | None = None, **options: Unpack[TrainOptions]
) -> None:
    """Save a model, which ``estimate`` takes in place of a history."""
    sources = Sources()
    inputs, json = sources.history(history, options), sources.options(options)
    warn(_native.train(inputs, output, sources.paths, json, threads), depth=1)


def learners() -> dict[str, str]:
    """Each built-in learner's name and description."""
    return dict(_native.learners())
