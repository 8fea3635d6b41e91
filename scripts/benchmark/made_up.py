"""Made-up histories of any shape."""

from typing import NamedTuple

import numpy as np
import pandas as pd

WORDS = 20_000
LETTERS = list("abcdefghiklmnoprstuvw")


class Shape(NamedTuple):
    rows: int
    numbers: int = 8
    teams: int = 0

    def __str__(self) -> str:
        return f"{self.rows}x{self.numbers}" + (f"x{self.teams}" if self.teams else "")

    @staticmethod
    def parse(text: str) -> "Shape":
        return Shape(*map(int, text.split("x")))


def projects(shape: Shape, seed: int = 0) -> pd.DataFrame:
    """A size, ratings that matter less and less, any teams, and an effort with heavy-tailed noise."""
    random, (rows, numbers, teams) = np.random.default_rng([*shape, seed]), shape
    size, ratings = random.lognormal(4, 0.8, rows), random.normal(0, 1, (rows, numbers - 1))
    log_effort = 2 + np.log(size) + ratings @ (0.3 * 0.6 ** np.arange(numbers - 1)) + 0.25 * random.standard_t(5, rows)
    history = pd.DataFrame({"size": size} | {f"rating_{at}": ratings[:, at] for at in range(numbers - 1)})
    if teams:
        team = random.integers(0, teams, rows)
        history["team"] = [f"Team{at}" for at in team]
        log_effort += random.normal(0, 0.1, teams)[team]
    return pd.concat([history, pd.DataFrame({"effort": np.exp(log_effort)})], axis=1).round(3)


def tasks(shape: Shape) -> pd.DataFrame:
    """The same as a tracker would hold it, with names, dates and at least a few teams."""
    random, rows = np.random.default_rng(shape), shape.rows
    started = pd.Timestamp("2015-01-01") + pd.to_timedelta(np.sort(random.integers(0, 3000, rows)), unit="D")
    finished = started + pd.to_timedelta(random.integers(1, 30, rows), unit="D")
    kept = pd.DataFrame({"name": [f"Task {at}" for at in range(rows)], "started": started, "finished": finished})
    return pd.concat([kept, projects(shape._replace(teams=shape.teams or 6))], axis=1)


def titled(rows: int) -> pd.DataFrame:
    """Titles of 4 to 12 made-up words, as common as Zipf's law says. Each word moves the effort a little."""
    random = np.random.default_rng(rows)
    words = np.array(["".join(random.choice(LETTERS, length)) for length in random.integers(3, 11, WORDS)])
    effects, chances = random.normal(0, 0.15, WORDS), 1 / np.arange(1, WORDS + 1)
    picks = random.choice(WORDS, (rows, 12), p=chances / chances.sum())
    chosen = [pick[:length] for pick, length in zip(picks, random.integers(4, 13, rows), strict=True)]
    history = tasks(Shape(rows))
    efforts = history["effort"] * np.exp([effects[pick].sum() for pick in chosen])
    return history.assign(name=[" ".join(words[pick]) for pick in chosen], effort=efforts.round(2))


def arff(history: pd.DataFrame) -> str:
    """A history without empty categories, for Weka."""
    lines = ["@relation history"]
    for name, column in history.items():
        kind = "numeric" if pd.api.types.is_numeric_dtype(column) else "{" + ",".join(column.dropna().unique()) + "}"
        lines.append(f"@attribute {name} {kind}")
    return "\n".join([*lines, "@data", history.to_csv(header=False, index=False, na_rep="?")])
