//! Dates for simulated teams, whose ways of working the forecast does not assume.

use effortcast_core::schedule::{
    Arrival, Backlog, Basis, Calendar, Day, Finished, Flow, Question, Schedule, Verdict,
};
use effortcast_core::{Context, Coverage, Result, Seed};
use rand::RngExt;

/// A Friday.
pub(crate) const TODAY: Day = Day(20_000);

/// Days of history.
const PAST: i32 = 240;

#[derive(Clone, Copy, Debug)]
enum Team {
    Steady,
    /// It closes work in batches, and has good and bad spells of about a month.
    Bursty,
    /// It loses a third of its pace in a year.
    Slowing,
    /// It is away for two weeks in each quarter.
    OnHoliday,
}

impl Team {
    /// The days on which it finishes items, about one each working day, until long after today.
    fn finishes(self, seed: usize) -> Vec<Day> {
        let mut rng = Seed(16).nth(seed).rng();
        let holidays = rng.random_range(0..91);
        let mut is_good_spell = rng.random_bool(0.5);
        let mut days = Vec::new();
        for day in (-PAST..400).filter(|day| (day + 4).rem_euclid(7) < 5) {
            is_good_spell ^= rng.random_bool(0.05);
            let (chance, batch) = match self {
                Self::Steady => (0.25, 1),
                Self::Bursty => (if is_good_spell { 0.12 } else { 0.05 }, 3),
                Self::Slowing => (0.25 * (2.0f64 / 3.0).powf(f64::from(day) / 365.0), 1),
                Self::OnHoliday => (
                    if (day + holidays).rem_euclid(91) < 14 {
                        0.0
                    } else {
                        0.3
                    },
                    1,
                ),
            };
            // Each of four people may finish something.
            let count = batch * (0..4).filter(|_| rng.random_bool(chance)).count();
            days.extend(vec![Day(TODAY.0 + day); count]);
        }
        days
    }
}

pub(crate) fn question(coverage: f64) -> Question {
    let share = |share| Coverage::try_from(share).unwrap();
    Question {
        today: TODAY,
        coverage: share(coverage),
        deadline: None,
        confidence: share(0.85),
        calendar: Calendar::default(),
    }
}

fn schedule(days: &[Day], backlog: &Backlog, question: &Question) -> Result<Schedule> {
    let finished = days
        .iter()
        .zip(1..)
        .map(|(&day, at)| Finished {
            day,
            size: Some(f64::from(1 + at % 5)),
        })
        .collect();
    let flow = Flow {
        name: "made up".into(),
        finished,
        ..Flow::default()
    };
    Schedule::by_pace(&flow, backlog, question, &Context::new(Some(1)))
}

#[test]
fn ranges_hold_for_simulated_teams() {
    const TEAMS: usize = 250;
    const ITEMS: usize = 30;
    for team in [Team::Steady, Team::Bursty, Team::Slowing, Team::OnHoliday] {
        let held = |seed: usize| {
            let days = team.finishes(seed);
            let real = days[days.partition_point(|day| *day <= TODAY) + ITEMS - 1];
            let plan = schedule(&days, &Backlog::of_usual(ITEMS), &question(0.8)).unwrap();
            // The chances of ending before that day and by its end. Any between them is as true.
            let [before, by] = [Day(real.0 - 1), real].map(|day| plan.chance_by(day));
            [0.5, 0.8, 0.95].map(|level| ((before + by) / 2.0 - 0.5).abs() <= level / 2.0)
        };
        let hits: Vec<[bool; 3]> = (0..TEAMS).map(held).collect();
        for (at, level) in [0.5, 0.8, 0.95].into_iter().enumerate() {
            let rate = hits.iter().filter(|hits| hits[at]).count() as f64 / TEAMS as f64;
            let error = (level * (1.0 - level) / TEAMS as f64).sqrt();
            assert!(
                (rate - level).abs() < 3.0 * error,
                "{team:?}: the {level} range held {rate}"
            );
        }
    }
}

#[test]
fn one_item_a_day_gives_a_day_for_each_item() {
    let days = Vec::from_iter((TODAY.0 - 300..=TODAY.0).map(Day));
    let plan = schedule(&days, &Backlog::of_usual(40), &question(0.8)).unwrap();
    // Forty days, and the twentieth by which work lags.
    assert_eq!(plan.finish.estimate.since(TODAY), 42);
    assert!(
        plan.finish.low.since(TODAY) <= 40
            && matches!(plan.basis, Basis::Pace { pace, .. } if (pace - 7.0).abs() < 0.1)
    );
}

#[test]
fn adding_an_item_never_brings_a_date_forward() {
    let days = Team::Bursty.finishes(1);
    let plan = |items| schedule(&days, &Backlog::of_usual(items), &question(0.9)).unwrap();
    let whole = plan(400);
    for pair in whole.backlog.windows(2) {
        let [above, below] = [pair[0].finish, pair[1].finish];
        assert!(
            above.low <= below.low && above.estimate <= below.estimate && above.high <= below.high
        );
    }
    assert_eq!(plan(37).finish, whole.backlog[36].finish);
}

#[test]
fn each_remedy_for_a_deadline_makes_it_safe() {
    let days = Team::Steady.finishes(2);
    let plan = |items, deadline| {
        schedule(
            &days,
            &Backlog::of_usual(items),
            &Question {
                deadline: Some(deadline),
                ..question(0.8)
            },
        )
        .unwrap()
    };
    let late = plan(60, Day(TODAY.0 + 60));
    let deadline = late.deadline.unwrap();
    assert!(deadline.chance < 0.5 && late.backlog[0].verdict == Some(Verdict::Safe));
    let is_safe = |items, date| plan(items, date).deadline.unwrap().chance >= 0.85;
    let fitting = 60 - deadline.items_fewer;
    assert!(is_safe(fitting, deadline.date) && !is_safe(fitting + 1, deadline.date));
    assert!(is_safe(60, deadline.safe_date) && !is_safe(60, Day(deadline.safe_date.0 - 1)));
}

#[test]
fn a_stale_export_keeps_its_pace_and_says_so() {
    let days = Vec::from_iter(
        Team::Steady
            .finishes(3)
            .into_iter()
            .filter(|day| *day <= TODAY),
    );
    let last = days[days.len() - 1];
    let plan = |today| {
        schedule(
            &days,
            &Backlog::of_usual(20),
            &Question {
                today,
                ..question(0.8)
            },
        )
        .unwrap()
    };
    let stale = plan(Day(last.0 + 7 * 100));
    assert_eq!(
        stale.finish.estimate.since(stale.today),
        plan(last).finish.estimate.since(last)
    );
    assert_eq!(stale.notices[0].code, "stale");
    let refusal = schedule(&days, &Backlog::of_usual(5000), &question(0.8)).unwrap_err();
    assert!(
        refusal
            .to_string()
            .ends_with("5,000 items would take over five years")
    );
}

#[test]
fn dates_keep_to_the_days_on_which_a_team_finishes_work() {
    // From Sunday to Thursday, one item a day, and none from 24 December 2023 to 1 January.
    let is_worked = |day: &i32| {
        !matches!((day - TODAY.0).rem_euclid(7), 0 | 1) && !(19_715..=19_723).contains(day)
    };
    let days = Vec::from_iter((TODAY.0 - 400..=TODAY.0).filter(is_worked).map(Day));
    let finished = days
        .iter()
        .map(|&day| Finished { day, size: None })
        .collect();
    let flow = Flow {
        finished,
        ..Flow::default()
    };
    let planned = |question| {
        Schedule::by_pace(
            &flow,
            &Backlog::of_usual(60),
            question,
            &Context::new(Some(1)),
        )
        .unwrap()
    };
    let usual = question(0.8);
    let plan = planned(&usual);
    assert_eq!(
        plan.working_days,
        ["Monday", "Tuesday", "Wednesday", "Thursday", "Sunday"]
    );
    // 63 working days from Sunday 6 October 2024: 57 to 23 December, then 2 January and a week.
    assert_eq!(plan.finish.estimate.to_string(), "2025-01-09");

    let mut away = question(0.8);
    away.calendar
        .days_off
        .push(Day(TODAY.0 + 2)..=Day(TODAY.0 + 15));
    assert_eq!(planned(&away).finish.estimate.to_string(), "2025-01-23");
}

#[test]
fn the_dates_with_growth_hold_where_finished_items_bring_new_ones() {
    const TEAMS: usize = 200;
    const ITEMS: usize = 30;
    let held = |seed: usize| {
        let days = Team::Steady.finishes(seed);
        let mut rng = Seed(17).nth(seed).rng();
        // One finished item in seven brings two more.
        let brought = Vec::from_iter(
            days.iter()
                .map(|_| 2 * usize::from(rng.random_bool(1.0 / 7.0))),
        );
        let created = days
            .iter()
            .zip(&brought)
            .flat_map(|(&day, &count)| vec![day; count]);
        let added = created.map(|created| Arrival {
            created,
            finished: None,
            epic: None,
        });
        let planned = days.iter().map(|&day| Arrival {
            created: days[0],
            finished: Some(day),
            epic: None,
        });
        let finished = days
            .iter()
            .map(|&day| Finished { day, size: None })
            .collect();
        let flow = Flow {
            finished,
            arrivals: planned.chain(added).collect(),
            ..Flow::default()
        };
        let plan = Schedule::by_pace(
            &flow,
            &Backlog::of_usual(ITEMS),
            &question(0.8),
            &Context::new(Some(1)),
        )
        .unwrap();

        let mut open = ITEMS;
        let mut next = days.partition_point(|day| *day <= TODAY);
        while open > 0 {
            open = open - 1 + brought[next];
            next += 1;
        }
        let holds = |dates: effortcast_core::schedule::Dates| {
            (dates.low..=dates.high).contains(&days[next - 1])
        };
        (
            holds(plan.finish),
            holds(plan.growth.unwrap().finish.unwrap()),
        )
    };
    let (without, with): (Vec<bool>, Vec<bool>) = (0..TEAMS).map(held).unzip();
    let [without, with] = [without, with].map(effortcast_core::stats::summary::share);
    // The standard error is 2.8 points.
    assert!(
        without < 0.65 && (with - 0.8).abs() < 0.085,
        "{without} {with}"
    );
}
