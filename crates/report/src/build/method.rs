//! What a comparison did, as the paragraphs of a methods section.

use effortcast_core::comparison::{Comparison, Plan, Protocol};
use effortcast_core::fitting::Search;
use effortcast_core::learners::Grid;
use effortcast_core::notice::count;
use effortcast_core::split::{Resampling, Training};
use effortcast_core::stats::paired::Test;
use effortcast_core::{Spec, VERSION};
use itertools::Itertools;

use super::sources::{self, Cited};
use super::wording::{all_of, level};

pub(super) struct Method {
    pub(super) paragraphs: Vec<String>,
    pub(super) references: Vec<String>,
}

pub(super) fn method(result: &Comparison) -> Method {
    let plan = &result.plan;
    let mut cited = Cited::default();
    let paragraphs = [
        vec![learners(result, &mut cited), data(result), curve(plan)],
        vec![
            tuning(plan, &mut cited),
            grids(plan),
            ranges(plan, &mut cited),
        ],
        vec![within(plan, &mut cited), across(result, &mut cited)],
    ];
    let joined = paragraphs.map(|sentences| {
        sentences
            .into_iter()
            .filter(|text| !text.is_empty())
            .join(" ")
    });
    Method {
        paragraphs: joined.into(),
        references: cited.references(),
    }
}

fn learners(result: &Comparison, cited: &mut Cited) -> String {
    let mut built_in = |spec: &Spec| {
        let about = spec.learner().info().about;
        let about = about.split(" (").next().unwrap_or(about);
        let source =
            sources::of_learner(spec.name()).map(|source| format!("; {}", cited.cite(source)));
        format!(
            "{spec} ({}{}{})",
            about[..1].to_lowercase(),
            &about[1..],
            source.unwrap_or_default()
        )
    };
    let mut describe = |name: &String| match result
        .plan
        .learners
        .iter()
        .find(|spec| spec.to_string() == *name)
    {
        Some(spec) => built_in(spec),
        None => format!("{name} (fitted outside effortcast, on the same splits)"),
    };
    let scored = result
        .studies
        .iter()
        .flat_map(|study| &study.learners)
        .map(|learner| &learner.learner);
    let described = scored.unique().map(&mut describe).collect_vec();
    format!(
        "We compared {} with effortcast {VERSION} and seed {}.",
        all_of(&described),
        result.plan.seed.0
    )
}

fn data(result: &Comparison) -> String {
    let histories = result.histories();
    let sizes = histories.iter().map(|study| study.history.rows_used);
    let noun = histories[0].history.noun.name();
    let what = match sizes.minmax().into_option() {
        Some((least, most)) if histories.len() > 1 => format!(
            "{} data sets of {least} to {}",
            histories.len(),
            count(most, noun)
        ),
        _ => format!(
            "{}, with {}",
            histories[0].history.name,
            count(histories[0].history.rows_used, noun)
        ),
    };
    let suite = result.suite.as_ref().map(|suite| {
        format!(
            ", from version {} of its {} suite",
            suite.version, suite.name
        )
    });
    let ways = histories
        .iter()
        .map(|study| &study.validation)
        .unique()
        .collect_vec();
    let ways = if ways.len() > 1 {
        format!("{}, by the size of the set", ways.iter().join(" or "))
    } else {
        ways[0].clone()
    };
    format!(
        "The data were {what}{}. All learners had the same splits: {ways}.",
        suite.unwrap_or_default()
    )
}

fn curve(plan: &Plan) -> String {
    if plan.curve.is_empty() {
        return String::new();
    }
    let is_cross_company = matches!(plan.validation, Some(Resampling::CrossCompany(_)));
    let own = "A company's own projects were its earliest or, without dates, a random sample, and were never tested.";
    let trainings = plan.curve.iter().map(Training::to_string).collect_vec();
    let all = format!(
        "The same test rows were also predicted from other training sets: {}.",
        trainings.join("; ")
    );
    if is_cross_company {
        format!("{all} {own}")
    } else {
        all
    }
}

fn tuning(plan: &Plan, cited: &mut Cited) -> String {
    let measure = if plan.tuning.measure.needs_ranges() {
        "log error".into()
    } else {
        plan.tuning.measure.spoken()
    };
    let search = if plan.tuning.search == Search::Swarm {
        "a particle swarm within a grid's bounds"
    } else {
        "a grid"
    };
    let floor = "Predictions were floored at a tenth of the least training effort.";
    match plan.protocol {
        Protocol::MinkuYao => format!(
            "Following {}, each set was cleaned, and settings were chosen by {measure}, on all of its rows, so the errors are optimistic.",
            cited.cite(sources::MINKU_YAO)
        ),
        Protocol::SainiKhalid if plan.tuning.grid == Grid::None => {
            "As in Saini and Khalid's study, learners had Weka's default settings.".into()
        }
        Protocol::SainiKhalid => {
            format!("Settings were chosen by {measure} with {search}, inside each training set.")
        }
        Protocol::Nested if plan.tuning.grid == Grid::None => format!(
            "Learners had their default settings, and learnt nothing from a test row. {floor}"
        ),
        Protocol::Nested => format!(
            "The built-in learners' settings were chosen by {measure} with {search}, by validation inside each training set, so nothing was learnt from a test row. {floor}"
        ),
    }
}

fn grids(plan: &Plan) -> String {
    let grid = plan.tuning.grid;
    let of_learner = |spec: &Spec| {
        let params = spec.tuned(grid);
        let values = params
            .iter()
            .map(|param| {
                format!(
                    "{} in {{{}}}",
                    param.name,
                    param.values(grid).iter().join(", ")
                )
            })
            .join(", ");
        (!params.is_empty()).then(|| format!("for {spec}, {values}"))
    };
    let all = plan.learners.iter().filter_map(of_learner).join("; ");
    if all.is_empty() {
        all
    } else {
        format!("The grids were: {all}.")
    }
}

fn ranges(plan: &Plan, cited: &mut Cited) -> String {
    let Some(coverage) = plan.coverage else {
        return String::new();
    };
    let levels = plan.levels();
    format!(
        "Ranges were calibrated on errors held out inside each training set, and scored on ln(effort) ({}): the {} range by its \
         coverage, interval score and pinball loss, and the CRPS as twice the mean pinball loss at {} from {} to {}.",
        cited.cite(sources::SCORING),
        level(coverage),
        count(levels.len(), "level"),
        levels[0],
        levels[levels.len() - 1],
    )
}

fn within(plan: &Plan, cited: &mut Cited) -> String {
    let correction = cited.cite(sources::CORRECTED_T);
    let test = match plan.test {
        Test::CorrectedT => format!(
            "{} ({correction}), which also gives the 95% intervals",
            plan.test.name()
        ),
        _ => format!(
            "{}, which does not allow for overlapping training sets; the 95% intervals do ({correction})",
            plan.test.name()
        ),
    };
    let family = match &plan.mine {
        Some(mine) => format!("{mine} was tested against each other learner"),
        None => "each two learners were tested".into(),
    };
    format!(
        "On each set, {family} by {}, with the {test}. The p-values are two-sided and adjusted for those tests alone ({}), at a level of \
         0.05. The effect size is A12 ({}), over single predictions.",
        plan.tuning.measure.spoken(),
        cited.cite(sources::HOLM),
        cited.cite(sources::A12),
    )
}

fn across(result: &Comparison, cited: &mut Cited) -> String {
    if result.across.is_none() {
        return String::new();
    }
    let Plan { tuning, rope, .. } = &result.plan;
    let gaps = if tuning.measure.has_unit() {
        "the logarithms of their scores' ratios"
    } else {
        "the differences in their scores"
    };
    format!(
        "Across sets, the same pairs were tested on {gaps}, by Wilcoxon's signed-rank test with Holm's adjustment ({}; {}), and by the \
         Bayesian signed-rank test ({}), with a region of practical equivalence of {rope} either way.",
        cited.cite(sources::ACROSS),
        cited.cite(sources::NO_MEAN_RANKS),
        cited.cite(sources::BAYESIAN),
    )
}
