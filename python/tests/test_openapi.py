"""The API's description fits what is answered. Its results are the command line's, so those are what is checked."""

import json
import subprocess
from urllib.request import ProxyHandler, build_opener

import pytest
from conftest import COMMAND, cli
from jsonschema import Draft202012Validator, ValidationError

ESTIMATE = ("/api/estimate", "post")
STUDY = ("/api/studies/{id}/result", "get")


@pytest.fixture(scope="module")
def description(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    with subprocess.Popen(
        [*COMMAND, "serve", "--port=0", f"--data-dir={folder}"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = server.stdout.readline().split()[1].split("/?")[0]
            return json.load(build_opener(ProxyHandler({})).open(f"{address}/api/openapi.json"))
        finally:
            server.kill()


def validate(description, route, result):
    path, method = route
    schema = description["paths"][path][method]["responses"]["200"]["content"]["application/json"]["schema"]
    Draft202012Validator(schema | {"components": description["components"]}).validate(result)


@pytest.mark.parametrize(
    ("route", "line"),
    [
        (("/api/inspect", "post"), "inspect history.csv"),
        (ESTIMATE, "estimate history.csv new.csv --budget 6000 --rate 90"),
        (ESTIMATE, "estimate history.csv new.csv --learner rt --ignore estimated_hours"),
        (ESTIMATE, "estimate history.csv new.csv --rate 90 --margin 0.2"),
        (ESTIMATE, "estimate history.csv new.csv --for-client --rate 90"),
        (("/api/plan", "post"), "plan tracker.csv --today 2026-10-07 --deadline 2026-12-01"),
        (STUDY, "backtest history.csv"),
        (STUDY, "compare history.csv --learners median atlm --validation loo --pred 10"),
        (STUDY, "compare history.csv --protocol minku-yao --grid none --analyses --rerun-selected"),
    ],
)
def test_a_result_fits_its_schema(description, route, line):
    validate(description, route, cli(*line.split()))


def test_the_schemas_reach_into_figures_and_notices(description):
    quote = cli("estimate", "history.csv", "new.csv")
    for change in [
        {"total": quote["total"] | {"low": "little"}},
        {"notices": [{"level": "shout", "code": "loud", "message": "Too loud."}]},
    ]:
        with pytest.raises(ValidationError):
            validate(description, ESTIMATE, quote | change)
