"""The clock for fits in Python: ``python -m scripts.benchmark.python_fits ours|peer LEARNER ROWS FILE...``.

It does as crates/io/examples/time_fits.rs, for ``EffortRegressor`` or its counterpart.
"""

import sys
from collections.abc import Callable
from typing import Any, Self

import numpy as np
import pandas as pd
from effortcast import EffortRegressor
from scipy import sparse, stats
from scipy.optimize import linprog
from sklearn.base import BaseEstimator
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import BayesianRidge, LinearRegression
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, OrdinalEncoder
from threadpoolctl import threadpool_limits

from . import timing


class LeastAbsolute(BaseEstimator):  # type: ignore[misc]
    """LP4EE as a linear programme."""

    def fit(self, x: Any, y: Any) -> Self:
        rows, width = x.shape
        sides = sparse.hstack([x, sparse.eye(rows), -sparse.eye(rows)])
        self.weights_ = linprog(np.r_[np.zeros(width), np.ones(2 * rows)], A_eq=sides, b_eq=y).x[:width]
        return self

    def predict(self, x: Any) -> Any:
        return x @ self.weights_


def peer(learner: str, has_teams: bool) -> Any:
    """The counterpart of a learner, with what it needs to be given the same columns."""
    model = {
        "forest": RandomForestRegressor(random_state=1),
        "boost": GradientBoostingRegressor(random_state=1),
        "analogy": KNeighborsRegressor(1),
        "atlm": LinearRegression(),
        "cocomo": LinearRegression(),
        "lp4ee": LeastAbsolute(),
        "auto": BayesianRidge(),
    }[learner]
    if not has_teams:
        return make_pipeline(MinMaxScaler(), model) if learner == "analogy" else model
    if learner in ("forest", "boost"):
        teams = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
    elif learner == "analogy":
        teams = OneHotEncoder(handle_unknown="ignore")
    else:
        # effortcast pools the rarest categories in the same way.
        teams = OneHotEncoder(handle_unknown="infrequent_if_exist", max_categories=100, sparse_output=False)
    numbers = MinMaxScaler() if learner == "analogy" else "passthrough"
    return make_pipeline(ColumnTransformer([("teams", teams, ["team"])], remainder=numbers), model)


def transform(learner: str, values: Any) -> tuple[Any, Any]:
    """What a learner would do to a column before a linear fit, and its inverse. Peers are spared the choosing."""
    same, root, log = (np.asarray, np.asarray), (np.sqrt, lambda roots: np.maximum(roots, 0) ** 2), (np.log, np.exp)
    if learner not in ("atlm", "cocomo", "auto") or values.dtype != float or values.min() <= 0:
        return same
    pairs: list[tuple[Any, Any]] = [same, root, log]
    return min(pairs, key=lambda pair: abs(stats.skew(pair[0](values)))) if learner == "atlm" else log


def prepare(side: str, spec: str, rows: int, file: str) -> tuple[Callable[[], object], Callable[[], float]]:
    """A fit to the first rows of a history, and its mean absolute error on the others."""
    learner, history = spec.partition(":")[0], pd.read_csv(file)
    effort = history.pop("effort").to_numpy()
    features = history[["size"]] if learner == "cocomo" else history
    model = EffortRegressor(spec, n_jobs=1) if side == "ours" else peer(learner, "team" in features)
    mimicked = learner if side == "peer" else ""
    (resize, _), (onward, back) = transform(mimicked, history["size"][:rows]), transform(mimicked, effort[:rows])
    table = features if "team" in features else np.ascontiguousarray(features)
    past, new = table[:rows], table[rows:]

    def resized(x: Any) -> Any:
        if resize is np.asarray:
            return x
        return x.assign(size=resize(x["size"])) if "team" in features else np.c_[resize(x[:, 0]), x[:, 1:]]

    return (
        lambda: model.fit(resized(past), onward(effort[:rows])),
        lambda: np.abs(back(model.predict(resized(new))) - effort[rows:]).mean(),
    )


def main(side: str, spec: str, rows: int, files: list[str]) -> None:
    fits, errors = zip(*(prepare(side, spec, rows, file) for file in files), strict=True)
    with threadpool_limits(1):
        seconds = timing.call(lambda: [fit() for fit in fits]) / len(fits)
    print(seconds, np.mean([error() for error in errors]))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]), sys.argv[4:])
