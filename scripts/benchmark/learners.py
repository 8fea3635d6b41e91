"""One fit of each learner on one thread, against its counterpart at the same settings."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from effortcast import EffortRegressor
from scipy import sparse
from scipy.optimize import linprog
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import BayesianRidge, LinearRegression
from sklearn.neighbors import KNeighborsRegressor
from threadpoolctl import threadpool_limits

from . import made_up, timing

MLP, RT, RBF = "hidden=5,rate=0.1,epochs=20", "leaf=2,variance=0.001", "clusters=4,width=0.1"
WEKA_MLP = "weka.classifiers.functions.MultilayerPerceptron -- -H 5 -L 0.1 -N 20"
WEKA = {
    "linear": "functions.LinearRegression",
    "decision-table": "rules.DecisionTable",
    f"rt:{RT}": "trees.REPTree -P",
    f"rbf:{RBF}": "functions.RBFNetwork -B 4",
    f"mlp:{MLP}": "functions.MultilayerPerceptron -H 5 -L 0.1 -N 20",
    f"bag-rt:{RT}": "meta.Bagging -W weka.classifiers.trees.REPTree -- -P",
    f"bag-rbf:{RBF}": "meta.Bagging -W weka.classifiers.functions.RBFNetwork -- -B 4",
    f"bag-mlp:{MLP}": f"meta.Bagging -W {WEKA_MLP}",
    f"rand-mlp:{MLP}": f"meta.RandomCommittee -W {WEKA_MLP}",
    f"ncl:{MLP}": f"meta.RandomCommittee -W {WEKA_MLP}",
}


def least_absolute(x: Any, y: Any) -> None:
    rows, width = x.shape
    sides = sparse.hstack([x, sparse.eye(rows), -sparse.eye(rows)])
    linprog(np.r_[np.zeros(width), np.ones(2 * rows)], A_eq=sides, b_eq=y)


OTHERS = {
    "forest": ("scikit-learn", RandomForestRegressor().fit),
    "boost": ("scikit-learn", GradientBoostingRegressor().fit),
    "analogy:k=3": ("scikit-learn", KNeighborsRegressor(3).fit),
    "atlm": ("scikit-learn", LinearRegression().fit),
    "lp4ee": ("SciPy", least_absolute),
    "auto": ("BayesianRidge", BayesianRidge().fit),
}


def run(sizes: Sequence[int]) -> Iterator[dict[str, object]]:
    """Ours are timed through Python, so they pay for scikit-learn's checks of the input. Weka's fits do not."""
    rows: dict[str, dict[str, object]] = {}
    for size in sizes:
        history = made_up.numbers(size)
        x, y = history.drop(columns="effort").to_numpy(), history["effort"].to_numpy()
        peers = {
            spec: ("Weka", took) for spec, took in zip(WEKA, timing.weka(history, list(WEKA.values())), strict=True)
        }
        with threadpool_limits(1):
            peers |= {spec: (peer, timing.call(partial(fit, x, y))) for spec, (peer, fit) in OTHERS.items()}
        for spec, (peer, took) in peers.items():
            ours = timing.call(partial(EffortRegressor(spec, n_jobs=1).fit, x, y))
            rows.setdefault(spec, {"learner": spec.partition(":")[0], "peer": peer})[f"× at {size:,}"] = took / ours
    yield from rows.values()
