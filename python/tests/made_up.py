"""Made-up histories for studies."""

import numpy as np
import pandas as pd


def history(seed, rows=30):
    random = np.random.default_rng(seed)
    size = random.lognormal(4, 0.8, rows).round(1)
    team = random.choice(["Ash", "Birch", "Cedar"], rows)
    pace = np.where(team == "Ash", 4, 7) * np.exp(0.3 * random.standard_t(5, rows))
    return pd.DataFrame(
        {"size": size, "risk": random.normal(size=rows).round(2), "team": team, "hours": (30 + size * pace).round(1)}
    )


def histories(count):
    return {f"set{seed}": history(seed, 24 + 3 * seed) for seed in range(count)}
