"""A study's statistics, worked out again from its predictions by SciPy, baycomp and scoringrules."""

import baycomp
import effortcast
import made_up
import numpy as np
import pandas as pd
import pytest
import scoringrules
from scipy import stats
from sklearn.compose import TransformedTargetRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR

LEARNERS = ["svr", "atlm", "analogy:k=3", "lp4ee", "median"]
LEVELS = np.arange(1, 20) / 20
OPTIONS = {"mine": "svr", "validation": "kfold:3x4", "target": "hours"}

# Three folds of equal size test one row for each two that they train on.
OVERLAP = 0.5


@pytest.fixture(scope="module")
def study():
    return effortcast.compare(made_up.histories(9), LEARNERS, quantiles=LEVELS, rope=0.03, **OPTIONS)


@pytest.fixture(scope="module")
def predictions(study):
    rows = study.to_pandas("predictions")
    return rows.assign(miss=np.log(rows.predicted / rows.actual).abs()).set_index(["history", "learner"]).sort_index()


def by_split(rows):
    return rows.groupby(["repeat", "fold"]).miss.mean().to_numpy()


def corrected(values):
    error = values.std(ddof=1) * np.sqrt(1 / len(values) + OVERLAP)
    return stats.t(len(values) - 1, values.mean(), error)


def holm(p_values):
    order = np.argsort(p_values)
    stepped = np.maximum.accumulate(np.array(p_values)[order] * np.arange(len(order), 0, -1))
    return np.minimum(stepped, 1)[np.argsort(order)]


def ends(interval):
    return [interval["low"], interval["high"]]


def test_mine_against_the_baselines(study, predictions):
    for result in study["studies"]:
        rows = predictions.loc[result["history"]["name"]]
        contrasts = result["against_baselines"]
        assert sorted(own["baseline"] for own in contrasts) == sorted(LEARNERS[1:])
        for own in contrasts:
            mine, other = rows.loc["svr"], rows.loc[own["baseline"]]
            differences = by_split(mine) - by_split(other)
            assert own["difference"] == pytest.approx(differences.mean())
            assert ends(own["interval"]) == pytest.approx(corrected(differences).interval(0.95))
            assert own["p_value"] == pytest.approx(
                2 * min(baycomp.two_on_single(by_split(mine), by_split(other), runs=4))
            )
            assert own["a12"] == pytest.approx(stats.mannwhitneyu(other.miss, mine.miss).statistic / len(mine) ** 2)
        assert [own["p_holm"] for own in contrasts] == pytest.approx(holm([own["p_value"] for own in contrasts]))


def test_each_scores_interval_and_its_ranges(study, predictions):
    for result in study["studies"]:
        for learner in result["learners"]:
            rows = predictions.loc[result["history"]["name"], learner["learner"]]
            mean = corrected(by_split(rows))
            assert np.log(ends(learner["interval"])) == pytest.approx(
                np.log(rows.miss.mean()) + np.array(mean.interval(0.95)) / rows.miss.mean() - 1
            )

            actual, quantiles = np.log(rows.actual.to_numpy()), np.log(rows.filter(regex="^q").to_numpy())
            pinball = [scoringrules.quantile_score(actual, quantiles[:, at], LEVELS[at]) for at in (1, 9, 17)]
            assert learner["pinball"] == pytest.approx(np.mean(pinball), rel=1e-5)
            assert learner["crps"] == pytest.approx(scoringrules.crps_quantile(actual, quantiles, LEVELS).mean())
            interval_score = scoringrules.interval_score(actual, quantiles[:, 1], quantiles[:, 17], 0.2)
            assert learner["interval_score"] == pytest.approx(interval_score.mean(), rel=1e-5)
            # A quantile can be a past effort, which it equals only to its seven digits.
            held = (actual[:, None] <= quantiles + 1e-7).mean(axis=0)
            assert [each["share"] for each in learner["calibration"]] == pytest.approx(held)


@pytest.mark.parametrize("family", ["pairs", "against_baselines"])
def test_across_histories(study, family):
    scores = study.to_pandas().pivot(index="history", columns="learner", values="log_error")
    matchups = study["across"][family]
    for own in matchups:
        first, second = scores[own["first"]].to_numpy(), scores[own["second"]].to_numpy()
        assert own["p_value"] == pytest.approx(stats.wilcoxon(first, second).pvalue)
        assert [own["ahead"], own["behind"]] == [(first < second).sum(), (first > second).sum()]
        assert own["ratio"] == pytest.approx(stats.gmean(first / second))
        assert np.log(ends(own["ratio_interval"])) == pytest.approx(
            stats.ttest_1samp(np.log(first / second), 0).confidence_interval()
        )
        # baycomp takes more to be better. Both draw at random, with a standard error of at most 0.004 between them.
        expected = baycomp.two_on_multiple(-first, -second, rope=0.03, random_state=1)
        assert list(own["posterior"].values()) == pytest.approx(expected, abs=0.016)
    assert [own["p_holm"] for own in matchups] == pytest.approx(holm([own["p_value"] for own in matchups]))


def test_wins_ties_and_losses_are_each_historys_own_tests(study):
    tests = study.to_pandas("against baselines")
    for own in study["across"]["against_baselines"]:
        significant = tests[(tests.baseline == own["second"]) & (tests.p_holm < 0.05)].difference
        assert [own["wins"], own["ties"], own["losses"]] == [
            (significant < 0).sum(),
            9 - len(significant),
            (significant > 0).sum(),
        ]
    assert any(own["wins"] for own in study["across"]["against_baselines"])


def test_errors_with_a_unit_are_compared_by_their_ratio_and_a_bar_joins_only_ties():
    histories = {
        name: rows.assign(hours=rows.hours * 10**at) for at, (name, rows) in enumerate(made_up.histories(9).items())
    }
    study = effortcast.compare(histories, ["atlm", "lp4ee", "median"], measure="mae", no_ranges=True, target="hours")
    scores = np.log(study.to_pandas().pivot(index="history", columns="learner", values="mae"))
    for own in study["across"]["pairs"]:
        assert own["p_value"] == pytest.approx(stats.wilcoxon(scores[own["first"]], scores[own["second"]]).pvalue)
    ties = [[own["first"], own["second"]] for own in study["across"]["pairs"] if own["p_holm"] >= 0.05]
    assert study["across"]["tied"] == ties != []


def test_the_diagram_joins_exactly_the_pairs_that_the_test_does_not_tell_apart():
    learners = [*LEARNERS, "rt", "linear", "cocomo", "mean"]
    across = effortcast.compare(made_up.histories(13), learners, validation="kfold:3", no_ranges=True)["across"]
    for own in across["pairs"]:
        is_joined = any({own["first"], own["second"]} <= set(group) for group in across["tied"])
        assert is_joined == (own["p_holm"] >= 0.05)
    assert len(across["tied"]) > 1


def test_the_effect_size_does_not_depend_on_the_size_of_a_fold():
    def a12(validation):
        study = effortcast.compare(made_up.history(1, 400), ["atlm", "median"], validation=validation, no_ranges=True)
        return study["studies"][0]["pairs"][0]["a12"]

    assert a12("kfold:5") == pytest.approx(a12("kfold:100"), abs=0.01)


@pytest.mark.parametrize(("c", "gamma", "epsilon"), [(1, 1, 0.1), (100, 0.01, 0.1), (10, 0.1, 0), (0.05, 3, 0.3)])
def test_svr_is_scikit_learns(c, gamma, epsilon):
    rows = made_up.history(5, 160)
    X, y = rows.drop(columns="hours"), rows.hours
    logged = pd.get_dummies(X.assign(size=np.log(X["size"])), dtype=float)
    machine = SVR(C=c, gamma=gamma / logged.shape[1], epsilon=epsilon, tol=1e-7)
    theirs = TransformedTargetRegressor(make_pipeline(StandardScaler(), machine), func=np.log, inverse_func=np.exp)
    ours = effortcast.EffortRegressor(f"svr:c={c},gamma={gamma},epsilon={epsilon}")
    # Ours stops, as scikit-learn's does by default, within about 0.001 of the optimum in ln(effort).
    expected = theirs.fit(logged[:120], y[:120]).predict(logged[120:])
    assert ours.fit(X[:120], y[:120]).predict(X[120:]) == pytest.approx(expected, rel=0.005)
