"""Each command and learner through the command line, Python and the web API, and reading against pandas."""

import json
import sys
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import effortcast
import pandas as pd

from ..serving import serving
from . import made_up, timing
from .made_up import Shape

# The interfaces take turns until there have been this many turns or seconds, and each one's fastest counts.
TURNS, SECONDS = 9, 15


def through_api(binary: Path, command: str, files: Sequence[Path], options: dict[str, Any]) -> dict[str, float]:
    """The seconds from upload to result and, for an estimate, those of the form's answer after it."""
    with serving(binary) as server:
        start = time.perf_counter()
        history, *new = [json.loads(server.ask(f"files?name={file.name}", file.read_bytes()))["id"] for file in files]
        asked = {"history": [history], "options": options}
        reply = server.ask(command, asked | {"new": next(iter(new), None)})
        if command in ("backtest", "compare"):
            study = f"studies/{json.loads(reply)['id']}"
            while not json.loads(server.ask(study))["done"]:
                time.sleep(0.003)
            server.ask(f"{study}/result")
        seconds = {"API": time.perf_counter() - start}
        if new:
            typed = asked | {"projects": pd.read_csv(files[1])[:1].to_dict("records")}
            seconds["form"] = timing.call(partial(server.ask, "estimate?format=html&fragment=true", typed), 0.05)
        return seconds


def interfaces(binary: Path, command: str, files: Sequence[Path], **options: str) -> dict[str, Any]:
    """One command through each interface. The API does not save models, and Python is given a path and a frame."""
    saves, frame = command == "train", pd.read_csv(files[0])
    flags = [part for name, value in options.items() for part in (f"--{name}", value)]
    line = [binary, command, files[0], "-o", files[1]] if saves else [binary, command, *files, "--format", "json"]

    def in_python(history: object) -> None:
        result = getattr(effortcast, command)(history, *files[1:], **options)
        if not saves:
            result.to_json()

    turns: list[dict[str, float]] = []
    start = time.perf_counter()
    while len(turns) < TURNS and time.perf_counter() - start < SECONDS:
        cost = timing.process(*line, *flags)
        turn = {"s": cost.wall, "MB": cost.megabytes}
        turn |= {
            name: timing.call(partial(in_python, given), 0) for name, given in [("path", files[0]), ("frame", frame)]
        }
        turns.append(turn if saves else turn | through_api(binary, command, files, options))
    best = pd.DataFrame(turns, columns=["s", "MB", "path", "frame", "API", "form"]).min()
    ratios = {f"{name} / CLI": best[name] / best["s"] for name in ("path", "frame", "API")}
    return {"s": best["s"], "MB": best["MB"], **ratios, "form ms": 1000 * best["form"]}


def write(shape: Shape, folder: Path) -> tuple[Path, Path]:
    history, past, new = made_up.tasks(shape), folder / "history.csv", folder / "new.csv"
    history.to_csv(past, index=False)
    history[:3].drop(columns=["effort", "started", "finished"]).to_csv(new, index=False)
    return past, new


def beside_pandas(past: Path, ours: dict[str, Any]) -> dict[str, float]:
    """Against starting pandas to read and describe a file, and against the same in a running interpreter."""
    started = timing.process(sys.executable, "-c", f"import pandas; pandas.read_csv({str(past)!r}).describe()")
    running = timing.call(lambda: pd.read_csv(past, parse_dates=["started", "finished"]).describe(include="all"))
    return {
        "× pandas": started.wall / ours["s"],
        "× pandas, running": running / (ours["s"] * ours["path / CLI"]),
        "MB / pandas": ours["MB"] / started.megabytes,
    }


def run(binary: Path, folder: Path, shapes: Sequence[Shape]) -> Iterator[dict[str, object]]:
    for shape in shapes:
        past, new = write(shape, folder)
        given = {"inspect": [], "estimate": [new], "train": [folder / "model.json"], "backtest": [], "compare": []}
        for command, others in given.items():
            ours = interfaces(binary, command, [past, *others])
            reading = beside_pandas(past, ours) if command == "inspect" else {}
            yield {"shape": str(shape), "command": command} | ours | reading


def each_learner(binary: Path, folder: Path, only: Sequence[str]) -> Iterator[dict[str, object]]:
    """An estimate from 500 tasks, with tuning and a track record."""
    files = write(Shape(500), folder)
    for learner in only or effortcast.learners():
        yield {"estimate with": learner} | interfaces(binary, "estimate", files, learner=learner)
