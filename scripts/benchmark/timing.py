"""Clocks for a process, a call and a Weka fit."""

import os
import subprocess
import tempfile
import time
import timeit
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

WEKA = os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar")


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def process(*command: object, repeats: int = 1, **environment: str) -> Cost:
    """The fastest of some runs. GNU time starts each, so this interpreter's memory is not counted."""
    costs = []
    for _ in range(repeats):
        start = time.perf_counter()
        timed = ["/usr/bin/time", "-f", "%U %S %M", *map(str, command)]
        done = subprocess.run(timed, capture_output=True, text=True, check=True, env=os.environ | environment)
        user, system, kilobytes = map(float, done.stderr.splitlines()[-1].split())
        costs.append(Cost(time.perf_counter() - start, user + system, kilobytes / 1024))
    return min(costs)


def call(work: Callable[[], object]) -> float:
    """The fastest of as many calls as fit in a third of a second, and of one at least."""
    times = [timeit.timeit(work, number=1)]
    while sum(times) < 0.3:
        times.append(timeit.timeit(work, number=1))
    return min(times)


def weka(history: pd.DataFrame, specs: Sequence[str]) -> list[float]:
    """The CPU seconds of one fit of each classifier. The last column is the effort."""
    lines = ["@relation history"]
    for name, column in history.items():
        kind = "numeric" if pd.api.types.is_numeric_dtype(column) else "{" + ",".join(column.dropna().unique()) + "}"
        lines.append(f"@attribute {name} {kind}")
    with tempfile.NamedTemporaryFile("w", suffix=".arff") as file:
        file.write("\n".join([*lines, "@data", history.to_csv(header=False, index=False, na_rep="?")]))
        file.flush()
        classes = [f"weka.classifiers.{spec}" for spec in specs]
        command = ["java", "-cp", WEKA, str(Path(__file__).with_name("WekaFits.java")), file.name, *classes]
        return [float(line) for line in subprocess.check_output(command, text=True).split()]
