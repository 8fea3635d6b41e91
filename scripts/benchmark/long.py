"""Long histories: `inspect` against pandas, and the heaviest jobs against one estimate."""

import sys
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

import effortcast
import pandas as pd

from . import jobs, timing

LEAST_ROWS = 6000
TURNS = 5


def describe(path: Path, **asked: str) -> None:
    pd.read_csv(path).describe(**asked)  # type: ignore[arg-type]


def beside_pandas(binary: Path, path: Path) -> dict[str, float]:
    """The command against starting pandas, and the Python function against a running one."""
    ours = timing.process(binary, "inspect", path, "--format=json")
    starting = timing.process(sys.executable, "-c", f"import pandas; pandas.read_csv({str(path)!r}).describe()")
    running = timing.call(partial(effortcast.inspect, path))
    return {
        "inspect s": running,
        "× starting pandas": starting.wall / ours.wall,
        "× running, numbers": timing.call(partial(describe, path)) / running,
        "× running, all columns": timing.call(partial(describe, path, include="all")) / running,
        "MB / pandas": ours.megabytes / starting.megabytes,
    }


def beside_one_estimate(binary: Path, history: pd.DataFrame, folder: Path) -> dict[str, float]:
    """In CPU time: quoting as many items as the history has, to CSV, and a default `compare`."""
    past, one, every = (folder / name for name in ("history.csv", "one.csv", "every.csv"))
    new = history.drop(columns=jobs.OUTCOMES, errors="ignore")
    new.head(1).to_csv(one, index=False)
    new.to_csv(every, index=False)

    def quote(path: Path) -> float:
        return min(timing.process(binary, "estimate", past, path, "--format=csv").cpu for _ in range(TURNS))

    estimate = quote(one)
    study = timing.process(binary, "compare", past, "--format=json")
    return {
        "estimate CPU s": estimate,
        "quoting all /": quote(every) / estimate,
        "compare /": study.cpu / estimate,
        "compare MB": study.megabytes,
    }


def run(binary: Path, folder: Path, histories: Mapping[str, pd.DataFrame]) -> Iterator[dict[str, object]]:
    for name, history in histories.items():
        if len(history) >= LEAST_ROWS:
            path = folder / "history.csv"
            history.to_csv(path, index=False)
            yield {"history": name, **beside_pandas(binary, path), **beside_one_estimate(binary, history, folder)}
