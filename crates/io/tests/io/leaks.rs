//! The leak guard, on the example with one more column.

use crate::made_up::{predictors, with_column};
use crate::{EXAMPLE, read, read_with, said};
use effortcast_core::{Change, Notice};
use effortcast_io::ReadOptions;

#[test]
fn hindsight_is_left_out_whatever_it_is_called() {
    type Value = fn(f64, f64, f64) -> String;
    let leaks: [(&str, Value); 13] = [
        ("x", |size, _, actual| {
            format!("{:.0}", actual * (1.0 + size % 3.0 / 100.0))
        }),
        ("Points rate", |size, _, actual| {
            format!("{:.1}", actual / size)
        }),
        ("x", |size, _, actual| {
            format!("€{:.0}", actual * (60.0 + size % 50.0))
        }),
        ("x", |_, estimate, actual| {
            if actual > 1.4 * estimate {
                "red"
            } else {
                "green"
            }
            .into()
        }),
        ("x", |_, _, actual| {
            if actual > 2000.0 { "big" } else { "small" }.into()
        }),
        ("x", |_, _, actual| format!("{:.2}", actual * 85.0)),
        ("x", |_, _, actual| format!("{:.3}", actual.ln())),
        ("x", |size, _, actual| format!("{:.2}", actual / size)),
        ("x", |size, _, actual| format!("{:.4}", size / actual)),
        ("x", |_, estimate, actual| format!("{}", estimate - actual)),
        ("x", |_, estimate, actual| {
            format!("{:.0}%", 100.0 * (actual / estimate - 1.0))
        }),
        ("Duration (weeks)", |size, _, _| format!("{}", size % 17.0)),
        ("testing hours", |size, _, actual| {
            format!("{:.0}", actual / (3.0 + size % 3.0))
        }),
    ];
    let honest = read(EXAMPLE).history.summary().predictors;
    for (at, (name, value)) in leaks.into_iter().enumerate() {
        let file = with_column(name, value);
        let reading = read(file.clone());
        assert_eq!(reading.history.summary().predictors, honest, "case {at}");
        let keeps = |notice: &Notice| notice.details.remedy == [Change::set("keep", [name])];
        assert!(reading.history.notices.iter().any(keeps), "case {at}");
        let kept = read_with(
            file,
            &ReadOptions {
                keep: vec![name.into()],
                ..ReadOptions::default()
            },
        )
        .unwrap();
        assert!(
            kept.history.summary().predictors.contains(&name.into())
                && said(&kept).contains("may look better than it is"),
            "case {at}"
        );
    }
    for name in [
        "Planned duration",
        "screens",
        "front end pages",
        "experience in months",
    ] {
        // It grows with the size, and knows nothing of how the work went.
        let follows_closely =
            with_column(name, |size, _, _| format!("{:.0}", size / 2.0 + size % 9.0));
        assert!(
            read(follows_closely)
                .history
                .summary()
                .predictors
                .contains(&name.into()),
            "{name}"
        );
    }
}

#[test]
fn phases_that_add_up_to_the_effort_are_left_out() {
    let share = |row: usize, phase: usize| {
        [[0.2, 0.5, 0.3], [0.35, 0.45, 0.2], [0.1, 0.75, 0.15]][row % 3][phase]
    };
    let line = |(row, line): (usize, &str)| match line.rsplit(',').next().unwrap().parse::<f64>() {
        Ok(actual) => format!(
            "{line},{:.0},{:.0},{:.0}\n",
            actual * share(row, 0),
            actual * share(row, 1),
            actual * share(row, 2)
        ),
        Err(_) => format!("{line},p,q,r\n"),
    };
    assert_eq!(
        predictors(&read(
            EXAMPLE.lines().enumerate().map(line).collect::<String>()
        )),
        predictors(&read(EXAMPLE))
    );
}
