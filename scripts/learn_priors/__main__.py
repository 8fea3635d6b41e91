"""Writes the priors of `auto`, and prints how each set does under priors that were learnt without it."""

import argparse
import json
import tempfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from . import sets, teams
from .search import Search
from .sets import Case, Trial

PRIORS = Path(__file__).resolve().parents[2] / "crates/core/src/learners/auto/priors.json"

parser = argparse.ArgumentParser(prog="python -m scripts.learn_priors", description=__doc__)
parser.add_argument("data", type=Path, help="a folder with clean/, flow/, splits/ and peers.csv")
parser.add_argument("--scorer", type=Path, default="target/release/examples/score_priors")
parser.add_argument("--tries", type=int, default=260, help="how many random priors are scored")
given = parser.parse_args()


def accuracy(cases: list[Case], left_out: Mapping[str, Mapping[str, object]], whole: Mapping[str, object]) -> None:
    peers = pd.read_csv(given.data / "peers.csv").pivot(index=["train_rows", "set"], columns="peer", values="log_error")
    cases = [case for case in cases if (case.train_rows, case.name) in peers.index]
    apart = sets.score(given.scorer, [Trial(left_out[case.family], case, case.splits) for case in cases])
    within = sets.score(given.scorer, [Trial(whole, case, case.splits) for case in cases])
    errors = pd.DataFrame({"left out": apart["log_error"], "in": within["log_error"]})
    errors.index = pd.MultiIndex.from_tuples([(case.train_rows, case.name) for case in cases], names=peers.index.names)
    print("Log error", errors.unstack(0).round(3), sep="\n")
    peers["best in hindsight"] = peers.min(axis=1)
    ratios = peers.rdiv(errors["left out"], axis=0).map(np.log).groupby("train_rows").mean().map(np.exp)
    print("Left out, over each peer's", ratios.T.round(3), sep="\n")


def with_no_history(public: list[teams.Team], left_out: Mapping[str, Mapping[str, object]], scratch: Path) -> None:
    trials = []
    for team in public:
        file = scratch / f"estimates of {team.name}.csv"
        team.items.to_csv(file, index=False)
        split = {"train": [], "test": list(range(len(team.items)))}
        trials.append(Trial(left_out[team.name], Case(team.name, "0", file, [split]), [split]))
    scores = sets.score(given.scorer, trials).set_axis([team.name for team in public])
    print("With no history, left out", scores.round(3), f"mean coverage {scores['coverage'].mean():.3f}", sep="\n")


with tempfile.TemporaryDirectory() as temporary:
    all_cases = list(sets.cases(given.data, Path(temporary)))
    all_teams = list(teams.read(given.data))
    names = sorted({case.family for case in all_cases} | {team.name for team in all_teams})
    others = {name: teams.learn([team for team in all_teams if team.name != name]) for name in names}
    search = Search(given.scorer, all_cases, others, given.tries)
    learnt = {**search.best(), "teams": teams.learn(all_teams)}
    PRIORS.write_text(json.dumps(learnt, indent=2) + "\n")
    without = {name: {**search.best(name), "teams": others[name]} for name in names}
    accuracy(all_cases, without, learnt)
    with_no_history(all_teams, without, Path(temporary))
