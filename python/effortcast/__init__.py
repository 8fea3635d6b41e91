"""Software effort estimates, ranges and learner comparisons, from a team's own finished projects.

Keyword options are the command line's flags with underscores, and have its defaults: ``target="hours"``,
``team_estimate="quoted"``, ``coverage=0.9``.
"""

from typing import TYPE_CHECKING

from effortcast._commands import backtest, estimate, inspect, learners, plan, review, train
from effortcast._compare import compare
from effortcast._native import VERSION
from effortcast._result import Result
from effortcast.errors import (
    AccessError,
    EffortcastError,
    EffortcastNote,
    EffortcastWarning,
    FitError,
    InputError,
    UsageError,
)

if TYPE_CHECKING:
    from effortcast._regressor import EffortRegressor

__version__ = VERSION
__all__ = [
    "AccessError",
    "EffortRegressor",
    "EffortcastError",
    "EffortcastNote",
    "EffortcastWarning",
    "FitError",
    "InputError",
    "Result",
    "UsageError",
    "backtest",
    "compare",
    "estimate",
    "inspect",
    "learners",
    "plan",
    "review",
    "train",
]


def __getattr__(name: str) -> object:
    # Importing scikit-learn takes longer than most estimates, so it waits until it is needed.
    if name == "EffortRegressor":
        from effortcast._regressor import EffortRegressor

        return EffortRegressor
    raise AttributeError(f"module 'effortcast' has no attribute {name!r}")
