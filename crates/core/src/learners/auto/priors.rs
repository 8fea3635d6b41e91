//! What `auto` believes before it sees a history. `scripts/learn_priors` makes `priors.json` from
//! public data, which `docs/method.md` credits.

use std::sync::LazyLock;

use serde::Deserialize;

static LEARNT: LazyLock<Priors> = LazyLock::new(|| {
    serde_json::from_str(include_str!("priors.json")).expect("the priors are built in")
});

/// How ln(actual / estimate) falls for one kind of work.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) struct Overrun {
    pub(super) median: f64,
    /// From the median down to the first decile, and up to the last.
    pub(super) below: f64,
    pub(super) above: f64,
}

/// How public teams' estimates overran.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) struct TeamPriors {
    pub(super) tasks: Overrun,
    pub(super) projects: Overrun,
    /// How much teams differ in their median, and in the logarithm of their scatter.
    pub(super) bias_spread: f64,
    pub(super) scatter_spread: f64,
}

/// Exponents are those of effort in the index of size, by the best kind of size that a history has.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Priors {
    pub(super) estimate_exponent: f64,
    pub(super) estimate_exponent_spread: f64,
    pub(super) size_exponent: f64,
    pub(super) size_exponent_spread: f64,
    /// Of unnamed counts, such as screens or files.
    pub(super) count_exponent: f64,
    pub(super) count_exponent_spread: f64,
    /// In the index of size, where a size weighs 1.
    pub(super) estimate_weight: f64,
    pub(super) count_weight: f64,
    /// How far the parts of the index may be from deserving their weights.
    pub(super) contrast: f64,
    /// The power to which COCOMO's multipliers hold.
    pub(super) drivers: f64,
    pub(super) drivers_spread: f64,
    /// The effect of a lone column without a known meaning, and the power of their number by which
    /// it falls.
    pub(super) effect: f64,
    pub(super) effect_thinning: f64,
    /// A category's effects, and the bends in size, over a standardised number's.
    pub(super) category_multiple: f64,
    pub(super) bend_multiple: f64,
    /// The noise's scale with the team's estimate or COCOMO's multipliers, with a size, and with
    /// neither.
    pub(super) estimate_noise: f64,
    pub(super) size_noise: f64,
    pub(super) plain_noise: f64,
    /// The forest has half the weight at this many rows.
    pub(super) forest_even_rows: f64,
    /// The weight of the team's estimate times its bias halves with every so many rows.
    pub(super) overruns_half_life: f64,
    pub(super) teams: TeamPriors,
}

impl Priors {
    /// Those that the product uses.
    pub fn learnt() -> &'static Self {
        &LEARNT
    }
}
