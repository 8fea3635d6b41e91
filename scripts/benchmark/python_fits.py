"""The clock for fits in Python: ``python -m scripts.benchmark.python_fits ours|peer LEARNER ROWS FILE...``.

It does as crates/io/examples/time_fits.rs, for ``EffortRegressor`` or its counterpart.
"""

import sys
from typing import Any, Self

import numpy as np
import pandas as pd
from effortcast import EffortRegressor
from scipy import sparse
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

# Their peers are handed the logarithms of size and effort, and are not charged for taking them.
ON_LOGARITHMS = ("atlm", "cocomo", "auto")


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
        "analogy": KNeighborsRegressor(3),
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


def main(side: str, spec: str, rows: int, files: list[str]) -> None:
    learner = spec.partition(":")[0]
    logged = side == "peer" and learner in ON_LOGARITHMS
    cases = []
    for file in files:
        history = pd.read_csv(file)
        x, effort = history.drop(columns="effort"), history["effort"].to_numpy()
        x = x[["size"]] if learner == "cocomo" else x
        x, y = (x.assign(size=np.log(x["size"])), np.log(effort)) if logged else (x, effort)
        model = EffortRegressor(spec, n_jobs=1) if side == "ours" else peer(learner, "team" in x)
        table = x if "team" in x else np.ascontiguousarray(x)
        cases.append((model, table[:rows], y[:rows], table[rows:], effort[rows:]))
    with threadpool_limits(1):
        seconds = timing.call(lambda: [model.fit(x, y) for model, x, y, _, _ in cases]) / len(cases)
    guesses = [(model.predict(new), actual) for model, _, _, new, actual in cases]
    print(seconds, np.mean([np.abs((np.exp(guess) if logged else guess) - actual) for guess, actual in guesses]))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]), sys.argv[4:])
