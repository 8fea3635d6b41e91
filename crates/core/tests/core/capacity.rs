//! Dates from effort and capacity, projects' own durations, and work that has begun.

use effortcast_core::data::{Begun, History, Logged};
use effortcast_core::model::{Model, Terms};
use effortcast_core::schedule::{Backlog, Basis, Flow, Schedule, Team};
use effortcast_core::stats::summary::share;
use effortcast_core::{Coverage, Seed, Spec};
use rand::RngExt;

use crate::made_up::{USUAL, cx, projects};
use crate::schedules::{TODAY, question};

fn model(history: History) -> Model {
    Model::train(history, &Spec::default(), Seed(1), &cx()).unwrap()
}

#[test]
fn adding_an_item_never_brings_a_date_from_capacity_forward() {
    let model = model(USUAL.history(40, 4));
    let all = USUAL.rows(60, 5).frame;
    let plan = |count: usize| {
        let new = projects(all.select(&Vec::from_iter(0..count)));
        let efforts = Some(model.efforts(&new, Coverage::default(), &cx()).unwrap());
        let backlog = Backlog {
            efforts,
            ..Backlog::of_usual(count)
        };
        let team = Team {
            people: 20.0,
            hours_per_week: 40.0,
            days_per_week: 5,
        };
        Schedule::by_capacity(team, &Flow::default(), &backlog, &question(0.9), &cx()).unwrap()
    };
    let whole = plan(60);
    for pair in whole.backlog.windows(2) {
        let [above, below] = [pair[0].finish, pair[1].finish];
        assert!(
            above.low <= below.low && above.estimate <= below.estimate && above.high <= below.high
        );
    }
    for count in [1, 17, 44] {
        assert_eq!(plan(count).finish, whole.backlog[count - 1].finish);
    }
    // It is the quote's own total, but for the noise of fewer futures.
    let Basis::Capacity { capacity } = whole.basis else {
        unreachable!()
    };
    assert!((capacity.hours_left / whole.total.unwrap().estimate - 1.0).abs() < 0.01);
    let weeks = f64::from(whole.finish.estimate.since(TODAY)) / 7.0;
    assert!((weeks - capacity.hours_left / 800.0).abs() < 0.5);
}

#[test]
fn durations_hold_where_teams_are_of_any_size() {
    // A team of 1 to 4 waits up to six weeks at some point, which is no power of the effort.
    let days = |effort: f64, rng: &mut dyn FnMut() -> f64| {
        7.0 * effort / 40.0 / (1.0 + 3.0 * rng()) + 42.0 * rng()
    };
    let held = |seed: u64| {
        let mut rng = Seed(seed).child("days").rng();
        let mut draw = || rng.random::<f64>();
        let mut history = History {
            starts_are_real: true,
            person_week: Some(40.0),
            ..USUAL.history(25, seed)
        };
        for (item, &effort) in history.items.iter_mut().zip(&history.data.efforts) {
            item.began = Some(0.0);
            item.ended = Some(days(effort, &mut draw));
        }
        let new = USUAL.rows(5, 1000 + seed);
        let quote = model(history)
            .quote(&projects(new.frame), &Terms::default(), &cx())
            .unwrap();
        let check = |(quoted, &effort): (&effortcast_core::model::Estimate, &f64)| {
            let duration = quoted.duration.unwrap();
            let hours = duration.team_size.unwrap() * 40.0 * duration.estimate / 7.0;
            assert!((hours / quoted.amount.estimate - 1.0).abs() < 1e-9);
            (duration.low..=duration.high).contains(&days(effort, &mut draw))
        };
        Vec::from_iter(quote.estimates.iter().zip(&new.efforts).map(check))
    };
    // 400 projects give a standard error of 2 points.
    let rate = share((0..80).flat_map(held));
    assert!((0.74..0.86).contains(&rate), "{rate}");
}

#[test]
fn the_work_left_follows_the_idle_days_and_the_teams_own_log() {
    // Each item is done in two halves, ten days apart, and closed some days after the second.
    let left = |days_to_close: f64, idle_days: f64| {
        let mut history = USUAL.history(80, 4);
        for (item, &effort) in history.items.iter_mut().zip(&history.data.efforts) {
            item.logged = [0, 10]
                .map(|day| Logged {
                    day,
                    effort: effort as f32 / 2.0,
                })
                .into();
            item.ended = Some(10.0 + days_to_close);
        }
        let new = USUAL.rows(1, 5);
        let mut begun = projects(new.frame);
        begun.items[0].begun = Some(Begun {
            spent: 0.75 * new.efforts[0],
            idle_days: Some(idle_days),
        });
        let quote = model(history)
            .quote(&begun, &Terms::default(), &cx())
            .unwrap();
        quote.total.progress.unwrap().remaining.expected
    };
    assert!(left(60.0, 40.0) < 0.5 * left(60.0, 0.0));
    assert!(left(60.0, 9.0) < 0.8 * left(0.0, 9.0));
}
