"""Runs the benchmarks, and prints a table for each."""

import argparse
import tempfile
import warnings
from pathlib import Path

import pandas as pd
from effortcast import EffortcastWarning

from . import commands, learners, protocol

parser = argparse.ArgumentParser(prog="python -m scripts.benchmark", description=__doc__)
parser.add_argument("--only", choices=["protocol", "learners", "commands"])
parser.add_argument("--binary", default="target/release/effortcast")
parser.add_argument("--rows", type=int, nargs="+", default=[20, 100, 500, 6000, 60000])
parser.add_argument(
    "--history", type=Path, nargs="+", default=[], help='for the protocol: CSV files ending in "effort"'
)
given = parser.parse_args()

warnings.simplefilter("ignore", EffortcastWarning)
with tempfile.TemporaryDirectory() as folder:
    parts = {
        "protocol": protocol.run(given.binary, Path(folder), given.history),
        "learners": learners.run(given.rows),
        "commands": commands.run(given.binary, Path(folder), given.rows),
    }
    for name, rows in parts.items():
        if given.only in (None, name):
            print(pd.DataFrame(rows).to_string(index=False, na_rep="", float_format="{:,.2f}".format), end="\n\n")
