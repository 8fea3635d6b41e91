//! Minku and Yao's Algorithm 1: the rejection rules of Menzies et al. (2006).
//!
//! Pairs that differ are ordered by MMRE and the others by correlation, so the rules can go in a
//! circle, and deleting as one goes would depend on the order. All pairs are judged first. The
//! fifth rule, on the number of features, never decides, because the learners of a study are given
//! the same ones.

use itertools::Itertools;

use crate::Notice;
use crate::measure::{Measure, Scored};
use crate::stats::summary::{deviation, mean, or};
use crate::study::{Duel, Findings, LearnerResult, Rules};
use std::cmp::Ordering;

/// What the rules look at.
#[derive(Clone, Copy, Debug)]
pub struct Contender {
    /// Its MMRE.
    pub mmre: f64,
    /// Its correlation with actual effort.
    pub correlation: f64,
    /// The coefficient of variation of its relative errors.
    pub variation: f64,
    /// Its PRED(25).
    pub pred: f64,
}

/// Who is left.
#[derive(Debug, PartialEq)]
pub struct Survivors {
    /// The unbeaten. If there is none: the one with the fewest losses, and then the lowest MMRE.
    pub survivors: Vec<usize>,
    /// Whether everyone was beaten.
    pub cycle: bool,
}

/// Applies the rules. `differ` says whether two contenders' MMREs differ significantly.
pub fn find(contenders: &[Contender], differ: impl Fn(usize, usize) -> bool) -> Survivors {
    let is_worse = |a: usize, b: usize| {
        let x = &contenders[a];
        let y = &contenders[b];
        let rules = |c: &Contender| [-c.correlation, c.variation, -c.pred];
        if differ(a, b) {
            x.mmre > y.mmre
        } else {
            rules(x).partial_cmp(&rules(y)) == Some(Ordering::Greater)
        }
    };
    let all = 0..contenders.len();
    let losses: Vec<usize> = all
        .clone()
        .map(|a| all.clone().filter(|&b| is_worse(a, b)).count())
        .collect();
    let unbeaten: Vec<usize> = all.clone().filter(|&a| losses[a] == 0).collect();
    if !unbeaten.is_empty() {
        return Survivors {
            survivors: unbeaten,
            cycle: false,
        };
    }
    let best = all.min_by(|&a, &b| {
        losses[a]
            .cmp(&losses[b])
            .then(contenders[a].mmre.total_cmp(&contenders[b].mmre))
    });
    Survivors {
        survivors: best.into_iter().collect(),
        cycle: true,
    }
}

/// Replaces a study's survivors by Algorithm 1's.
pub(crate) fn apply(findings: &mut Findings, rules: &Rules) {
    let ranked = findings.ranked_by(rules.tuning.measure);
    let contenders = ranked.iter().copied().map(contender).collect_vec();
    let duel = |a: usize, b: usize| {
        Duel::new(
            ranked[a],
            ranked[b],
            Measure::Mmre,
            rules.test,
            findings.overlap,
        )
    };
    let found = find(&contenders, |a, b| duel(a, b).first_wins().is_some());
    findings.survivors = found
        .survivors
        .iter()
        .map(|&at| ranked[at].learner.clone())
        .collect();
    findings.recommended.clone_from(&findings.survivors[0]);
    if found.cycle {
        let text = "Algorithm 1's rules go in a circle here, so that every learner is beaten. The survivor has the fewest losses, and then the lowest MMRE.";
        findings.notices.push(Notice::note("cycle", text));
    }
}

fn contender(learner: &LearnerResult) -> Contender {
    let errors = learner.scored().map(Scored::mre).collect_vec();
    Contender {
        mmre: learner.score(Measure::Mmre),
        correlation: learner.score(Measure::Correlation),
        variation: or(deviation(&errors) / mean(&errors), 0.0),
        pred: learner.score(Measure::Pred25),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contender(mmre: f64, correlation: f64) -> Contender {
        Contender {
            mmre,
            correlation,
            variation: 1.0,
            pred: 0.3,
        }
    }

    #[test]
    fn correlation_decides_only_where_mmre_does_not_differ() {
        let pair = [contender(0.5, 0.6), contender(0.9, 0.8)];
        assert_eq!(find(&pair, |_, _| true).survivors, [0]);
        assert_eq!(find(&pair, |_, _| false).survivors, [1]);
    }

    #[test]
    fn later_rules_break_exact_ties() {
        let base = contender(0.5, 0.6);
        assert_eq!(
            find(
                &[
                    base,
                    Contender {
                        variation: 0.9,
                        pred: 0.1,
                        ..base
                    }
                ],
                |_, _| false
            )
            .survivors,
            [1]
        );
        assert_eq!(
            find(&[base, Contender { pred: 0.4, ..base }], |_, _| false).survivors,
            [1]
        );
        assert_eq!(find(&[base, base], |_, _| false).survivors, [0, 1]);
    }

    #[test]
    fn a_cycle_falls_back_on_mmre() {
        // 2 beats 0 on MMRE, 0 beats 1 on correlation, and 1 beats 2 on correlation.
        let circle = [
            contender(0.9, 0.9),
            contender(0.7, 0.8),
            contender(0.5, 0.7),
        ];
        assert_eq!(
            find(&circle, |a, b| a.abs_diff(b) == 2),
            Survivors {
                survivors: vec![2],
                cycle: true
            }
        );
    }
}
