"""scikit-learn's regressors, and any like them, on a study's splits."""

from __future__ import annotations

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from effortcast.errors import UsageError

if TYPE_CHECKING:
    import pandas as pd

    from effortcast._native import _Case, _Sides


class Entrants(NamedTuple):
    specs: list[str] | None
    regressors: dict[str, Any]


@dataclass
class Attempt:
    """What a regressor made of one split."""

    place: int
    failure: str | None = None
    predicted: list[float] = field(default_factory=list)
    quantiles: list[list[float]] = field(default_factory=list)
    fit_seconds: float = 0.0
    predict_seconds: float = 0.0


def sort_learners(learners: Any) -> Entrants:
    """The built-in specs, and the regressors by name."""
    if learners is None:
        return Entrants(None, {})
    if isinstance(learners, Mapping):
        learners = list(learners.items())
    listed = learners if isinstance(learners, list | tuple) else [learners]
    regressors: dict[str, Any] = {}
    for each in listed:
        if isinstance(each, str):
            continue
        name, model = each if isinstance(each, tuple) else (type(each).__name__, each)
        if not (hasattr(model, "fit") and hasattr(model, "predict")):
            raise UsageError(f"{name} is neither a learner's name nor a regressor; it needs fit and predict")
        if name in regressors:
            raise UsageError(f'two regressors are both called "{name}"; pass each as (name, regressor)')
        regressors[name] = model
    return Entrants([each for each in listed if isinstance(each, str)] or ["none"], regressors)


def attempts(model: Any, case: _Case) -> list[Attempt]:
    """A fresh copy of a regressor on each split of one case. Workers find this function by its name."""
    frame = _frame(case)
    return [_attempt(model, frame, case, sides) for sides in case["splits"]]


def _frame(case: _Case) -> pd.DataFrame:
    import numpy as np
    import pandas as pd

    matrix = np.frombuffer(case["values"]).reshape(len(case["rows"]), len(case["columns"]))

    def column(at: int, levels: list[str] | None) -> Any:
        if levels is None:
            return matrix[:, at]
        return pd.Categorical.from_codes(np.nan_to_num(matrix[:, at], nan=-1).astype(int), pd.Index(levels))

    columns = {each["name"]: column(at, each["levels"]) for at, each in enumerate(case["columns"])}
    return pd.DataFrame(columns, index=range(len(matrix)))


def _attempt(model: Any, frame: pd.DataFrame, case: _Case, sides: _Sides) -> Attempt:
    import numpy as np
    from sklearn.base import clone

    train, test = frame.iloc[sides["train"]], frame.iloc[sides["test"]]
    efforts = np.frombuffer(case["efforts"])[sides["train"]]
    attempt = Attempt(sides["place"])
    try:
        start = time.perf_counter()
        encoder = _encoder(model)
        fitted = clone(model, safe=False)
        fitted.fit(encoder.fit_transform(train), efforts)
        attempt.fit_seconds = time.perf_counter() - start
        rows = encoder.transform(test)
        attempt.predicted = np.ravel(fitted.predict(rows)).astype(float).tolist()
        attempt.quantiles = _quantiles(fitted, rows, case["levels"])
        attempt.predict_seconds = time.perf_counter() - start - attempt.fit_seconds
    # Whatever a method raises is its result on this split, and the study goes on.
    except Exception as error:
        reason = " ".join(str(error).split()).rstrip(".")
        return Attempt(sides["place"], f"it raised {type(error).__name__}" + (f": {reason}" if reason else ""))
    return attempt


def _quantiles(fitted: Any, rows: Any, levels: list[float]) -> list[list[float]]:
    import numpy as np
    from sklearn.pipeline import Pipeline

    if isinstance(fitted, Pipeline) and hasattr(fitted[-1], "predict_quantiles"):
        return _quantiles(fitted[-1], fitted[:-1].transform(rows) if len(fitted) > 1 else rows, levels)
    if not levels or not hasattr(fitted, "predict_quantiles"):
        return []
    given = np.asarray(fitted.predict_quantiles(rows, np.array(levels)), dtype=float)
    if given.shape != (rows.shape[0], len(levels)):
        raise ValueError(f"predict_quantiles gave the shape {given.shape}, and not (projects, levels)")
    quantiles: list[list[float]] = given.tolist()
    return quantiles


def _encoder(model: Any) -> Any:
    """A model with a ColumnTransformer, or effortcast's own, takes the table as it is. Others get it as numbers."""
    from sklearn.compose import make_column_selector, make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.preprocessing import FunctionTransformer, OneHotEncoder

    from effortcast._regressor import EffortRegressor

    parts = [model, *model.get_params(deep=True).values()] if hasattr(model, "get_params") else [model]
    if any(hasattr(part, "transformers") or isinstance(part, EffortRegressor) for part in parts):
        return FunctionTransformer()
    indicators = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return make_column_transformer(
        (indicators, make_column_selector(dtype_include="category")),
        remainder=SimpleImputer(strategy="median", keep_empty_features=True),
    )
