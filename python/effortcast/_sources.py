"""Paths, data frames and keywords, in the form that the native module takes."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from effortcast._native import Source
from effortcast.errors import UsageError
from effortcast.options import Data

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray

    from effortcast._native import _Series


def seed_of(state: Any) -> Any:
    """A seed as it is, or the next one from one of NumPy's generators."""
    draw = getattr(state, "integers", None) or getattr(state, "randint", None)
    return state if draw is None else int(draw(2**31 - 1))


def doubles(values: Any) -> NDArray[np.float64]:
    """An array as the native module reads it, which is usually the array itself."""
    import numpy as np

    return np.require(values, np.float64, ["C", "A"])


def columns(frame: pd.DataFrame) -> list[_Series]:
    """Each column as numbers, or as indices into its distinct texts."""
    import pandas as pd

    def column(name: object, values: pd.Series[Any]) -> _Series:
        if pd.api.types.is_any_real_numeric_dtype(values.dtype):
            # pandas' own types of number turn their gaps into NaN.
            return str(name), doubles(values.array), None, False
        codes, distinct = pd.factorize(values)
        texts = [f"{text.total_seconds()}s" if isinstance(text, pd.Timedelta) else str(text) for text in distinct]
        return str(name), doubles(codes), texts, isinstance(values.dtype, pd.CategoricalDtype)

    return [column(name, values) for name, values in frame.items()]


class Sources:
    """Opens a call's inputs, and remembers which files they were, so that saving never overwrites one."""

    def __init__(self) -> None:
        self.paths: list[Path] = []

    def one(self, data: Data, name: str) -> Source:
        """A file, or a data frame that messages call ``name``. An index with a name counts as a column."""
        if isinstance(data, str | os.PathLike):
            self.paths.append(Path(data).absolute())
            return Source.open(data)
        import pandas as pd

        if not isinstance(data, pd.DataFrame):
            raise UsageError(f"{name} is a {type(data).__name__}; give a path or a pandas DataFrame")
        named = [level for level in data.index.names if level is not None and level not in data.columns]
        return Source.table(name, columns(data.reset_index(level=named) if named else data))

    def several(self, data: Data | Sequence[Data], name: str) -> list[Source]:
        """One input, or a list of them."""
        return [self.one(part, name) for part in (data if isinstance(data, list | tuple) else [data])]  # type: ignore[arg-type]

    def joined(self, keywords: Mapping[str, Any]) -> list[Source]:
        """What ``join`` and ``time`` add to a history."""
        join, time = keywords.get("join"), keywords.get("time")
        columns = [] if join is None else [source.as_columns() for source in self.several(join, "join")]
        entries = [] if time is None else [source.as_time() for source in self.several(time, "time")]
        return columns + entries

    def history(self, data: Data | Sequence[Data], keywords: Mapping[str, Any]) -> list[Source]:
        """A history's inputs, with those that the keywords add."""
        return self.several(data, "history") + self.joined(keywords)

    def options(self, keywords: Mapping[str, Any]) -> str:
        """Keywords as JSON, over those of any ``settings`` file."""
        given = {key: value for key, value in keywords.items() if value is not None and key not in ("join", "time")}
        if "seed" in given:
            given["seed"] = seed_of(given["seed"])
        if "windows" in given:
            windows = given["windows"]
            given["windows"] = [str(size) for size in ([windows] if isinstance(windows, int | str) else windows)]
        saved = {}
        if "settings" in given:
            settings = json.loads(self.one(given.pop("settings"), "settings").settings())
            saved = settings["read"] | (settings["proposal"] if given.get("for_client") else {})
        for key in ("assumptions", "exclusions"):
            if key in saved and key in given:
                given[key] = [*saved[key], *([given[key]] if isinstance(given[key], str) else given[key])]
        if isinstance(given.get("rates"), Mapping):
            given["rates"] = [f"{value}={rate}" for value, rate in given["rates"].items()]
        # NumPy's scalars and arrays, and pandas' indices, all have tolist().
        return json.dumps(
            saved | given, default=lambda value: value.tolist() if hasattr(value, "tolist") else str(value)
        )
