//! What a manager relies on.

use effortcast_core::data::{Begun, Dataset, Feature, Frame, Group, History, Meaning};
use effortcast_core::model::{Estimate, Model, Quote, Terms};
use effortcast_core::{Coverage, Seed, Spec};

use crate::made_up::{USUAL, World, backtested, cx, json, projects};
use effortcast_core::stats::summary::{correlation, ranks};

fn model(history: History) -> Model {
    Model::train(history, &Spec::default(), Seed(1), &cx()).unwrap()
}

/// Rows of size, language (3 is a new one) and an irrelevant rating.
fn quote(model: &Model, rows: &[[f64; 3]], terms: Terms) -> Quote {
    let features = [
        model.features[0].clone(),
        Feature::category("language", ["A", "B", "C", "Rust"]),
        model.features[2].clone(),
    ];
    model
        .quote(
            &projects(Frame::from_fn(features.into(), rows.len(), |row, at| {
                rows[row][at]
            })),
            &terms,
            &cx(),
        )
        .unwrap()
}

fn width(estimate: &Estimate) -> f64 {
    estimate.amount.high / estimate.amount.low
}

#[test]
fn odd_projects_get_wider_ranges_and_change_no_other() {
    let model = model(USUAL.history(60, 1));
    let plain = [150.0, 0.0, 3.0];
    let odd = [
        [90_000.0, 0.0, 3.0],
        [150.0, 3.0, 3.0],
        [f64::NAN, 0.0, 3.0],
        [150.0, 0.0, f64::NAN],
    ];
    let alone = quote(&model, &[plain], Terms::default());
    let together = quote(&model, &[&[plain], &odd[..]].concat(), Terms::default());
    assert_eq!(json(&alone.estimates[0]), json(&together.estimates[0]));
    assert!(alone.notices.is_empty());
    for (row, estimate) in odd.iter().zip(&together.estimates[1..]) {
        assert!(width(estimate) > width(&alone.estimates[0]), "{row:?}");
        assert!(
            together
                .notices
                .iter()
                .any(|notice| notice.message.contains(&estimate.name)),
            "{row:?}"
        );
        assert_eq!(
            json(&quote(&model, &[*row], Terms::default()).estimates[0].amount),
            json(&estimate.amount)
        );
    }
    // The truth is e² · 90,000^0.95 = 376,000.
    assert!((190_000.0..750_000.0).contains(&together.estimates[1].amount.estimate));
}

#[test]
fn a_lacking_predictor_is_refitted_without() {
    let history = USUAL.history(40, 2);
    let new = projects(USUAL.rows(2, 3).frame.with_features(&[2, 1]));
    let refitted = model(history.clone())
        .quote(&new, &Terms::default(), &cx())
        .unwrap();
    let never_had = model(history.with_features(&[1, 2]))
        .quote(&new, &Terms::default(), &cx())
        .unwrap();
    assert_eq!(
        json(&(&refitted.estimates, &refitted.track_record)),
        json(&(&never_had.estimates, &never_had.track_record))
    );
    assert!(
        refitted.notices.iter().any(|notice| notice.code == "missing_predictor" && notice.message.contains("\"size\""))
    );
}

#[test]
fn a_history_says_when_it_has_little_to_teach() {
    let warns = |kept: &[usize]| {
        let new = projects(USUAL.rows(2, 3).frame.with_features(kept));
        let quote = model(USUAL.history(40, 2))
            .quote(&new, &Terms::default(), &cx())
            .unwrap();
        quote
            .notices
            .iter()
            .any(|notice| notice.code == "little_to_teach")
    };
    // The first column is the size, and the third means nothing.
    assert!(warns(&[2]) && !warns(&[0]));
}

#[test]
fn totals_add_up_and_budget_odds_agree_with_the_range() {
    let model = model(USUAL.history(40, 4));
    let rows = [[100.0, 0.0, 2.0], [300.0, 2.0, 4.0], [220.0, 1.0, 1.0]];
    let first = quote(&model, &rows, Terms::default());
    let sum = |of: fn(&Estimate) -> f64| first.estimates.iter().map(of).sum::<f64>();
    assert_eq!(
        first.total.expected,
        sum(|estimate| estimate.amount.expected)
    );
    assert!(
        sum(|estimate| estimate.amount.low) < first.total.low
            && first.total.high < sum(|estimate| estimate.amount.high)
    );
    let priced = quote(
        &model,
        &rows,
        Terms {
            budget: Some(first.total.high),
            rate: Some(80.0),
            ..Terms::default()
        },
    );
    assert!((priced.budget.unwrap().chance - 0.9).abs() < 1e-6);
    assert_eq!(
        priced.cost.unwrap().total.expected,
        80.0 * first.total.expected
    );
}

#[test]
fn the_teams_bias_is_reported_and_corrected() {
    // Work takes exactly 1.4 times the estimate, give or take 5% in turn.
    let estimates: Vec<f64> = (1..=20).map(|step| 40.0 * f64::from(step)).collect();
    let efforts = estimates
        .iter()
        .enumerate()
        .map(|(row, estimate)| estimate * 1.4 * [1.05, 1.0 / 1.05][row % 2])
        .collect();
    let frame = |values: Vec<f64>| {
        Frame::from_columns(
            values.len(),
            vec![(Feature::number("quoted", Meaning::TeamEstimate), values)],
        )
    };
    let model = model(History::new("biased", Dataset::new(frame(estimates), efforts)).unwrap());
    let quote = model
        .quote(&projects(frame(vec![500.0])), &Terms::default(), &cx())
        .unwrap();
    let team = quote.track_record.team.unwrap();
    assert!(
        (team.overrun - 1.4).abs() < 0.01
            && (team.log_error - 1.4f64.ln()).abs() < 1e-9
            && team.our_log_error < 0.08
    );
    assert!((quote.total.estimate / 700.0 - 1.0).abs() < 0.05);
}

#[test]
fn the_order_of_rows_and_columns_changes_no_estimate() {
    let history = USUAL.history(35, 5);
    let new = projects(USUAL.rows(2, 6).frame);
    let shuffled = history
        .select(&Seed(9).shuffled(35))
        .with_features(&[2, 0, 1]);
    let [first, second] = [history, shuffled].map(|history| {
        model(history)
            .quote(&new, &Terms::default(), &cx())
            .unwrap()
            .total
            .expected
    });
    assert!((first / second - 1.0).abs() < 1e-9);
}

#[test]
fn thousands_of_tasks_teach_effects_that_are_not_linear() {
    // Effort triples only where a middling rating meets language B, which no sum of separate
    // effects can say.
    let mut data = USUAL.rows(3000, 7);
    let odd = |row: &[f64]| row[1] == 1.0 && row[2] == 3.0;
    data.efforts
        .iter_mut()
        .zip(data.frame.rows())
        .filter(|(_, row)| odd(row))
        .for_each(|(effort, _)| *effort *= 3.0);
    let estimates = quote(
        &model(History::new("tasks", data).unwrap()),
        &[[150.0, 1.0, 3.0], [150.0, 1.0, 5.0]],
        Terms::default(),
    )
    .estimates;
    assert!((2.4..3.6).contains(&(estimates[0].amount.estimate / estimates[1].amount.estimate)));
}

#[test]
fn a_backtest_learns_nothing_from_work_that_had_not_finished() {
    // Each item takes ten days, and one starts every day.
    let mut history = World {
        drift: 0.1,
        ..USUAL
    }
    .history(40, 8);
    history.starts = history.data.dates.clone();
    history
        .data
        .dates
        .iter_mut()
        .flatten()
        .for_each(|date| *date += 10.0);
    let replay = |history: &History| backtested(history, &Spec::default()).items;
    let before = replay(&history);
    assert_eq!((before[0].row, before[0].learnt_from), (15, 5));
    history.data.efforts[20] *= 50.0;
    for (before, after) in before.iter().zip(replay(&history)) {
        // Row 20 finishes on day 30. The model of 20 rows is refitted at 22, which have finished by
        // day 32.
        let same = json(&before.amount) == json(&after.amount);
        assert!(
            if before.row <= 30 {
                same
            } else {
                !same || before.row <= 32
            },
            "row {}",
            before.row
        );
    }
}

#[test]
fn a_forecast_answers_for_any_part_of_the_work_as_a_quote_of_that_part_would() {
    let model = model(USUAL.history(40, 4));
    let new = USUAL.rows(6, 5).frame;
    let forecast = model.forecast(&projects(new.clone()), &cx()).unwrap();
    for places in [&[0, 1, 2, 3, 4, 5][..], &[1, 4, 5], &[2]] {
        let quoted = model
            .quote(&projects(new.select(places)), &Terms::default(), &cx())
            .unwrap()
            .total;
        let subtotals = forecast
            .subtotals(
                &[Group {
                    name: String::new(),
                    places: places.into(),
                }],
                &cx(),
            )
            .unwrap();
        assert_eq!(
            json(&subtotals[0].amount(Coverage::default())),
            json(&quoted)
        );
    }
}

#[test]
fn items_are_drawn_with_the_correlation_that_is_assumed() {
    let forecast = model(USUAL.history(40, 4))
        .forecast(&projects(USUAL.rows(2, 5).frame), &cx())
        .unwrap();
    let mut sampler = forecast.sampler(2, 20_000);
    let [first, second] =
        [0, 1].map(|at| ranks(&Vec::from_iter(sampler.efforts(&forecast.items()[at]))));
    // 0.12 + 0.88 / 41 between normal scores is (6/π)·asin(0.1415 / 2) = 0.135 between ranks, ±
    // 0.007 here.
    assert!((correlation(&first, &second) - 0.135).abs() < 0.021);
}

#[test]
fn no_figure_is_below_the_time_already_spent() {
    let model = Model::train(
        USUAL.history(40, 1),
        &Spec::default(),
        Seed::default(),
        &cx(),
    )
    .unwrap();
    let mut new = projects(USUAL.rows(3, 2).frame);
    let unbegun = model.quote(&new, &Terms::default(), &cx()).unwrap();
    let spent = 5.0 * unbegun.estimates[0].amount.estimate;
    new.items[0].begun = Some(Begun {
        spent,
        idle_days: None,
    });
    let quote = model.quote(&new, &Terms::default(), &cx()).unwrap();

    let overrun = &quote.estimates[0];
    assert!(
        spent <= overrun.amount.low
            && overrun.amount.low < overrun.amount.high
            && spent < overrun.amount.expected
    );
    assert_eq!(
        overrun.progress.unwrap().remaining.high,
        overrun.amount.high - spent
    );
    assert!(quote.total.low > spent && quote.total.progress.unwrap().spent == spent);
    assert_eq!(
        quote.estimates[1].amount.estimate,
        unbegun.estimates[1].amount.estimate
    );
}
