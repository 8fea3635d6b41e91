use effortcast_core::Result;
use effortcast_core::learners::LEARNERS;
use effortcast_core::learners::{Grid, Param};
use effortcast_core::recipe::SWITCHES;
use effortcast_report::{Block, Document};

fn describe(param: &Param) -> String {
    let values = |grid| {
        param
            .values(grid)
            .iter()
            .map(f64::to_string)
            .collect::<Vec<_>>()
            .join(", ")
    };
    let usual = if param.values(Grid::Quick).len() > 1 {
        format!("tuned over {}", values(Grid::Quick))
    } else {
        format!("default {}", param.default)
    };
    format!("{}: {} ({usual})", param.name, param.about)
}

pub(crate) fn run() -> Result<()> {
    let list =
        |title: String, params: &[Param]| Block::List(title, params.iter().map(describe).collect());
    let learners = LEARNERS.iter().map(|(name, learner)| {
        list(
            format!("{name}: {}", learner.info().about),
            &learner.info().params,
        )
    });
    let shared = list(
        "Every learner also takes these. Fix settings after a colon, as in rt:log,leaf=3".into(),
        &SWITCHES,
    );
    crate::console::show(&Document {
        blocks: learners.chain([shared]).collect(),
        ..Document::default()
    })
}
