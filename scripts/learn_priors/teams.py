"""How public teams' own estimates overran. Each team weighs the same, however long its record."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class Source:
    file: str
    column: str
    kind: str
    hours_per_unit: float = 1.0


SOURCES = [
    Source("clean/kitchenham.csv", "First.estimate", "projects"),
    Source("clean/atkinson.csv", "Est Effort", "projects"),
    Source("clean/telecom.csv", "EstTotal", "projects"),
    Source("clean/sip.csv", "HoursEstimate", "tasks"),
    Source("clean/cesaw.csv", "task_plan_time_minutes", "tasks", 1 / 60),
    Source("clean/jira_spring1.csv", "original_estimate_hours", "tasks"),
    Source("flow/jira_jblab.csv", "estimate", "tasks"),
    Source("flow/jira_rf.csv", "estimate", "tasks"),
]


@dataclass(frozen=True)
class Team:
    name: str
    kind: str
    # Each item's "estimate" and "effort", in hours.
    items: pd.DataFrame

    def overrun(self) -> dict[str, float]:
        low, median, high = np.quantile(np.log(self.items["effort"] / self.items["estimate"]), [0.1, 0.5, 0.9])
        return {"median": median, "below": median - low, "above": high - median}


def read(data: Path) -> Iterator[Team]:
    for source in SOURCES:
        items = pd.read_csv(data / source.file).rename(columns={source.column: "estimate"})[["estimate", "effort"]]
        yield Team(Path(source.file).stem, source.kind, items[items["estimate"] > 0] * source.hours_per_unit)


def learn(teams: list[Team]) -> dict[str, object]:
    overruns = pd.DataFrame([team.overrun() for team in teams])
    kinds = pd.Series([team.kind for team in teams])
    usual = overruns.groupby(kinds).mean()
    scatter = (overruns["below"] + overruns["above"]).map(np.log)

    def spread(figures: pd.Series) -> float:
        within = figures - figures.groupby(kinds).transform("mean")
        return round(float(np.sqrt((within**2).sum() / (len(teams) - len(usual)))), 3)

    by_kind = {str(kind): row.round(3).to_dict() for kind, row in usual.iterrows()}
    return {**by_kind, "bias_spread": spread(overruns["median"]), "scatter_spread": spread(scatter)}
