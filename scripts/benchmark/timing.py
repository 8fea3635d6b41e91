"""Clocks for a process and a call."""

import os
import subprocess
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

WEKA_FITS = [
    "java",
    "-cp",
    os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"),
    str(Path(__file__).with_name("WekaFits.java")),
]


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    printed: str


def process(*command: object, **environment: str) -> Cost:
    """One run. GNU time starts it, so this interpreter's memory is not counted."""
    timed, start = ["/usr/bin/time", "-f", "%U %S %M", *map(str, command)], time.perf_counter()
    done = subprocess.run(timed, capture_output=True, text=True, check=True, env=os.environ | environment)
    wall = time.perf_counter() - start
    user, system, kilobytes = map(float, done.stderr.splitlines()[-1].split())
    return Cost(wall, user + system, kilobytes / 1024, done.stdout)


def call(work: Callable[[], object], seconds: float = 1.0) -> float:
    """The fastest of as many calls as fit in some seconds, and of one at least."""
    times = [timeit.timeit(work, number=1)]
    while sum(times) < seconds:
        times.append(timeit.timeit(work, number=1))
    return min(times)
