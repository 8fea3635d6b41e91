"""The priors under which `auto` does best on held-out rows.

Random priors from broad bounds are scored on every set. Their loss is fitted as a parabola in each figure, and the
result is the figure's mean under that loss: near the best where the sets agree, and mid-way where they do not care.
"""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import qmc

from .sets import FOLDS, Case, Trial, score

# Each is searched on the log scale. `Priors` in the Rust library says what they are.
BOUNDS = {
    "estimate_exponent": (0.75, 1.15),
    "estimate_exponent_spread": (0.05, 0.4),
    "size_exponent": (0.7, 1.2),
    "size_exponent_spread": (0.08, 0.5),
    "count_exponent": (0.4, 1.2),
    "count_exponent_spread": (0.15, 0.7),
    "estimate_weight": (1, 16),
    "count_weight": (0.04, 1),
    "contrast": (0.03, 0.5),
    "drivers": (0.5, 1.2),
    "drivers_spread": (0.1, 0.8),
    "effect": (0.03, 0.3),
    "effect_thinning": (0.15, 0.8),
    "category_multiple": (1, 8),
    "bend_multiple": (0.3, 4),
    "estimate_noise": (0.2, 0.8),
    "size_noise": (0.3, 1),
    "plain_noise": (0.5, 1.4),
    "forest_even_rows": (25, 300),
    "overruns_half_life": (1, 12),
}

# What the interval score counts for beside the log error.
RANGES = 0.5

# A loss that is this much higher makes a figure e times less likely. Lower ones fitted single sets, and did worse on
# those left out.
TEMPERATURE = 0.004


def priors_at(place: np.ndarray) -> dict[str, float]:
    """A place has a figure from -1 to 1 for each of the bounds."""
    low, high = np.log(list(BOUNDS.values())).T
    return {
        name: float(f"{value:.3g}")
        for name, value in zip(BOUNDS, np.exp(low + (place + 1) / 2 * (high - low)), strict=True)
    }


class Search:
    def __init__(self, scorer: Path, cases: list[Case], teams: Mapping[str, Mapping[str, object]], count: int) -> None:
        """`teams` has, for each family, the overruns of all other teams."""
        self.cases = cases
        self.places = 2 * qmc.LatinHypercube(len(BOUNDS), seed=1).random(count) - 1
        trials = [
            Trial(
                {**priors_at(place), "teams": teams[case.family]},
                case,
                case.splits[:FOLDS] if case.train_rows == "all" else case.splits,
            )
            for place in self.places
            for case in cases
        ]
        scores = score(scorer, trials)[["log_error", "interval_score"]].map(np.log)
        self.losses = pd.DataFrame(
            (scores["log_error"] + RANGES * scores["interval_score"]).to_numpy().reshape(count, -1)
        )

    def best(self, without: str | None = None) -> dict[str, float]:
        """The priors that all sets but one family's point to."""
        loss = self.losses.loc[:, [case.family != without for case in self.cases]].mean(axis=1)
        terms = np.column_stack([np.ones(len(self.places)), self.places, self.places**2])
        slopes, bends = np.linalg.lstsq(terms, loss)[0][1:].reshape(2, -1)
        grid = np.linspace(-1, 1, 201)[:, None]
        fitted = slopes * grid + bends * grid**2
        weights = np.exp((fitted.min(axis=0) - fitted) / TEMPERATURE)
        return priors_at((weights * grid).sum(axis=0) / weights.sum(axis=0))
