"""What titles add to the time of an estimate, against scikit-learn's TF-IDF with ridge regression."""

import sys
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from . import made_up, timing

TURNS = 3
ROWS = [6000, 60_000]

SCIKIT_LEARN = """
import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
history, new = pd.read_csv({history!r}), pd.read_csv({new!r})
model = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), min_df=2), Ridge())
model.fit(history["name"], np.log(history["effort"]))
estimates = np.exp(model.predict(new["name"]))
"""


def measure(binary: Path, history: Path, new: Path) -> dict[str, float]:
    script = SCIKIT_LEARN.format(history=str(history), new=str(new))
    return {
        "with": timing.process(binary, "estimate", history, new, "--format=json").wall,
        "without": timing.process(binary, "estimate", history, new, "--format=json", "--ignore=name").wall,
        "scikit-learn": timing.process(sys.executable, "-c", script).wall,
        "running": timing.call(lambda: exec(script, {}), 0),
    }


def run(binary: Path, folder: Path) -> Iterator[dict[str, object]]:
    history, new = folder / "history.csv", folder / "new.csv"
    for rows in ROWS:
        tasks = made_up.titled(rows)
        tasks.to_csv(history, index=False)
        tasks.tail(20).drop(columns=["started", "finished", "effort"]).to_csv(new, index=False)
        best = pd.DataFrame([measure(binary, history, new) for _ in range(TURNS)]).min()
        yield {
            "titles": rows,
            "s": best["with"],
            "/ without titles": best["with"] / best["without"],
            "× scikit-learn": best["scikit-learn"] / best["with"],
            "titles alone × running scikit-learn": best["running"] / (best["with"] - best["without"]),
        }
