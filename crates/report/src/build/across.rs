//! How learners compare across several histories.

use effortcast_core::comparison::{Across, Comparison, Matchup, StudyResult};
use effortcast_core::measure::Measure;
use effortcast_core::notice::first_few;
use effortcast_core::stats::summary::{least, order};
use itertools::Itertools;

use super::wording::{score, with_interval};
use super::{contrasts, ranges};
use crate::chart::{Chart, Scale, Tone};
use crate::{Cell, Table};

/// A comparison of several histories.
pub(super) struct Overall<'a> {
    result: &'a Comparison,
    across: &'a Across,
    measure: Measure,
    /// From the best mean rank to the worst, with that rank.
    ranked: Vec<(&'a str, f64)>,
}

impl<'a> Overall<'a> {
    pub(super) fn of(result: &'a Comparison) -> Option<Self> {
        let across = result.across.as_ref()?;
        let ranks = &across.friedman.mean_ranks;
        let ranked = order(ranks)
            .into_iter()
            .map(|at| (across.learners[at].as_str(), ranks[at]))
            .collect();
        Some(Self {
            result,
            across,
            measure: result.plan.tuning.measure,
            ranked,
        })
    }

    fn names(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.ranked.iter().map(|(name, _)| *name)
    }

    fn mine(&self) -> Option<&'a str> {
        self.across
            .against_baselines
            .first()
            .map(|matchup| matchup.first.as_str())
    }

    /// The user's own, and then the best.
    pub(super) fn featured(&self) -> Vec<&'a str> {
        self.mine()
            .into_iter()
            .chain(self.names())
            .unique()
            .collect()
    }

    pub(super) fn lead(&self) -> String {
        let Self {
            across, measure, ..
        } = self;
        let histories = self.result.histories().len();
        if let Some(mine) = self.mine() {
            let showings = across
                .against_baselines
                .iter()
                .map(|matchup| (&matchup.second, matchup.showing));
            return format!(
                "Over {histories} histories, by {}, {mine} {}.",
                measure.spoken(),
                contrasts::summed_up(showings)
            );
        }
        let tied = match &across.tied_for_best[1..] {
            [] => format!(
                "and it is significantly better than {}",
                first_few(self.names().skip(1))
            ),
            others => format!("but is tied with {}", first_few(others)),
        };
        format!(
            "Over {histories} histories {} has the best mean rank by {}, {tied}.",
            across.tied_for_best[0],
            measure.spoken()
        )
    }

    pub(super) fn about_tests(&self) -> String {
        let overall = self.across.friedman.significance;
        let p = Cell::p_value(overall.p_value).text;
        let histories = self.result.histories().len();
        let tests = self.across.matchups().len();
        // The least p of the signed-rank test is that of every set agreeing.
        let is_blind =
            tests as f64 * 2f64.powi(1 - histories.min(64) as i32) >= effortcast_core::stats::ALPHA;
        let blind = if is_blind {
            " With so few histories it can find no difference, however large."
        } else {
            ""
        };
        format!(
            "Friedman's test of all the ranks gives a chi-square of {:.1} (p: {p}). Each pair is judged by Wilcoxon's signed-rank test, \
             with Holm's adjustment for {}.{blind}",
            overall.statistic,
            effortcast_core::notice::count(tests, "test")
        )
    }

    pub(super) fn scores(&self) -> Table {
        let measure = self.measure;
        let studies = self.result.histories();
        let scores = |study: &StudyResult| {
            self.names()
                .map(|name| {
                    study
                        .learner(name)
                        .map_or(f64::NAN, |own| own.score(measure))
                })
                .collect_vec()
        };
        let row = |study: &StudyResult| {
            [(&study.title).into()]
                .into_iter()
                .chain(scores(study).into_iter().map(|own| score(measure, own)))
                .collect()
        };
        let best = |study: &StudyResult| {
            least(scores(study).into_iter().map(|own| measure.loss(own))).map(|at| at + 1)
        };
        let ranks = ["Mean rank".into()]
            .into_iter()
            .chain(self.ranked.iter().map(|(_, rank)| Cell::fixed(*rank, 2)))
            .collect();
        let title = format!("{} on each history", measure.label());
        Table {
            has_total: true,
            best_in_row: studies.iter().map(best).collect(),
            ..Table::new(
                title,
                ["History"].into_iter().chain(self.names()),
                studies.iter().map(row).chain([ranks]),
            )
        }
    }

    /// The tests that the design calls for, or only those of the most telling learner.
    pub(super) fn matchups(&self, all: bool) -> Table {
        let featured = self.featured()[0];
        let shown = self
            .across
            .matchups()
            .iter()
            .filter(|matchup| all || matchup.first == featured)
            .collect_vec();
        let is_one = shown.iter().all(|matchup| matchup.first == featured);
        let row = |matchup: &&Matchup| {
            let names = [&matchup.first, &matchup.second].map(Cell::from);
            names
                .into_iter()
                .skip(usize::from(is_one))
                .chain(matchup_cells(matchup))
                .collect()
        };
        let names: &[&str] = if is_one {
            &["Against"]
        } else {
            &["Learner", "Against"]
        };
        let title = format!(
            "{} across histories, by {}. Ratio: the geometric mean of its score over the other's, with a 95% interval. Ahead: on how many it \
             scores better and worse. W/T/L: wins, ties and losses by each history's own test. p: Wilcoxon's, after Holm's adjustment. Chances, in \
             percent: that it is better, within {} or worse, by the Bayesian signed-rank test",
            if is_one {
                format!("{featured} against each other learner")
            } else {
                "Each two learners".into()
            },
            self.measure.spoken(),
            self.result.plan.rope,
        );
        Table::new(
            title,
            names
                .iter()
                .chain(&["Ratio", "Ahead", "W/T/L", "p", "Chances"]),
            shown.iter().map(row),
        )
    }

    /// The measures that have no unit, over all histories.
    pub(super) fn other_measures(&self) -> Table {
        use Measure::{Coverage, Crps, LogError, Mdmre, Mmre, Pinball, Pred25, Sa};
        let studies = self.result.histories();
        let typical = |name: &str, measure: Measure| {
            measure.typical(
                &studies
                    .iter()
                    .map(|study| {
                        study
                            .learner(name)
                            .map_or(f64::NAN, |own| own.score(measure))
                    })
                    .collect_vec(),
            )
        };
        let all = [LogError, Mmre, Mdmre, Pred25, Sa, Crps, Pinball, Coverage].into_iter();
        let measures = all
            .filter(|measure| self.names().any(|name| typical(name, *measure).is_finite()))
            .collect_vec();
        let row = |name: &str| {
            [name.into()]
                .into_iter()
                .chain(
                    measures
                        .iter()
                        .map(|measure| score(*measure, typical(name, *measure))),
                )
                .collect()
        };
        let columns = ["Learner"]
            .into_iter()
            .chain(measures.iter().map(|measure| measure.label()));
        Table::new(
            "Each measure over all histories: the geometric mean of errors, the median of SA, and the mean of other shares",
            columns,
            self.names().map(row),
        )
    }

    /// The critical-difference diagram of the test that is reported.
    pub(super) fn diagram(&self) -> Chart {
        let tied = &self.across.tied;
        let row_of = |group: usize| (self.ranked.len() + group) as f64;
        let members = |group: usize| {
            let own = self
                .ranked
                .iter()
                .filter(move |(name, _)| tied[group].iter().any(|member| member == name));
            own.map(move |(_, rank)| (*rank, row_of(group)))
                .collect_vec()
        };
        let dots = || {
            (0..)
                .map(f64::from)
                .zip(&self.ranked)
                .map(|(row, (_, rank))| (*rank, row))
        };
        let drop_line = |((rank, row), name): ((f64, f64), &str)| {
            let last = tied
                .iter()
                .rposition(|group| group.iter().any(|member| member == name))?;
            Some([(rank, row), (rank, row_of(last))])
        };
        let joins = self.mine().map_or("learners that".into(), |mine| {
            format!("{mine} and the learners that")
        });
        let apart = if self.mine().is_some() {
            "from it"
        } else {
            "apart"
        };
        let title = format!(
            "Critical differences: mean ranks by {}. The dots on a bar are {joins} Wilcoxon's test, with Holm's adjustment, cannot tell {apart}",
            self.measure.spoken()
        );
        Chart::new(
            title,
            Scale::Linear.labelled("Mean rank (1 is best)"),
            Scale::rows(self.names().chain(tied.iter().map(|_| ""))),
        )
        .lines(
            "",
            Tone::Muted,
            1,
            dots().map(|(rank, row)| [(1.0, row), (rank, row)]),
        )
        .lines(
            "",
            Tone::Soft,
            1,
            dots().zip(self.names()).filter_map(drop_line),
        )
        .lines("", Tone::Main, 3, (0..tied.len()).map(members))
        .dots("", Tone::Main, 4, (0..tied.len()).flat_map(members))
        .dots("", Tone::Main, 5, dots())
    }

    pub(super) fn calibration(&self) -> Option<Chart> {
        let title = "Calibration: how often actual efforts stayed within each predicted quantile, as the mean over histories";
        ranges::calibration_chart(title.into(), &self.featured(), self.result.histories())
    }
}

fn matchup_cells(matchup: &Matchup) -> [Cell; 5] {
    let counts = |value: usize, text: String| Cell {
        text,
        ..Cell::count(value)
    };
    let posterior = matchup.posterior;
    let chances = [posterior.better, posterior.equivalent, posterior.worse]
        .map(|chance| format!("{:.0}", 100.0 * chance));
    [
        with_interval(
            matchup.ratio.unwrap_or(f64::NAN),
            matchup.ratio_interval,
            |ratio| Cell::fixed(ratio, 2),
        ),
        counts(
            matchup.ahead,
            format!("{}–{}", matchup.ahead, matchup.behind),
        ),
        counts(
            matchup.wins,
            format!("{}/{}/{}", matchup.wins, matchup.ties, matchup.losses),
        ),
        Cell::p_value(matchup.p_holm),
        Cell {
            text: chances.join("/"),
            ..Cell::percent(posterior.better)
        },
    ]
}
