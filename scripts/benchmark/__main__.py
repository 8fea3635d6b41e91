"""Runs the benchmarks, and prints a table for each."""

import argparse
import tempfile
import warnings
from pathlib import Path

import pandas as pd
from effortcast import EffortcastWarning

from . import app, commands, learners, long, made_up, plans, protocol, suite, timesheets, titles
from .made_up import Shape

SHAPES = [Shape(20), Shape(100), Shape(500), Shape(6000), Shape(60_000), Shape(500, 300), Shape(6000, teams=2000)]
PROTOCOL_SHAPES = [Shape(25, 5), Shape(27, 9), Shape(40, 30)]
TITLES = 6000

parser = argparse.ArgumentParser(prog="python -m scripts.benchmark", description=__doc__)
parser.add_argument(
    "--only",
    choices=[
        "protocol",
        "learners",
        "commands",
        "growth",
        "long",
        "interfaces",
        "timesheets",
        "plans",
        "titles",
        "app",
        "suite",
    ],
)
parser.add_argument("--build", type=Path, default="target/release", help="where cargo put the programs")
parser.add_argument("--shapes", type=Shape.parse, nargs="*", help="made-up histories, as ROWSxNUMBERS[xCATEGORIES]")
parser.add_argument("--learners", nargs="+", default=[])
parser.add_argument("--history", type=Path, nargs="+", default=[], help='for the protocol: CSV files with an "effort"')
parser.add_argument("--real", type=Path, nargs="+", default=[], help="for the commands: the same")
parser.add_argument("--data", type=Path, help="the folder of the public sets, as `datasets fetch` fills it")
given = parser.parse_args()

warnings.simplefilter("ignore", EffortcastWarning)
with tempfile.TemporaryDirectory() as temporary:
    folder, binary = Path(temporary), given.build / "effortcast"
    shapes = SHAPES if given.shapes is None else given.shapes
    histories = {str(shape): made_up.tasks(shape) for shape in shapes}
    histories |= {"titles": made_up.titled(TITLES)} if given.shapes is None else {}
    histories |= {path.stem: pd.read_csv(path) for path in given.real}
    parts = {
        "protocol": protocol.run(binary, folder, given.history, PROTOCOL_SHAPES if given.shapes is None else shapes),
        "learners": learners.run(given.build / "examples/time_fits", folder, shapes, given.learners),
        "commands": commands.run(binary, folder, histories),
        "growth": commands.growth(binary, folder, histories),
        "long": long.run(binary, folder, histories),
        "interfaces": commands.each_learner(binary, folder, given.learners),
        "timesheets": timesheets.run(binary, folder),
        "plans": plans.run(binary, folder),
        "titles": titles.run(binary, folder),
        "app": app.run(binary),
        "suite": suite.run(binary, given.data) if given.data else iter([]),
    }
    for name, rows in parts.items():
        if given.only in (None, name):
            table = pd.DataFrame(rows).to_string(index=False, na_rep="", float_format="{:,.3f}".format)
            print(table, end="\n\n", flush=True)
