"""LaTeX output, compiled by pdflatex."""

import re
import subprocess
from pathlib import Path

import effortcast
import made_up
import pandas as pd
from sklearn.linear_model import Ridge

NAMES = [
    "工数の履歴",
    "Проекты 2024",
    "مشاريع",
    "Ząb & Þór_100%",
    "εργα #1 🙂",
    "a_very_long_name_" * 6,
    r"\input{x} $^~",
    '"Müller"',
]
CLASSES = {"article": "[10pt]{article}", "large": "[12pt,a4paper]{article}", "two columns": "[twocolumn]{article}"}


def compiled(name):
    line = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", name]
    # The second run knows the labels.
    for _ in range(2):
        done = subprocess.run(line, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, done.stdout[-1500:]
    return Path(f"{name}.log").read_text(errors="replace")


def assert_fits(result):
    result.save("results.tex")
    for name, options in CLASSES.items():
        Path("paper.tex").write_text(
            rf"\documentclass{options}\usepackage{{booktabs}}\begin{{document}}\input{{results}}\end{{document}}"
        )
        faults = re.findall(
            r"Overfull.*|Float too large.*|Missing character.*|.*(?:undefined|multiply.defined).*", compiled("paper")
        )
        assert faults == [], name


def test_a_study_of_many_histories_is_a_few_floats_that_fit():
    histories = dict(zip(NAMES, made_up.histories(len(NAMES)).values(), strict=True))
    learners = [
        "auto",
        "atlm",
        "svr",
        "lp4ee",
        "median",
        "mean",
        "rt:log",
        "analogy:k=3,weighted=1,log=1",
        ("私の手法", Ridge()),
    ]
    assert_fits(
        effortcast.compare(
            histories, learners, mine="私の手法", validation="kfold:4", train_rows=[8, 12], measure="mae"
        )
    )
    text = Path("results.tex").read_text()
    labels = re.findall(r"\\label\{(\w+):[\w-]+:([\w-]+)\}", text)
    assert [label for kind, label in labels if kind == "tab"] == [
        "data",
        "scores",
        "tests",
        "differences",
        "measures",
        "curve",
    ]
    assert [label for kind, label in labels if kind == "fig"] == ["ranks", "calibration", "curve"]
    assert "Nadeau and Bengio 2003" in text and "Nadeau and Bengio (2003)." in text


def test_all_pairs_of_many_learners_fit():
    assert_fits(
        effortcast.compare(
            made_up.histories(3), list(effortcast.learners()), grid="none", validation="kfold:2", no_ranges=True
        )
    )


def test_one_history_compiles_by_itself_too():
    assert_fits(effortcast.compare("history.csv", ["auto", "atlm", "median"]))
    assert "Overfull" not in compiled("results")


def test_a_long_quote_with_long_names_fits():
    names = [f"{NAMES[row % len(NAMES)]} and some more words" for row in range(400)]
    new = pd.DataFrame({"project": names, "function_points": range(60, 460)})
    assert_fits(effortcast.estimate("history.csv", new, rate=95, for_client=True, assumptions=["Zürich → 東京"]))
