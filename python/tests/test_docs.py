"""The docs' examples run as written, on the made-up example."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).resolve().parents[2] / "docs"


@pytest.mark.parametrize("page", ["python.md", "own-method.md", "quoting.md", "planning.md", "tutorial.md"])
def test_the_examples_run(page):
    blocks = re.findall(r"^```(python|sh)\n(.*?)^```", (DOCS / page).read_text(), re.MULTILINE | re.DOTALL)
    assert blocks
    environment = {**os.environ, "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])}
    for language, code in blocks:
        Path("example").write_text(code)
        runner = [sys.executable] if language == "python" else ["sh", "-e"]
        done = subprocess.run([*runner, "example"], capture_output=True, text=True, env=environment)
        assert done.returncode == 0, f"{code}\n{done.stderr}"
