"""One job through the command line, Python and the web API."""

import json
import time
from functools import partial
from pathlib import Path

import effortcast
import pandas as pd

from ..serving import serving
from . import timing
from .jobs import Job

# The interfaces take turns until there have been this many turns or seconds, and each one's fastest counts.
TURNS, SECONDS = 7, 8


def through_api(binary: Path, job: Job) -> dict[str, float]:
    """The seconds from upload to result and, for an estimate, those of a form's answer after it."""
    with serving(binary) as server:
        start = time.perf_counter()
        ids = {
            key: json.loads(server.ask(f"files?name={file.name}", file.read_bytes()))["id"]
            for key, file in job.files.items()
        }
        asked = {"history": [ids.pop("history")], "options": job.options}
        reply = server.ask(job.command, asked | ids)
        if job.command in ("backtest", "compare"):
            study = f"studies/{json.loads(reply)['id']}"
            while not json.loads(server.ask(study))["done"]:
                time.sleep(0.003)
            server.ask(f"{study}/result")
        seconds = {"API": time.perf_counter() - start}
        if job.name == "estimate":
            project = pd.read_csv(job.files["new"])[:1].drop(columns="key")
            typed = asked | {"projects": json.loads(project.to_json(orient="records"))}
            seconds["form"] = timing.call(partial(server.ask, "estimate?format=html&fragment=true", typed), 0.05)
        return seconds


def in_python(job: Job, history: object) -> None:
    given = [history if key == "history" else file for key, file in job.files.items()]
    run = partial(getattr(effortcast, job.command), *given, **job.options)
    if job.output:
        run(job.output)
    else:
        run().to_json()


def measure(binary: Path, job: Job) -> dict[str, float]:
    """Python is given the history as a path and as a frame. The API saves no models."""
    histories = {"path": job.files["history"], "frame": pd.read_csv(job.files["history"])}
    turns: list[dict[str, float]] = []
    start = time.perf_counter()
    while len(turns) < TURNS and time.perf_counter() - start < SECONDS:
        cost = timing.process(*job.line(binary))
        turn = {"s": cost.wall, "MB": cost.megabytes}
        turn |= {name: timing.call(partial(in_python, job, given), 0) for name, given in histories.items()}
        turns.append(turn if job.output else turn | through_api(binary, job))
    best = pd.DataFrame(turns, columns=["s", "MB", "path", "frame", "API", "form"]).min()
    ratios = {f"{name} / CLI": best[name] / best["s"] for name in ("path", "frame", "API")}
    return {"s": best["s"], "MB": best["MB"], **ratios, "form ms": 1000 * best["form"]}
