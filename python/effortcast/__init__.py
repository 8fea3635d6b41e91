"""Software effort estimates, ranges and learner comparisons, from a team's own finished projects.

Keyword options are the command line's flags with underscores, and have its defaults: ``target="hours"``,
``team_estimate="quoted"``, ``coverage=0.9``.
"""

import importlib

from effortcast._native import VERSION
from effortcast.errors import (
    AccessError,
    EffortcastError,
    EffortcastNote,
    EffortcastWarning,
    FitError,
    InputError,
    UsageError,
)

# Not the one of `typing`, whose import the command would wait for.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from effortcast import options as options
    from effortcast._commands import backtest, estimate, inspect, learners, plan, review, train
    from effortcast._compare import compare
    from effortcast._regressor import EffortRegressor
    from effortcast._result import Result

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


# The module of each name that is not in `_commands`.
_MODULES = {"compare": "_compare", "EffortRegressor": "_regressor", "Result": "_result"}


def __getattr__(name: str) -> object:
    # Imports take longer than most estimates, and the command needs none, so each waits until it is used.
    if name == "options":
        return importlib.import_module("effortcast.options")
    if name not in __all__:
        raise AttributeError(f"module 'effortcast' has no attribute {name!r}")
    return getattr(importlib.import_module(f"effortcast.{_MODULES.get(name, '_commands')}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__, "options"})
