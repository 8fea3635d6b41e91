"""Check that two builds give the same JSON for every command: ``same_results.py OLD NEW [PUBLIC_DATA]``.

The newer may add keys and reword its notices. Run it around a change that should move no result.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
LEARNERS = [
    "auto",
    "median",
    "linear",
    "decision-table",
    "rt",
    "mlp",
    "rbf",
    "bag-rt",
    "ncl",
    "atlm",
    "lp4ee",
    "analogy",
    "cocomo",
    "forest",
    "boost",
]
PAPER = "--protocol minku-yao --grid quick --analyses --rerun-selected"

# Larger histories take minutes to compare.
MOST_COMPARED_BYTES = 40_000


def on_examples() -> Iterator[str]:
    history, new = EXAMPLES / "history.csv", EXAMPLES / "new.csv"
    yield f"inspect {history}"
    yield f"backtest {history}"
    yield f"estimate {history} {new} --budget 6000 --rate 90"
    yield f"estimate {history} {new} --for-client --rate 90"
    yield f"estimate {history} --set platform=Web --set function_points= --set integrations=40"
    yield from (f"estimate {history} {new} --learner {learner}" for learner in LEARNERS)
    for flags in ["--analyses --rerun-selected", PAPER, "--protocol saini-khalid", "--learners rt rbf --search swarm"]:
        yield f"compare {history} {flags}"
    for validation in ["loo --measure rmse", "chronological", "grouped:platform", "kfold:5x2 --measure interval_score"]:
        yield f"compare {history} --learners auto atlm rt --validation {validation}"


def on_public(data: Path) -> Iterator[str]:
    for history in sorted((data / "clean").iterdir()):
        yield f"inspect {history} --target effort"
        if history.stem != "cesaw":
            yield f"estimate {history} {history} --target effort"
    for history in sorted((data / "raw").iterdir()):
        yield f"inspect {history}"
        if history.stat().st_size <= MOST_COMPARED_BYTES:
            yield f"compare {history} --learners median atlm rt"
    yield f"backtest {data}/clean/sip_dated.csv"
    yield f"backtest {data}/raw/jira_spring1.csv"
    yield f"compare {data}/clean --splits {data}/splits --target effort --learners auto lp4ee analogy cocomo"
    yield f"replicate minku-yao --data {data}/raw --grid quick"
    yield f"replicate saini-khalid --data {data}/raw"


def result(binary: Path, command: str) -> Any:
    """A command's JSON, or its exit status if it gives none."""
    with tempfile.TemporaryDirectory() as cache:
        line = [str(binary), *command.split(), "--format", "json"]
        done = subprocess.run(line, capture_output=True, env={"XDG_CACHE_HOME": cache})
    return done.returncode or json.loads(done.stdout)


def differences(old: Any, new: Any, place: str = "") -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - {"message"}:
            yield from differences(old[key], new.get(key, "nothing"), f"{place}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for at, (before, after) in enumerate(zip(old, new, strict=True)):
            yield from differences(before, after, f"{place}[{at}]")
    elif old != new:
        yield f"{place} was {str(old)[:80]}, and is {str(new)[:80]}"


def first_difference(binaries: list[Path], command: str) -> str | None:
    old, new = (result(binary, command) for binary in binaries)
    return next((f"{command}: {difference}" for difference in differences(old, new)), None)


if __name__ == "__main__":
    paths = [Path(name).resolve() for name in sys.argv[1:]]
    commands = [*on_examples(), *(command for data in paths[2:] for command in on_public(data))]
    with ThreadPoolExecutor(2) as pool:
        found = [text for text in pool.map(lambda command: first_difference(paths[:2], command), commands) if text]
    print(*found, f"{len(commands) - len(found)} of {len(commands)} results are the same", sep="\n")
    sys.exit(bool(found))
