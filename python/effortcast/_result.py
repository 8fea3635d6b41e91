"""What a command found."""

from __future__ import annotations

import html
import io
import json
import warnings
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from effortcast import _native
from effortcast._rendered import Rendered
from effortcast.errors import EffortcastNote, EffortcastWarning, UsageError

if TYPE_CHECKING:
    import pandas as pd

    from effortcast.options import PathLike

_COUNTS = ("rank", "row", "missing", "learnt_from", "ahead", "behind", "wins", "ties", "losses")


def warn(notices: list[tuple[bool, str]], depth: int) -> None:
    """Raise each notice as a warning, ``depth`` calls up from the caller."""
    for is_warning, message in notices:
        warnings.warn(message, EffortcastWarning if is_warning else EffortcastNote, stacklevel=depth + 2)


class Result:
    """A quote, plan, review, comparison, backtest or inspection. Index it as you would the command line's JSON."""

    def __init__(self, answer: _native.Answer, inputs: list[Path]) -> None:
        self._answer: _native.Answer | Rendered = answer
        self._inputs = inputs
        warn(answer.notices(), depth=2)

    def __getstate__(self) -> dict[str, Any]:
        return {"_answer": Rendered(self._answer), "_inputs": self._inputs}

    @cached_property
    def _data(self) -> dict[str, Any]:
        return self.to_dict()

    def __getitem__(self, key: str) -> Any:
        return self._data[key]

    def to_json(self) -> str:
        """The same text as ``--format json``."""
        return self._answer.file("json").decode()

    def to_dict(self) -> dict[str, Any]:
        """That JSON, parsed."""
        parsed: dict[str, Any] = json.loads(self.to_json())
        return parsed

    def to_pandas(self, table: str | None = None) -> pd.DataFrame:
        """The main table, unrounded, or another by name.

        A quote also has ``"total"``, ``"drivers"`` and ``"similar projects"``; an inspection
        ``"rows left out"``; a comparison ``"pairs"`` and ``"predictions"`` and, where it has them, ``"across"``,
        ``"against baselines"``, ``"calibration"``, ``"curves"`` and ``"times"``.
        """
        import pandas as pd

        if table in ("predictions", "times") and (record := self._answer.records().get(table)):
            exact = {"history": str, "learner": str, "actual": float, "predicted": float}
            return pd.read_csv(io.BytesIO(record), converters=exact)
        tables = {title.lower(): (columns, rows) for title, columns, rows in self._answer.tables()}
        name = table or next(iter(tables))
        if name not in tables:
            raise UsageError(f'this result has no table "{table}"; choose from {", ".join(tables)}')
        columns, rows = tables[name]
        frame = pd.DataFrame(rows, columns=columns)
        counts = [column for column in columns if column in _COUNTS]
        return frame.astype({column: "Int64" if frame[column].isna().any() else "int64" for column in counts})

    def save(self, path: PathLike) -> None:
        """Write a file in the form of its extension: html, xlsx, csv, json, md, tex or txt."""
        _native.save(path, self._inputs, self._answer.file(_native.format_of(path)))

    def __repr__(self) -> str:
        return self._answer.text()

    def _repr_html_(self) -> str:
        # In a frame of its own, the report's styles and the notebook's leave each other alone.
        page = html.escape(self._answer.file("html").decode())
        style = "width:100%;height:40rem;border:0"
        return f'<div><iframe sandbox title="effortcast" srcdoc="{page}" style="{style}"></iframe></div>'
