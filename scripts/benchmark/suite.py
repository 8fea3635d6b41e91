"""The projects suite with svr, forest and boost, against the same splits and grids in scikit-learn."""

import json
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import effortcast
import numpy as np
from distributed import Client, LocalCluster
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.metrics import make_scorer
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import SVR

from . import timing


def log_error(actual: Any, predicted: Any) -> float:
    return float(np.abs(np.log(np.maximum(predicted, actual.min() / 10) / actual)).mean())


class Tuned:
    """A grid search with as many inner folds as effortcast's."""

    def __init__(self, learner: str) -> None:
        self.learner = learner

    def fit(self, X: Any, y: Any) -> "Tuned":
        logs = make_pipeline(FunctionTransformer(np.log1p), StandardScaler(), SVR())
        gammas = [share / X.shape[1] for share in (0.01, 0.1, 1)]
        model, grid = {
            "svr": (
                TransformedTargetRegressor(logs, func=np.log, inverse_func=np.exp, check_inverse=False),
                {"regressor__svr__C": [1, 10, 100], "regressor__svr__gamma": gammas},
            ),
            "forest": (
                RandomForestRegressor(random_state=1),
                {"min_samples_leaf": [1, 5], "max_features": [1.0, 0.33]},
            ),
            "boost": (GradientBoostingRegressor(random_state=1), {"max_depth": [3, 1], "learning_rate": [0.1, 0.03]}),
        }[self.learner]
        folds = KFold(5 if len(y) < 20 else 3, shuffle=True, random_state=1)
        scoring = make_scorer(log_error, greater_is_better=False)
        self.search = GridSearchCV(model, grid, cv=folds, scoring=scoring).fit(X, y)
        return self

    def predict(self, X: Any) -> Any:
        return self.search.predict(X)


def run(binary: Path, data: Path) -> Iterator[dict[str, object]]:
    """Ours is the whole command on one thread, with ranges and statistics. Theirs is only fitting and predicting."""
    learners = ["svr", "forest", "boost"]
    line = [binary, "compare", "--suite=projects", "--data", data, "--format=json", "--threads=1", "--learners"]
    theirs_in_all = 0.0
    for learner in learners:
        ours = timing.process(*line, learner)
        start = time.process_time()
        peer = effortcast.compare(learners={"peer": Tuned(learner)}, suite="projects", data=data, times=True)
        fitting = peer.to_pandas("times")[["fit_seconds", "predict_seconds"]].to_numpy().sum()
        theirs = min(fitting, time.process_time() - start)
        theirs_in_all += theirs
        errors = [study["learners"][0]["log_error"] for study in json.loads(ours.printed)["studies"]]
        ratio = np.exp(np.log(errors / peer.to_pandas().log_error).mean())
        yield {"learners": learner, "CPU s": ours.cpu, "× scikit-learn": theirs / ours.cpu, "log error / its": ratio}
    ours = timing.process(*line, *learners)
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        on_dask = effortcast.compare(learners=learners, suite="projects", data=data, executor=client).to_json()
    yield {
        "learners": "all",
        "CPU s": ours.cpu,
        "× scikit-learn": theirs_in_all / ours.cpu,
        "same on Dask": on_dask == ours.printed,
    }
