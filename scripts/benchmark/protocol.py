"""The first paper's full protocol, against Weka's time as projected from timed fits."""

import json
import os
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from . import made_up, timing
from .made_up import Shape

# Five rounds of 225 settings, each for one network and for ensembles of 10, 25 and 50: bagged, random, and NCL at three
# penalties, which Weka lacks and is costed as a committee. The final rounds add 2,580 fits on average.
NETWORK_FITS = 5 * 225 * (1 + 5 * 85) + 2580
NETWORKS = [
    f"functions.MultilayerPerceptron -H {hidden} -N {epochs} -L 0.1"
    for hidden in (3, 5, 9)
    for epochs in (100, 500, 1000)
]
HELD_OUT = 10
# The widest comes first, and is what effortcast takes unasked.
INSTRUCTIONS = [name for name in ("avx512", "avx2") if name in Path("/proc/cpuinfo").read_text()] or ["widest"]


def beside_weka(study: list[object], arff: Path, rows: int, **environment: str) -> tuple[float, float]:
    """The CPU seconds of a study and of Weka's projection. The two take turns on one core, so that whatever else slows
    the machine slows both."""
    pinned = ["taskset", "--cpu-list", str(max(os.sched_getaffinity(0)))]
    command = [*pinned, *timing.WEKA_FITS, "alongside", str(arff), str(rows), *NETWORKS]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as weka:
        try:
            assert weka.stdout is not None
            weka.stdout.readline()
            ours = timing.process(*pinned, *study, **environment)
            return ours.cpu, NETWORK_FITS * float(weka.communicate("stop\n")[0])
        finally:
            weka.kill()


def run(binary: Path, folder: Path, histories: Sequence[Path], shapes: Sequence[Shape]) -> Iterator[dict[str, object]]:
    own = [folder / f"made-up-{shape}.csv" for shape in shapes]
    for shape, path in zip(shapes, own, strict=True):
        made_up.projects(shape).to_csv(path, index=False)
    for path in [*histories, *own]:
        arff, history = folder / "protocol.arff", pd.read_csv(path)
        arff.write_text(made_up.arff(history))
        study = [binary, "compare", path, "--target", "effort", "--protocol", "minku-yao", "--format", "json"]
        one, two = timing.process(*study, "--threads", 1), timing.process(*study, "--threads", 2)
        # Weka is given as many rows as are left after the protocol's cleaning.
        rows = json.loads(one.printed)["studies"][0]["history"]["rows_used"] - HELD_OUT
        for name in INSTRUCTIONS:
            ours, weka = beside_weka(study, arff, rows, EFFORTCAST_SIMD=name)
            row = {"history": path.stem, "with": name, "Weka, projected CPU s": weka, "CPU s": ours}
            threads = {"2 threads × 1": one.wall / two.wall, "MB": two.megabytes}
            yield row | {"× Weka": weka / ours} | (threads if name == INSTRUCTIONS[0] else {})
