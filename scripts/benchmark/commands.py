"""Each command through the command line, Python and the web API, and reading against pandas."""

import json
import re
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import effortcast
import pandas as pd

from . import made_up, timing


def ask(server: str, path: str, body: bytes | None = None) -> Any:
    request = urllib.request.Request(f"{server}/api/{path}", body, {"Content-Type": "application/json"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
        return json.load(reply)


def through_api(server: str, command: str, files: Sequence[Path]) -> tuple[float, float | None]:
    """The seconds from upload to result and, for an estimate, those of an answer to the form after it."""
    start = time.perf_counter()
    history, *new = [ask(server, f"files?name={file.name}", file.read_bytes())["id"] for file in files]
    reply = ask(server, command, json.dumps({"history": [history], "new": next(iter(new), None)}).encode())
    if command in ("backtest", "compare"):
        while not ask(server, f"studies/{reply['id']}")["done"]:
            time.sleep(0.005)
        ask(server, f"studies/{reply['id']}/result")
    took = time.perf_counter() - start
    if not new:
        return took, None
    typed = json.dumps({"history": [history], "projects": pd.read_csv(files[1])[:1].to_dict("records")}).encode()
    return took, timing.call(partial(ask, server, "estimate", typed))


def run(binary: str, folder: Path, sizes: Sequence[int]) -> Iterator[dict[str, object]]:
    shapes = {f"{size:,} rows": made_up.tasks(size) for size in sizes}
    shapes |= {"500 × 300 columns": made_up.tasks(500, 300), "6,000, 2,000 teams": made_up.tasks(6000, owners=2000)}
    with subprocess.Popen(
        [binary, "serve", "--port", "0"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as serve:
        try:
            assert serve.stdout is not None
            server = re.findall(r"http://[\w.]+:\d+", serve.stdout.readline())[0]
            for shape, history in shapes.items():
                past, new = folder / "history.csv", folder / "new.csv"
                history.to_csv(past, index=False)
                history[:3].drop(columns=["effort", "started", "finished"]).to_csv(new, index=False)
                pandas = timing.process(
                    sys.executable, "-c", f"import pandas; pandas.read_csv({str(past)!r}).describe()"
                )
                jobs = {"inspect": [past], "estimate": [past, new], "backtest": [past]}
                for command, files in (jobs | {"compare": [past]} if len(history) <= 100 else jobs).items():
                    line = timing.process(binary, command, *files, "--format", "json")
                    api, form = through_api(server, command, files)
                    inspecting = command == "inspect"
                    yield {
                        "history": shape,
                        "command": command,
                        "s": line.wall,
                        "MB": line.megabytes,
                        "Python / CLI": timing.call(partial(getattr(effortcast, command), *files)) / line.wall,
                        "API / CLI": api / line.wall,
                        "form ms": form and 1000 * form,
                        "× pandas": pandas.wall / line.wall if inspecting else None,
                        "MB / pandas": line.megabytes / pandas.megabytes if inspecting else None,
                    }
        finally:
            serve.terminate()
