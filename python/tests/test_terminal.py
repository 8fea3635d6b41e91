"""The reader's questions, as someone at a terminal meets them."""

import os
import pty
import subprocess
from pathlib import Path

import pytest
from conftest import COMMAND, cli

PHASES = "Job,Size,Build hours,Test hours\nA,1,10,3\nB,2,21,8\nC,4,43,9\nD,5,47,22\nE,7,77,19\n"


@pytest.fixture(autouse=True)
def phases():
    Path("phases.csv").write_text(PHASES)


def at_a_terminal(typed):
    """The exit status, the result, and what the terminal showed."""
    ours, theirs = pty.openpty()
    os.write(ours, typed.encode())
    line = [*COMMAND, "inspect", "phases.csv"]
    done = subprocess.run(line, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE, text=True, timeout=60)
    shown = os.read(ours, 1 << 16).decode()
    os.close(theirs)
    os.close(ours)
    return done.returncode, done.stdout, shown


def test_an_answer_is_used_and_saved_but_never_over_a_file():
    status, result, shown = at_a_terminal("7\n3\nphases.csv\nanswers.toml\n")
    assert status == 0 and "259 hours in all" in result
    assert '3: --target "Build hours+Test hours"' in shown
    assert Path("phases.csv").read_text() == PHASES
    assert cli("inspect", "phases.csv", "--settings=answers.toml")["history"]["target_sum"] == 259


def test_with_no_answer_or_no_terminal_the_question_is_a_refusal():
    question = '"Build hours" and "Test hours" in phases.csv could each be the actual effort'
    status, _, shown = at_a_terminal("\n")
    assert status == 1 and f"error: {question}" in shown
    piped = subprocess.run([*COMMAND, "inspect", "phases.csv"], input="3\n", capture_output=True, text=True)
    assert piped.returncode == 1 and f"error: {question}" in piped.stderr
