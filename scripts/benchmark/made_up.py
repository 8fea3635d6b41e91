"""Made-up histories of any shape."""

import numpy as np
import pandas as pd


def numbers(rows: int, width: int = 8) -> pd.DataFrame:
    """A size, ratings that matter less and less, and an effort with heavy-tailed noise."""
    random = np.random.default_rng([rows, width])
    size, ratings = random.lognormal(4, 0.8, rows), random.normal(0, 1, (rows, width - 1))
    log_effort = 2 + np.log(size) + ratings @ (0.3 * 0.6 ** np.arange(width - 1)) + 0.25 * random.standard_t(5, rows)
    columns = {f"rating_{at}": ratings[:, at] for at in range(width - 1)}
    return pd.DataFrame({"size": size, **columns, "effort": np.exp(log_effort)}).round(3)


def tasks(rows: int, width: int = 8, owners: int = 6) -> pd.DataFrame:
    """The same, with names, dates and a category."""
    history, random = numbers(rows, width), np.random.default_rng(rows)
    started = pd.Timestamp("2015-01-01") + pd.to_timedelta(np.sort(random.integers(0, 3000, rows)), unit="D")
    return history.assign(
        name=[f"Task {at}" for at in range(rows)],
        team=[f"Team {at}" for at in random.integers(0, owners, rows)],
        started=started,
        finished=started + pd.to_timedelta(random.integers(1, 30, rows), unit="D"),
    )
