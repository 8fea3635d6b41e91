"""An answer in all its forms, which is how a result is pickled."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from effortcast._native import FORMATS, Answer
from effortcast.errors import EffortcastError, InputError

if TYPE_CHECKING:
    from effortcast._native import _Table


class Rendered:
    """It stands in for the answer, and needs nothing of the release that made it."""

    def __init__(self, answer: Answer | Rendered) -> None:
        self._files: dict[str, bytes] = {}
        for form in FORMATS:
            # A workbook has a limit on its rows.
            with suppress(EffortcastError):
                self._files[form] = answer.file(form)
        self._text = answer.text()
        self._tables = answer.tables()
        self._records = answer.records()

    def file(self, form: str) -> bytes:
        if form not in self._files:
            raise InputError(f"this result cannot be had as {form}; save it as CSV or JSON")
        return self._files[form]

    def text(self) -> str:
        return self._text

    def tables(self) -> list[_Table]:
        return self._tables

    def records(self) -> dict[str, bytes]:
        return self._records
