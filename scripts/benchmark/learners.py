"""One fit of each learner on one thread, against its counterpart at the same settings and in the same language.

Weka's library is compared with the Rust library, and scikit-learn and SciPy with the Python package.
"""

import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from . import made_up, timing
from .made_up import Shape

MLP, RT, RBF = "hidden=5,rate=0.1,epochs=100", "leaf=2,variance=0.001", "clusters=4,width=0.1"
WEKA_MLP = "weka.classifiers.functions.MultilayerPerceptron -- -H 5 -L 0.1 -N 100"
WEKA = {
    "linear": "functions.LinearRegression",
    "decision-table": "rules.DecisionTable",
    f"rt:{RT}": "trees.REPTree -P",
    f"rbf:{RBF}": "functions.RBFNetwork -B 4",
    f"mlp:{MLP}": "functions.MultilayerPerceptron -H 5 -L 0.1 -N 100",
    f"bag-rt:{RT}": "meta.Bagging -W weka.classifiers.trees.REPTree -- -P",
    f"bag-rbf:{RBF}": "meta.Bagging -W weka.classifiers.functions.RBFNetwork -- -B 4",
    f"bag-mlp:{MLP}": f"meta.Bagging -W {WEKA_MLP}",
    f"rand-mlp:{MLP}": f"meta.RandomCommittee -W {WEKA_MLP}",
    f"ncl:{MLP}": f"meta.RandomCommittee -W {WEKA_MLP}",
}
PYTHON = ["forest:leaf=1,features=1", "boost:depth=3,rate=0.1", "analogy:k=1", "atlm", "cocomo", "lp4ee", "auto"]

TESTED = 500
# A peer is stopped after this many seconds, and counted as having taken them.
PATIENCE = 35


def run(clock: Path, folder: Path, shapes: Sequence[Shape], only: Sequence[str]) -> Iterator[dict[str, object]]:
    python = [sys.executable, "-m", "scripts.benchmark.python_fits"]
    for shape in shapes:
        # One short history says little about accuracy, and a processor would learn its branches by heart.
        count = max(1, min(30, 20_000 // (shape.rows * shape.numbers)))
        tables = [folder / f"{seed}.csv" for seed in range(count)]
        for seed, table in enumerate(tables):
            history = made_up.projects(shape._replace(rows=shape.rows + TESTED), seed)
            history.to_csv(table, index=False)
            table.with_suffix(".arff").write_text(made_up.arff(history))
        arffs = [table.with_suffix(".arff") for table in tables]
        sides: dict[str, tuple[list[object], list[object]]] = {
            spec: ([clock, spec, shape.rows, *arffs], [*timing.WEKA_FITS, "fit", weka, shape.rows, *arffs])
            for spec, weka in WEKA.items()
        }
        for spec in PYTHON:
            sides[spec] = ([*python, "ours", spec, shape.rows, *tables], [*python, "peer", spec, shape.rows, *tables])
        for spec, (ours, peer) in sides.items():
            if (learner := spec.partition(":")[0]) in only or not only:
                yield {"shape": str(shape), "learner": learner} | compare(ours, peer, count)


def compare(ours: list[object], peer: list[object], fits: int) -> dict[str, object]:
    own = timing.process(*ours)
    seconds, error = map(float, own.printed.split())
    try:
        theirs = timing.process("timeout", PATIENCE, *peer)
    except subprocess.CalledProcessError as failure:
        if failure.returncode != 124:
            raise
        # Some seconds go to starting and reading, and Weka's clock runs for 4 more before its last fit.
        return {"ms": 1000 * seconds, "× peer, at least": (PATIENCE - 10) / fits / seconds}
    their_seconds, their_error = map(float, theirs.printed.split())
    return {
        "ms": 1000 * seconds,
        "× peer": their_seconds / seconds,
        "error / peer's": error / their_error,
        "memory / peer's": own.megabytes / theirs.megabytes,
    }
