"""What a researcher does from Python."""

import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import effortcast
import made_up
import numpy as np
import pandas as pd
import pytest
from conftest import cli
from effortcast import options
from sklearn.base import BaseEstimator
from sklearn.model_selection import GroupKFold, RepeatedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


class PastQuantiles(BaseEstimator):
    def fit(self, X, y):
        self.efforts_ = y
        return self

    def predict(self, X):
        return np.full(len(X), np.median(self.efforts_))

    def predict_quantiles(self, X, levels):
        # In the wrong order, as quantiles that were fitted one by one can be.
        return np.tile(np.quantile(self.efforts_, levels)[::-1], (len(X), 1))


class FailsOnLongHistories(PastQuantiles):
    def fit(self, X, y):
        if len(y) > 19:
            raise np.linalg.LinAlgError("Singular matrix")
        return super().fit(X, y)


class Counting(ThreadPoolExecutor):
    calls = 0

    def submit(self, *call):
        self.calls += 1
        return super().submit(*call)


def test_a_methods_quantiles_are_scored_and_it_is_timed():
    mine = make_pipeline(StandardScaler(), PastQuantiles())
    study = effortcast.compare(
        "history.csv", ["atlm", ("mine", mine)], validation="loo", measure="crps", quantiles=[0.25, 0.5], times=True
    )
    efforts = pd.read_csv("history.csv").actual_hours.to_numpy()
    expected = [np.quantile(np.delete(efforts, row), 0.25) for row in range(len(efforts))]
    assert study.to_pandas("predictions").query("learner == 'mine'")["q0.25"].tolist() == pytest.approx(expected)
    assert study.to_pandas()[["crps", "pinball", "coverage", "rank"]].notna().all(axis=None)
    assert study.to_pandas("times").learner.tolist() == ["atlm", "mine"]


def test_an_exception_is_a_recorded_failure():
    with pytest.warns(effortcast.EffortcastWarning, match="LinAlgError: Singular matrix"):
        study = effortcast.compare(
            made_up.histories(3),
            ["atlm", "median", ("mine", FailsOnLongHistories())],
            validation="kfold:3",
            mine="mine",
        )
    assert [len(result["failures"]) for result in study["studies"]] == [0, 0, 1]
    assert study["studies"][2]["failures"][0]["splits"] == 3
    assert study["across"]["learners"] == ["atlm", "median"]


def test_a_study_resumes_with_or_without_an_executor():
    def run(executor):
        return effortcast.compare("history.csv", ["rt", "svr"], resume="saved", executor=executor).to_json()

    with Counting() as first, Counting() as second:
        whole = run(first)
        units = sorted(Path("saved").glob("*/*.json"))
        units[0].unlink()
        assert run(second) == whole
        assert [first.calls, second.calls] == [len(units), 1]
    units[1].unlink()
    assert run(None) == whole == effortcast.compare("history.csv", ["rt", "svr"]).to_json()
    assert units[1].exists()


def test_splits_and_predictions_are_exported_as_the_command_line_does():
    assert effortcast.compare("history.csv", "none", export_splits="ours.csv") is None
    effortcast.compare("history.csv", "atlm", splits="ours.csv", predictions="predicted.csv")
    cli("compare", "history.csv", "--learners=atlm", "--export-splits=theirs.csv", "--predictions=expected.csv")
    assert Path("ours.csv").read_bytes() == Path("theirs.csv").read_bytes()
    assert Path("predicted.csv").read_bytes() == Path("expected.csv").read_bytes()
    with pytest.raises(effortcast.EffortcastError):
        effortcast.compare("history.csv", "atlm", predictions="history.csv")


def test_a_splitter_gives_the_splits():
    history = pd.read_csv("history.csv")
    splitter = RepeatedKFold(n_splits=4, n_repeats=2, random_state=3)
    tested = (
        effortcast.compare(history, "median", splits=splitter).to_pandas("predictions").groupby(["repeat", "fold"]).row
    )
    assert [*tested.groups] == [(repeat, fold) for repeat in range(2) for fold in range(4)]
    assert [rows.tolist() for _, rows in tested] == [test.tolist() for _, test in splitter.split(history)]

    grouped = effortcast.compare(history, "median", splits=GroupKFold(3), groups=history.platform).to_pandas(
        "predictions"
    )
    assert history.platform[grouped.row].groupby(grouped.fold.to_numpy()).nunique().tolist() == [1, 1, 1]


def test_a_random_state_is_a_seed():
    history = made_up.history(1)

    def predicted(state):
        forest = effortcast.EffortRegressor("forest:trees=3", random_state=state)
        return forest.fit(history[["size"]], history.hours).predict(history[["size"]]).tolist()

    assert (
        predicted(np.random.RandomState(1))
        == predicted(np.random.RandomState(1))
        != predicted(np.random.RandomState(2))
    )
    seeds = [
        effortcast.compare(history, "median", seed=np.random.default_rng(seed))["plan"]["seed"] for seed in (1, 1, 2)
    ]
    assert seeds[0] == seeds[1] != seeds[2]


def test_a_result_pickles_whole():
    for result in (
        effortcast.compare("history.csv", ["atlm", "median"]),
        effortcast.estimate("history.csv", "new.csv"),
    ):
        copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(result))))
        assert (copy.to_json(), repr(copy)) == (result.to_json(), repr(result))
        assert copy.to_pandas().equals(result.to_pandas())
        copy.save("copy.tex")
        result.save("result.tex")
        assert Path("copy.tex").read_bytes() == Path("result.tex").read_bytes()


@pytest.mark.parametrize("command", ["estimate", "plan", "review", "backtest", "inspect", "train", "compare"])
def test_the_typed_options_are_the_commands_own(command):
    arguments = {"review": ["history.csv", "history.csv"], "train": ["history.csv", "model.json"]}
    with pytest.raises(effortcast.UsageError) as refusal:
        getattr(effortcast, command)(*arguments.get(command, ["history.csv"]), unheard_of=1)
    known = set(re.split("the options are ", str(refusal.value))[1].split(", ")) - {"learners", "timed"}
    in_python = {"join", "time", "settings"}
    if command == "compare":
        in_python |= {
            "data",
            "isbsg",
            "outside",
            "splits",
            "groups",
            "export_splits",
            "predictions",
            "times",
            "resume",
            "executor",
            "threads",
        }
    assert set(getattr(options, f"{command.title()}Options").__annotations__) == known | in_python
