"""Every learner as a scikit-learn regressor."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import check_consistent_length
from sklearn.utils.validation import check_is_fitted, validate_data

from effortcast._native import Regressor
from effortcast._sources import columns, doubles, seed_of
from effortcast.options import Seed

if TYPE_CHECKING:
    from effortcast._native import _Rows

_LEAST_PROJECTS = 5

# These ignore the features or cut them into coarse cells, or cannot follow the negative values in scikit-learn's data.
_WEAK = {"median", "mean", "decision-table", "rbf", "bag-rbf", "lp4ee", "cocomo", "analogy"}


def _is_plain(values: Any, dimensions: int) -> bool:
    """Whether the native module's own checks suffice. scikit-learn's would take longer than many a fit."""
    is_doubles = type(values) is np.ndarray and values.dtype == np.float64 and values.ndim == dimensions
    return is_doubles and len(values) >= _LEAST_PROJECTS and values.size > 0


class EffortRegressor(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """Predicts effort, which must be positive. Every column of ``X`` predicts.

    A DataFrame may hold categories, text and gaps, and its names count: a column such as ``size`` or ``estimate`` gets
    the prior that it would get in a file. A fitted regressor, and so its pickle, holds its training rows.

    Parameters
    ----------
    learner : a name from ``effortcast.learners()``, with any fixed settings, as in ``"mlp:hidden=5"``.
    random_state : the seed of every random choice, or one of NumPy's generators to draw it from.
    n_jobs : how many threads to use; ``None`` and -1 use all cores. Results do not depend on it.
    """

    def __init__(self, learner: str = "auto", random_state: Seed = 1, n_jobs: int | None = None) -> None:
        self.learner = learner
        self.random_state = random_state
        self.n_jobs = n_jobs

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.target_tags.positive_only = True
        tags.regressor_tags.poor_score = str(self.learner).partition(":")[0] in _WEAK
        return tags

    @property
    def _threads(self) -> int | None:
        return self.n_jobs if self.n_jobs is not None and self.n_jobs > 0 else None

    def fit(self, X: Any, y: Any) -> Self:
        """Tune the learner inside these rows, and fit it."""
        rows: _Rows
        y = y.to_numpy() if isinstance(y, pd.Series) and y.dtype == np.float64 else y
        if isinstance(X, pd.DataFrame):
            y = y if _is_plain(y, 1) else validate_data(self, y=y, y_numeric=True)
            check_consistent_length(validate_data(self, X, skip_check_array=True), y)
            self._columns: list[str] | None = [str(name) for name in X.columns]
            rows = columns(X)
        else:
            checks = {"y_numeric": True, "ensure_min_samples": _LEAST_PROJECTS, "ensure_all_finite": "allow-nan"}
            plain = _is_plain(X, 2) and _is_plain(y, 1)
            X, y = validate_data(self, X, y, skip_check_array=plain, dtype=np.float64, **checks)
            self._columns, rows = None, (doubles(X), X.shape[1])
        seed = 1 if self.random_state is None else seed_of(self.random_state)
        self.model_ = Regressor.fit(rows, doubles(y), self.learner, seed, self._threads)
        return self

    def _rows(self, X: Any) -> _Rows:
        check_is_fitted(self)
        if self._columns is None:
            X = validate_data(self, X, reset=False, dtype=np.float64, ensure_all_finite="allow-nan")
            return doubles(X), X.shape[1]
        validate_data(self, X, reset=False, skip_check_array=True)
        return columns(pd.DataFrame(X).set_axis(self._columns, axis=1))

    def predict(self, X: Any) -> NDArray[np.float64]:
        """Each row's estimate, which is always above zero."""
        rows = self._rows(X)
        return np.frombuffer(self.model_.predict(rows, self._threads)).copy()

    def predict_interval(self, X: Any, coverage: float = 0.8) -> NDArray[np.float64]:
        """Each row's range, as two columns: low and high."""
        rows = self._rows(X)
        return np.frombuffer(self.model_.ranges(rows, coverage, self._threads)).reshape(-1, 2).copy()

    def predict_quantiles(self, X: Any, levels: ArrayLike) -> NDArray[np.float64]:
        """Each row's quantiles, with one column for each level."""
        rows = self._rows(X)
        wanted = np.ravel(levels).tolist()
        return np.frombuffer(self.model_.quantiles(rows, wanted, self._threads)).reshape(-1, len(wanted)).copy()
