//! Prices, and the bias of estimates by group, in simulation.

use effortcast_core::model::{BidTerms, Model, Terms};
use effortcast_core::stats::bias::by_group;
use effortcast_core::stats::summary::share;
use effortcast_core::{Coverage, Seed, Spec};
use rand::RngExt;

use crate::made_up::{USUAL, World, cx, projects};

#[test]
fn a_bid_at_85_percent_with_no_margin_loses_money_15_percent_of_the_time() {
    let bid = BidTerms {
        confidence: Coverage::try_from(0.85).unwrap(),
        margin: 0.0,
        price: None,
    };
    let terms = Terms {
        rate: Some(90.0),
        bid: Some(bid),
        ..Terms::default()
    };
    let world = World {
        tails: 4.0,
        ..USUAL
    };
    for items in [1, 4] {
        let losses = |team: u64| {
            let model =
                Model::train(world.history(40, team), &Spec::default(), Seed(1), &cx()).unwrap();
            let loses = |job: u64| {
                let new = world.rows(items, 1000 + 10 * team + job);
                let cost = 90.0 * new.efforts.iter().sum::<f64>();
                cost > model
                    .quote(&projects(new.frame), &terms, &cx())
                    .unwrap()
                    .bid
                    .unwrap()
                    .price
            };
            Vec::from_iter((0..8).map(loses))
        };
        // 640 bids give a standard error of 1.4 points, and somewhat more since teams share them.
        let rate = share((0..80).flat_map(losses));
        assert!((0.105..0.195).contains(&rate), "{items} items: {rate}");
    }
}

/// Six groups of 2 to 60 items, with skewed misses. The largest truly overruns by `gap` more.
fn groups(seed: usize, gap: f64) -> Vec<effortcast_core::stats::bias::GroupBias> {
    let mut rng = Seed(18).nth(seed).rng();
    let sizes = [
        ("a", 60),
        ("b", 25),
        ("c", 10),
        ("d", 5),
        ("e", 3),
        ("f", 2),
    ];
    let mut miss = |name: &'static str| {
        let skewed = -(rng.random::<f64>() * rng.random::<f64>() * rng.random::<f64>()).ln() - 3.0;
        (
            name,
            0.1 + 0.3 * skewed + if name == "a" { gap } else { 0.0 },
        )
    };
    by_group(Vec::from_iter(
        sizes
            .into_iter()
            .flat_map(|(name, count)| vec![name; count])
            .map(&mut miss),
    ))
}

#[test]
fn groups_are_said_to_differ_only_beyond_chance_and_their_intervals_hold() {
    let alike = Vec::from_iter((0..1000).map(|seed| groups(seed, 0.0)));
    let false_claims = share(
        alike
            .iter()
            .map(|groups| groups.iter().any(|group| group.differs)),
    );
    assert!(false_claims <= 0.05, "{false_claims}");

    let unlike = Vec::from_iter((0..1000).map(|seed| groups(seed, 0.5)));
    assert!(share(unlike.iter().map(|groups| groups[0].differs)) > 0.9);
    let truth = |name: &str| {
        if name == "a" {
            0.6f64.exp()
        } else {
            0.1f64.exp()
        }
    };
    let held = share(
        unlike
            .iter()
            .flatten()
            .map(|group| (group.low..=group.high).contains(&truth(&group.name))),
    );
    assert!(held >= 0.93, "{held}");
    let error = |of: fn(&effortcast_core::stats::bias::GroupBias) -> f64| {
        unlike
            .iter()
            .map(|groups| (of(&groups[5]) / truth("f")).ln().abs())
            .sum::<f64>()
    };
    assert!(error(|group| group.bias) < 0.7 * error(|group| group.seen));
}
