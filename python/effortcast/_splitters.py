"""scikit-learn's cross-validators, as the table of splits that a study reads."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from effortcast.errors import UsageError
from effortcast.options import Splitter

if TYPE_CHECKING:
    import pandas as pd

    from effortcast._native import _Case


def table_of(splitter: Splitter, groups: Any, cases: Sequence[_Case]) -> pd.DataFrame:
    """``groups`` has one value for each data row of the one history."""
    import pandas as pd

    histories = {case["history"]: case for case in cases}
    if groups is not None and len(histories) > 1:
        raise UsageError('groups are for one history; for several, give validation="grouped:COLUMN"')
    lines = [(name, *line) for name, case in histories.items() for line in _lines(splitter, groups, case)]
    return pd.DataFrame(lines, columns=["history", "repeat", "fold", "row", "set"])


def _lines(splitter: Splitter, groups: Any, case: _Case) -> Iterator[tuple[int, int, int, str]]:
    import numpy as np

    rows = np.array(case["rows"])
    if groups is not None and len(groups) <= rows.max():
        raise UsageError(f"there are {len(groups)} groups; give one for each data row of {case['history']}")
    own_groups = None if groups is None else np.asarray(groups)[rows]
    repeat, fold = 0, 0
    tested: set[int] = set()
    for train, test in splitter.split(rows[:, None], np.frombuffer(case["efforts"]), own_groups):
        # A splitter does not say where a repeat ends, but none tests a row twice.
        if not tested.isdisjoint(test):
            repeat, fold, tested = repeat + 1, 0, set()
        yield from ((repeat, fold, row, "train") for row in rows[train])
        yield from ((repeat, fold, row, "test") for row in rows[test])
        tested.update(test)
        fold += 1
