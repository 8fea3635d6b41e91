import json
import subprocess
import sys

import pytest

pytest_plugins = ["browser.fixtures"]

COMMAND = [sys.executable, "-m", "effortcast"]


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    """Each test runs in an empty folder that holds the made-up example."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    subprocess.run([*COMMAND, "example"], check=True, capture_output=True)
    return tmp_path


def cli_text(*arguments):
    return subprocess.run([*COMMAND, *arguments, "--format", "json"], check=True, capture_output=True, text=True).stdout


def cli(*arguments):
    return json.loads(cli_text(*arguments))
