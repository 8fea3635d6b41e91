"""Comparing learners, here or on an executor, with scikit-learn's regressors beside the built-in ones."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from typing import TYPE_CHECKING, Any

from effortcast import _native
from effortcast._result import Result
from effortcast._sources import Data, Sources
from effortcast.errors import UsageError

if TYPE_CHECKING:
    from effortcast._native import _Case

Prediction = tuple[str, str, int, int, int, float]


def compare(
    histories: Data | Sequence[Data] | Mapping[str, Data] = (),
    learners: str | Sequence[Any] | Mapping[str, Any] | None = None,
    *,
    splits: Data | None = None,
    outside: Data | Sequence[Data] = (),
    isbsg: Data | None = None,
    executor: Executor | Any = None,
    threads: int | None = None,
    **options: Any,
) -> Result:
    """Compare learners on the same splits of one or more histories.

    ``histories`` is a path, a folder or a DataFrame, a list of those, or a dict of DataFrames by name. ``learners``
    holds built-in specs such as ``"analogy:k=3"`` and scikit-learn regressors, alone or as ``(name, regressor)``.
    ``executor`` is any ``concurrent.futures`` executor, or a Dask client; the result is the same without one.
    """
    sources = Sources()
    specs, regressors = _sort_learners(learners)
    given = list(_expand(splits, "splits", sources)) if splits is not None else []
    by_name = isinstance(splits, str | os.PathLike) and os.path.isdir(splits)
    study = _native.Study(
        [*_expand(histories, "history", sources), *sources.joined(options)],
        None if isbsg is None else sources.one(isbsg, "isbsg"),
        (given, by_name),
        sources.several(outside, "outside"),
        sources.options({**options, "learners": specs}),
        threads,
    )
    jobs = [
        (_predict, name, model, case) for case in (study.cases() if regressors else []) for name, model in regressors
    ]
    # An executor decides how many units run at once, so each takes one thread unless asked otherwise.
    units = [] if executor is None else [(run_task, task, threads or 1) for task in study.tasks()]
    results = _run([*jobs, *units], executor)
    study.add_outside([row for rows in results[: len(jobs)] for row in rows])
    return Result(study.run() if executor is None else study.finish(results[len(jobs) :]), sources.paths)


def run_task(task: str, threads: int) -> str:
    """Run one unit of a study. Workers find this function by its name."""
    return _native.run_task(task, threads)


def _run(calls: Sequence[tuple[Any, ...]], executor: Any) -> list[Any]:
    if executor is None:
        return [function(*arguments) for function, *arguments in calls]
    if hasattr(executor, "get_executor"):
        executor = executor.get_executor()
    futures: list[Future[Any]] = []
    try:
        futures.extend(executor.submit(*call) for call in calls)
        return [future.result() for future in futures]
    except BaseException:
        for future in futures:
            future.cancel()
        raise


def _expand(data: Any, name: str, sources: Sources) -> Iterator[_native.Source]:
    if isinstance(data, Mapping):
        yield from (sources.one(part, key) for key, part in data.items())
    elif isinstance(data, list | tuple):
        for number, part in enumerate(data, 1):
            yield from _expand(part, f"{name} {number}" if len(data) > 1 else name, sources)
    elif isinstance(data, str | os.PathLike):
        yield from (sources.one(path, name) for path in _native.tables_in(data))
    else:
        yield sources.one(data, name)


def _sort_learners(learners: Any) -> tuple[list[str] | None, list[tuple[str, Any]]]:
    """The built-in specs, and the named regressors."""
    if learners is None:
        return None, []
    listed = (
        list(learners.items())
        if isinstance(learners, Mapping)
        else learners
        if isinstance(learners, list | tuple)
        else [learners]
    )
    others = [
        each if isinstance(each, tuple) else (type(each).__name__, each) for each in listed if not isinstance(each, str)
    ]
    names = [name for name, _ in others]
    for name, model in others:
        if not (hasattr(model, "fit") and hasattr(model, "predict")):
            raise UsageError(f"{name} is neither a learner's name nor a regressor; it needs fit and predict")
        if names.count(name) > 1:
            raise UsageError(f'two regressors are both called "{name}"; pass each as (name, regressor)')
    return [each for each in listed if isinstance(each, str)] or ["none"], others


def _predict(learner: str, model: Any, case: _Case) -> list[Prediction]:
    """A fresh copy of a regressor's predictions on each split of one history."""
    import numpy as np
    import pandas as pd
    from sklearn.base import clone

    history, features, values, effort_bytes, rows, splits = case
    efforts = np.frombuffer(effort_bytes)
    matrix = np.frombuffer(values).reshape(len(efforts), len(features))

    def column(at: int, levels: list[str] | None) -> Any:
        codes = np.nan_to_num(matrix[:, at], nan=-1).astype(int)
        return matrix[:, at] if levels is None else pd.Categorical.from_codes(codes, pd.Index(levels))

    frame = pd.DataFrame({name: column(at, levels) for at, (name, levels) in enumerate(features)})
    predictions: list[Prediction] = []
    for repeat, fold, train, test in splits:
        predicted = clone(_prepared(model), safe=False).fit(frame.iloc[train], efforts[train]).predict(frame.iloc[test])
        pairs = zip(test, np.ravel(predicted), strict=True)
        predictions.extend((history, learner, repeat, fold, rows[row], float(value)) for row, value in pairs)
    return predictions


def _prepared(model: Any) -> Any:
    """A model with a ColumnTransformer, or effortcast's own, takes the table as it is. Others get it as numbers."""
    from sklearn.compose import make_column_selector, make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder

    from effortcast._regressor import EffortRegressor

    parts = [model, *model.get_params(deep=True).values()] if hasattr(model, "get_params") else [model]
    chooses_columns = any(hasattr(part, "transformers") or isinstance(part, EffortRegressor) for part in parts)
    if chooses_columns:
        return model
    indicators = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    prepare = make_column_transformer(
        (indicators, make_column_selector(dtype_include="category")),
        remainder=SimpleImputer(strategy="median", keep_empty_features=True),
    )
    return make_pipeline(prepare, model)
