"""The keywords of each command, for type checkers and editors. They are the command line's flags with underscores.

``effortcast COMMAND --help`` says what each does. ``None`` leaves one at its default.
"""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from datetime import date
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypedDict

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import ArrayLike

PathLike: TypeAlias = "str | os.PathLike[str]"
Data: TypeAlias = "PathLike | pd.DataFrame"
Names: TypeAlias = "str | Sequence[str] | None"
Counts: TypeAlias = "int | Sequence[int] | None"
Day: TypeAlias = "str | date | None"
Seed: TypeAlias = "int | np.random.RandomState | np.random.Generator | None"
Measure: TypeAlias = Literal[
    "log_error", "mmre", "mdmre", "pred25", "mae", "mdae", "rmse", "rae", "rrse", "sa",
    "interval_score", "pinball", "crps"
]  # fmt: skip


class Splitter(Protocol):
    """Any of scikit-learn's cross-validators."""

    def split(self, X: Any, y: Any, groups: Any) -> Any: ...


class Cluster(Protocol):
    """A Dask client."""

    def get_executor(self) -> Executor: ...


class ReadOptions(TypedDict, total=False):
    """How files are read."""

    join: Data | Sequence[Data] | None
    time: Data | Sequence[Data] | None
    settings: PathLike | None
    target: str | None
    name: str | None
    id: str | None
    parent: str | None
    status: str | None
    done: Names
    spent: str | None
    sum_by: str | None
    date: str | None
    finish: str | None
    size: Names
    team_estimate: str | None
    use: Names
    keep: Names
    plain: Names
    ignore: Names
    categorical: Names
    sheet: str | None
    header_row: int | None
    today: Day
    sums: Literal["totals", "items"] | None
    decimal: Literal["point", "comma"] | None
    dates: Literal["day-first", "month-first"] | None
    missing: Names
    hours_per_day: float | None
    days_per_week: float | None
    keep_unfinished: bool | None


class InspectOptions(ReadOptions, total=False):
    seed: Seed


class LearnOptions(InspectOptions, total=False):
    learner: str | None


class TrainOptions(LearnOptions, total=False):
    without_projects: bool | None


class BacktestOptions(LearnOptions, total=False):
    coverage: float | None
    row_order: bool | None
    by: str | None


class ReviewOptions(ReadOptions, total=False):
    by: str | None
    budget: float | None


class WorkOptions(LearnOptions, total=False):
    """What estimates and plans share: the work, the team and a client's copy."""

    new_sheet: str | None
    new_header_row: int | None
    leave_out: Names
    by: str | None
    coverage: float | None
    confidence: float | None
    people: float | None
    hours_per_week: float | None
    working_days: Names
    days_off: Names
    for_client: bool | None
    title: str | None
    client: str | None
    author: str | None
    valid_days: int | None
    delivery: Day
    assumptions: Names
    exclusions: Names


class EstimateOptions(WorkOptions, total=False):
    budget: float | None
    rate: float | None
    rate_by: str | None
    rates: Mapping[str, float] | Names
    margin: float | None
    price: float | None
    currency: str | None


class PlanOptions(WorkOptions, total=False):
    items: int | None
    deadline: Day


class CompareOptions(InspectOptions, total=False):
    suite: Literal["projects", "tasks", "minku-yao"] | None
    data: PathLike | None
    isbsg: Data | None
    isbsg_column: Names
    merge: bool | None
    outside: Data | Sequence[Data] | None
    mine: str | None
    protocol: Literal["nested", "minku-yao", "saini-khalid"] | None
    validation: str | None
    splits: Data | Splitter | None
    groups: ArrayLike | None
    row_order: bool | None
    train_rows: Counts
    windows: int | str | Sequence[int | str] | None
    own_rows: Counts
    measure: Measure | None
    test: Literal["corrected-t", "t", "wilcoxon"] | None
    rope: float | None
    grid: Literal["quick", "full", "none"] | None
    search: Literal["grid", "swarm"] | None
    coverage: float | None
    quantiles: float | Sequence[float] | None
    no_ranges: bool | None
    pred: Counts
    analyses: bool | None
    rerun_selected: bool | None
    export_splits: PathLike | None
    predictions: PathLike | None
    times: PathLike | bool | None
    resume: PathLike | None
    executor: Executor | Cluster | None
    threads: int | None
