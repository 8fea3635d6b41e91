//! Least absolute error with non-negative weights, by Mehrotra's interior-point method (Portnoy and
//! Koenker 1997).
//!
//! A general solver sees one constraint per row. The dual programme, "maximise `yᵀa` where
//! `Xᵀa + s = Xᵀ1/2`, `0 ≤ a ≤ 1` and `s ≥ 0`", has one per column, so each step here costs one
//! small Cholesky factorisation.

use crate::Indicated;
use crate::linalg::Cholesky;

/// Pairs of non-negative variables whose products go to zero: `(a, over)` and `(1 − a, under)` for
/// each row, where `under − over` is its residual, and then `(s, β)` for each column.
type Pairs = Vec<(f64, f64)>;

/// The `β ≥ 0` that minimises `Σ |y − Xβ|`, or `None` if the search does not converge. No column may
/// be all zero.
pub fn least_absolute_non_negative(x: &Indicated, y: &[f64]) -> Option<Vec<f64>> {
    let unit = y.iter().map(|y| y.abs()).sum::<f64>() / y.len() as f64;
    if x.width() == 0 || unit == 0.0 {
        return Some(vec![0.0; x.width()]);
    }
    let weights = solve(x, &Vec::from_iter(y.iter().map(|y| y / unit)))?;
    Some(weights.into_iter().map(|weight| weight * unit).collect())
}

fn solve(x: &Indicated, y: &[f64]) -> Option<Vec<f64>> {
    let rows = y.len();
    let width = x.width();
    // At first each column makes up an equal share of the mean.
    let start = Vec::from_iter(
        x.sizes()
            .iter()
            .map(|size| rows as f64 / size / width as f64),
    );
    let residuals = x.lines().zip(y).map(|(row, y)| y - row.times(&start));
    let mut pairs: Pairs = residuals
        .flat_map(|r| [(0.5, 0.5 - r.min(0.0)), (0.5, 0.5 + r.max(0.0))])
        .collect();
    pairs.extend(start.iter().map(|weight| (1.0 / weight, *weight)));
    let gap = |pairs: &Pairs| {
        pairs
            .iter()
            .map(|(primal, dual)| primal * dual)
            .sum::<f64>()
            / pairs.len() as f64
    };

    for _ in 0..200 {
        if gap(&pairs) < 1e-11 {
            return Some(pairs[2 * rows..].iter().map(|pair| pair.1).collect());
        }
        let slopes: Vec<f64> = pairs.iter().map(|(primal, dual)| dual / primal).collect();
        let give: Vec<f64> = slopes
            .chunks_exact(2)
            .take(rows)
            .map(|slopes| 1.0 / (slopes[0] + slopes[1]))
            .collect();
        let mut normal = x.weighted_gram(&give);
        for (entry, slope) in normal
            .iter_mut()
            .step_by(width + 1)
            .zip(&slopes[2 * rows..])
        {
            // The relative nudge keeps collinear columns factorisable near the optimum.
            *entry = *entry * (1.0 + 1e-13) + 1.0 / slope;
        }
        let factor = Cholesky::new(normal, width)?;

        // Newton's step towards the given product for each pair.
        let newton = |products: &dyn Fn(usize) -> f64| -> Pairs {
            let pull: Vec<f64> = pairs
                .iter()
                .enumerate()
                .map(|(i, (primal, dual))| products(i) / primal - dual)
                .collect();
            let mut step: Vec<f64> = (2 * rows..pairs.len())
                .map(|i| pull[i] / slopes[i] + pairs[i].0)
                .collect();
            let by = |i: usize| give[i] * (pull[2 * i] - pull[2 * i + 1]) + pairs[2 * i].0 - 0.5;
            x.add_rows(&mut step, (0..rows).map(by));
            factor.solve(&mut step);
            let mut moves = Vec::with_capacity(pairs.len());
            for (i, row) in x.lines().enumerate() {
                let a = give[i] * (pull[2 * i] - pull[2 * i + 1] - row.times(&step));
                moves.extend([
                    (a, pull[2 * i] - slopes[2 * i] * a),
                    (-a, pull[2 * i + 1] + slopes[2 * i + 1] * a),
                ]);
            }
            moves.extend(
                (2 * rows..)
                    .zip(step)
                    .map(|(i, step)| ((pull[i] - step) / slopes[i], step)),
            );
            moves
        };
        // As far along a step as keeps every variable positive.
        let advance = |moves: &Pairs| -> Pairs {
            let steepest = |(p, d): (f64, f64), (pair, by): (&(f64, f64), &(f64, f64))| {
                (p.max(-by.0 / pair.0), d.max(-by.1 / pair.1))
            };
            let (primal, dual) = pairs.iter().zip(moves).fold((0.9995, 0.9995), steepest);
            let primal = 0.9995 / primal;
            let dual = 0.9995 / dual;
            pairs
                .iter()
                .zip(moves)
                .map(|(pair, by)| (pair.0 + by.0 * primal, pair.1 + by.1 * dual))
                .collect()
        };
        let predictor = newton(&|_| 0.0);
        let target = gap(&pairs) * (gap(&advance(&predictor)) / gap(&pairs)).powi(3);
        pairs = advance(&newton(&|i| target - predictor[i].0 * predictor[i].1));
    }
    None
}
