"""Write the SciPy and scikit-learn results that the Rust tests are held against. All inputs are made up."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from scipy import optimize, stats
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import NearestNeighbors
from sklearn.tree import DecisionTreeRegressor

OUTPUT = Path(__file__).resolve().parents[1] / "crates/core/tests/core/reference.json"
rng = np.random.default_rng(7)


def paired(count: int, decimals: int) -> dict[str, Any]:
    """Few decimals give ties and zeros."""
    a, b = (rng.normal(mean, 1, count).round(decimals) for mean in (0.5, 0))
    differences = a - b
    corrected = differences.mean() / np.sqrt((1 / count + 0.25) * differences.var(ddof=1))
    return {
        "a": a.tolist(),
        "b": b.tolist(),
        "t": stats.ttest_rel(a, b).pvalue,
        "corrected": 2 * stats.t.sf(abs(corrected), count - 1),
        "wilcoxon": stats.wilcoxon(a, b).pvalue,
        "a12": stats.mannwhitneyu(a, b).statistic / count**2,
        "correlation": stats.pearsonr(a, b).statistic,
        "skewness": stats.skew(a),
    }


def anova(sizes: list[int]) -> dict[str, Any]:
    groups = [rng.normal(0.4 * at, 1, size).round(2) for at, size in enumerate(sizes)]
    result = stats.f_oneway(*groups)
    return {"groups": [group.tolist() for group in groups], "statistic": result.statistic, "p": result.pvalue}


def friedman(histories: int, learners: int) -> dict[str, Any]:
    losses = (rng.normal(0, 1, (histories, learners)) + 0.3 * np.arange(learners)).round(0)
    result = stats.friedmanchisquare(*losses.T)
    quantile = stats.studentized_range.ppf(0.95, learners, np.inf) / np.sqrt(2)
    return {
        "losses": losses.tolist(),
        "statistic": result.statistic,
        "p": result.pvalue,
        "mean_ranks": stats.rankdata(losses, axis=1).mean(axis=0).tolist(),
        "critical_difference": quantile * np.sqrt(learners * (learners + 1) / (6 * histories)),
    }


def learners(rows: int, width: int) -> dict[str, Any]:
    x, new = (rng.lognormal(3, 1, (count, width)).round(3) for count in (rows, 6))
    x[:, 0], new[:, 0] = rng.uniform(5, 9, rows).round(3), rng.uniform(5, 9, 6).round(3)
    y = (np.abs(x @ rng.normal(1, 1.5, width)) * rng.lognormal(0, 0.5, rows) + 1).round(2)

    cost = np.concatenate([np.zeros(width), np.ones(2 * rows)])
    programme = optimize.linprog(cost, A_eq=np.hstack([x, np.eye(rows), -np.eye(rows)]), b_eq=y)

    transforms: list[Any] = [(lambda v: v, lambda v: v), (np.sqrt, lambda v: np.maximum(v, 0) ** 2), (np.log, np.exp)]
    best = [min(transforms, key=lambda pair: abs(stats.skew(pair[0](column)))) for column in [*x.T, y]]
    before, after = (np.column_stack([best[at][0](table[:, at]) for at in range(width)]) for table in (x, new))
    atlm = best[-1][1](LinearRegression().fit(before, best[-1][0](y)).predict(after))

    spans = np.ptp(x, axis=0)
    nearest = NearestNeighbors(n_neighbors=3).fit(x / spans).kneighbors(new / spans, return_distance=False)
    size = np.argmax([abs(stats.spearmanr(column, y).statistic) for column in x.T])
    exponent, constant = np.polyfit(np.log(x[:, size]), np.log(y), 1)
    return {
        "x": x.tolist(),
        "y": y.tolist(),
        "new": new.tolist(),
        "lp4ee_error": programme.fun,
        "atlm": atlm.tolist(),
        "analogy:k=3": np.median(y[nearest], axis=1).tolist(),
        "cocomo": (np.exp(constant) * new[:, size] ** exponent).tolist(),
        "boost:trees=1,rate=1,depth=2,leaf=4": DecisionTreeRegressor(max_depth=2, min_samples_leaf=4)
        .fit(x, y)
        .predict(new)
        .tolist(),
    }


if __name__ == "__main__":
    shapes = [(6, 4), (10, 0), (13, 1), (14, 0), (30, 6), (30, 1), (50, 8), (51, 8), (80, 0)]
    reference = {
        "paired": [paired(count, decimals) for count, decimals in shapes],
        "anova": [anova([5, 7]), anova([20, 9, 14, 30])],
        "friedman": [friedman(5, 3), friedman(17, 10)],
        "learners": [learners(25, 2), learners(60, 6), learners(120, 4)],
    }
    OUTPUT.write_text(json.dumps(reference, separators=(",", ":")) + "\n")
