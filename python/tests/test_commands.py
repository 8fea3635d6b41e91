import signal
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import effortcast
import pandas as pd
import pytest
from conftest import cli, cli_text
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Ridge


def test_paths_give_the_command_lines_bytes():
    quote = effortcast.estimate("history.csv", "new.csv", coverage=0.9, seed=3, ignore="platform")
    assert quote.to_json() == cli_text(
        "estimate", "history.csv", "new.csv", "--coverage=0.9", "--seed=3", "--ignore=platform"
    )
    assert effortcast.compare("history.csv", ["rt", "mlp"]).to_json() == cli_text(
        "compare", "history.csv", "--learners=rt,mlp"
    )
    assert effortcast.backtest("history.csv").to_json() == cli_text("backtest", "history.csv")
    assert effortcast.inspect("history.csv").to_json() == cli_text("inspect", "history.csv")


def test_data_frames_dicts_and_models_give_the_files_numbers():
    expected = cli("estimate", "history.csv", "new.csv")["estimates"]
    history = pd.read_csv(
        "history.csv", parse_dates=["started", "finished"], index_col="project", dtype={"platform": "category"}
    )
    history["integrations"] = history["integrations"].astype("Int64")
    history["actual_hours"] = pd.to_timedelta(history["actual_hours"], unit="h")
    new = pd.read_csv("new.csv")
    assert effortcast.estimate(history, new)["estimates"] == expected
    with pytest.warns(effortcast.EffortcastWarning, match="holds your past projects"):
        effortcast.train(history, "model.json")
    assert effortcast.estimate("model.json", new.to_dict("records"))["estimates"] == expected


def test_workbooks_from_other_writers_give_the_same_numbers():
    import xlwt

    history = pd.read_csv("history.csv")
    history.to_excel("history.ods", index=False)
    history.to_excel("history.xlsx", startrow=2, startcol=1, index=False)
    book = xlwt.Workbook()
    sheet = book.add_sheet("Projects")
    for row, cells in enumerate([list(history), *history.to_numpy().tolist()]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save("history.xls")
    totals = [effortcast.estimate(f"history.{kind}", "new.csv")["total"] for kind in ("csv", "ods", "xlsx", "xls")]
    assert totals[1:] == totals[:1] * 3


def test_results_become_tables_pages_and_files(desk):
    quote = effortcast.estimate("history.csv", "new.csv")
    assert quote.to_pandas()["expected"].tolist() == [each["expected"] for each in quote["estimates"]]
    assert set(quote.to_pandas("drivers")["name"]) == set(pd.read_csv("new.csv")["project"])
    assert "should take about" in quote._repr_html_()
    quote.save("quote.xlsx")
    assert pd.read_excel("quote.xlsx", "Estimates")["Project"][0] == "Customer portal"
    with pytest.raises(effortcast.InputError, match="is an input"):
        quote.save(desk / "new.csv")


def test_notices_are_warnings_at_the_callers_line():
    history = pd.read_csv("history.csv").assign(cost=lambda frame: frame["actual_hours"] * 85)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        effortcast.estimate(history, "new.csv")
    assert [(each.category, each.filename) for each in caught] == [(effortcast.EffortcastWarning, __file__)]
    assert '"cost"' in str(caught[0].message)


@pytest.mark.parametrize(
    ("history", "options", "error", "text"),
    [
        ("nowhere.csv", {}, effortcast.AccessError, "nowhere.csv"),
        ("history.csv", {"target": "days"}, effortcast.InputError, 'no column "days"'),
        ("history.csv", {"taget": "days"}, effortcast.UsageError, 'no option "taget"'),
        ("history.csv", {"coverage": "high"}, effortcast.UsageError, '"coverage" cannot be'),
        ("history.csv", {"learner": "cocomo", "use": "platform"}, effortcast.FitError, "column of sizes"),
        (42, {}, effortcast.UsageError, "a path or a pandas DataFrame"),
    ],
)
def test_errors_are_specific(history, options, error, text):
    with pytest.raises(error, match=text):
        effortcast.estimate(history, "new.csv", **options)


def test_scikit_learn_regressors_meet_the_same_splits():
    learners = ["median", ("their median", DummyRegressor(strategy="median")), Ridge()]
    study = effortcast.compare("history.csv", learners, validation="kfold:5x2")
    scores = study.to_pandas().set_index("learner")["mae"]
    assert scores["their median"] == pytest.approx(scores["median"], rel=1e-12)
    assert scores["Ridge"] < scores["median"] / 2
    assert len(study.to_pandas("predictions")) == 3 * 2 * 40
    with ThreadPoolExecutor(2) as executor:
        assert (
            effortcast.compare("history.csv", learners, validation="kfold:5x2", executor=executor).to_json()
            == study.to_json()
        )


def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c():
    # A shell starts background jobs with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer can fire only if the interpreter is free, and the study would otherwise take hours.
    threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        effortcast.compare("history.csv", "ncl:epochs=100000", grid="full")


def test_a_remedy_is_a_keyword_in_python_and_data_in_json():
    history = pd.read_csv("history.csv").assign(duration=lambda frame: frame["actual_hours"] // 7)
    with pytest.warns(effortcast.EffortcastWarning, match=r'keep it \(keep=\["duration"\]\)'):
        notices = effortcast.inspect(history)["notices"]
    [leak] = [notice for notice in notices if notice["code"] == "leak"]
    assert leak["columns"] == ["duration"]
    assert leak["remedy"] == [{"action": "set", "option": "keep", "value": ["duration"]}]
    with pytest.raises(effortcast.InputError, match=r"\(target=\.\.\.\)"):
        effortcast.inspect(history, target="absent")


def test_frames_of_facts_and_time_entries_join_as_files_do():
    items = pd.DataFrame({"ticket": [f"OPS-{n}" for n in range(1, 9)], "points": [1, 2, 3, 5, 8, 2, 3, 13]})
    facts = pd.DataFrame({"ticket": items["ticket"][::-1], "kind": ["Bug", "Story"] * 4})
    entries = items.loc[items.index.repeat(items["points"]), ["ticket"]].assign(
        date=pd.date_range("2025-01-01", periods=37), duration=pd.Timedelta(minutes=90)
    )
    for name, frame in [("items", items), ("facts", facts), ("entries", entries.assign(duration="1:30"))]:
        frame.to_csv(f"{name}.csv", index=False)
    with pytest.warns(effortcast.EffortcastWarning):
        history = effortcast.inspect(items, join=facts, time=entries)["history"]
    assert (history["rows_used"], history["target_sum"], history["predictors"]) == (8, 37 * 1.5, ["points", "kind"])
    from_files = cli("inspect", "items.csv", "--join=facts.csv", "--time=entries.csv")["history"]
    assert from_files["data_hash"] == history["data_hash"]
