"""The public sets, and how each is split."""

import json
import os
import subprocess
import zlib
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

FOLDS = 5
SHORT = 8

# A long set of tasks takes part as a sample of this many, so that it weighs as one team.
TASK_SETS = ["sip", "cesaw", "jira_spring1"]
TASKS = 200

# These hold the same projects, and are left out together.
FAMILIES = {"nasa": "nasa93"}

Split = dict[str, list[int]]


@dataclass(frozen=True)
class Case:
    """One set, with all its training rows or with few."""

    name: str
    train_rows: str
    file: Path
    splits: list[Split]

    @property
    def family(self) -> str:
        return FAMILIES.get(self.name, self.name)


def splits(folds: pd.DataFrame, train_rows: str) -> Iterator[Split]:
    """The few training rows are picked as they were for the peers."""
    for repeat, column in enumerate(folds):
        for fold in range(FOLDS):
            train = np.flatnonzero(folds[column] != fold).tolist()
            if train_rows != "all":
                train = sorted(sorted(train, key=lambda row: zlib.crc32(f"{repeat},{fold},{row}".encode()))[:SHORT])
            yield {"train": train, "test": np.flatnonzero(folds[column] == fold).tolist()}


def cases(data: Path, scratch: Path) -> Iterator[Case]:
    files = {path.stem: (data / "clean" / path.name, pd.read_csv(path)) for path in sorted(data.glob("splits/*.csv"))}
    for name in TASK_SETS:
        sample = scratch / f"{name}.csv"
        pd.read_csv(data / "clean" / sample.name).sample(TASKS, random_state=1).to_csv(sample, index=False)
        files[name] = (
            sample,
            pd.DataFrame({at: np.random.default_rng(at).permutation(TASKS) % FOLDS for at in range(3)}),
        )
    for name, (file, folds) in files.items():
        for train_rows in ["all", str(SHORT)]:
            yield Case(name, train_rows, file, list(splits(folds, train_rows)))


@dataclass(frozen=True)
class Trial:
    priors: Mapping[str, object]
    case: Case
    splits: list[Split]


def score(scorer: Path, trials: Sequence[Trial]) -> pd.DataFrame:
    """A row of scores for each trial."""

    def run(trial: Trial) -> object:
        line = json.dumps({"priors": trial.priors, "history": str(trial.case.file), "splits": trial.splits})
        return json.loads(subprocess.run([scorer], input=line, capture_output=True, text=True, check=True).stdout)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return pd.DataFrame(list(pool.map(run, trials)))
