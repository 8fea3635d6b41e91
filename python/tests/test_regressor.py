import pickle

import effortcast
import numpy as np
import pandas as pd
import pytest
from conftest import cli
from effortcast import EffortRegressor
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.estimator_checks import check_estimator

PREDICTORS = ["function_points", "integrations", "platform", "team_experience_years", "estimated_hours"]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("learner", effortcast.learners())
def test_every_learner_keeps_scikit_learns_contract(learner):
    results = check_estimator(EffortRegressor(learner), on_fail=None)
    assert [(each["check_name"], each["exception"]) for each in results if each["status"] == "failed"] == []
    assert len(results) > 40


@pytest.mark.parametrize("learner", ["auto", "rt", "bag-mlp"])
def test_a_regressor_and_its_pickle_give_the_command_lines_numbers(learner):
    history, new = pd.read_csv("history.csv"), pd.read_csv("new.csv")
    expected = pd.DataFrame(
        cli("estimate", "history.csv", "new.csv", "--ignore=started,finished", "--learner", learner)["estimates"]
    )
    fitted = EffortRegressor(learner).fit(history[PREDICTORS], history["actual_hours"])
    for regressor in fitted, pickle.loads(pickle.dumps(fitted)):
        # A quote goes through a logarithm and back.
        np.testing.assert_allclose(regressor.predict(new[PREDICTORS]), expected["estimate"], rtol=1e-12)
        np.testing.assert_allclose(regressor.predict_interval(new[PREDICTORS]), expected[["low", "high"]], rtol=1e-12)


def test_grid_search_over_a_pipeline_with_categories_and_gaps():
    history = pd.read_csv("history.csv")
    history.loc[::7, ["platform", "integrations"]] = None
    pipeline = make_pipeline(FunctionTransformer(lambda frame: frame[PREDICTORS]), EffortRegressor())
    search = GridSearchCV(pipeline, {"effortregressor__learner": ["median", "auto"]}).fit(
        history, history["actual_hours"]
    )
    assert search.best_params_ == {"effortregressor__learner": "auto"}


@pytest.mark.parametrize("form", [np.asarray, pd.DataFrame])
def test_efforts_must_be_positive(form):
    with pytest.raises(ValueError, match="not a positive number"):
        EffortRegressor().fit(form(np.arange(6.0).reshape(-1, 1)), [1, 2, 3, 0, 5, 6])
