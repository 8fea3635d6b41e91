//! Minku and Yao's section 2.2, from the projects of an ISBSG export that passed their filters.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Claim, PaperTable};
use crate::data::{History, Meaning};
use crate::stats::ALPHA;
use crate::stats::groups::{Significance, anova};
use crate::stats::summary::Summary;

/// ISBSG's guideline for the smallest useful subset.
pub const LEAST_SUBSET: usize = 20;

/// The name of the union of the subsets.
const UNION: &str = "OrgAll";

/// Tables 2 and 3: each organisation type, its projects, and the least, greatest, mean and
/// deviation of its size, effort and productivity.
const PUBLISHED: [(&str, [f64; 13]); 7] = [
    (
        "Financial, Property & Business Services",
        [
            76., 43., 2906., 215.32, 383.72, 91., 134_211., 4081.64, 15_951.03, 1.2, 75.2, 12.71,
            12.58,
        ],
    ),
    (
        "Banking",
        [
            32., 53., 499., 225.44, 135.12, 737., 14_040., 3218.50, 3114.34, 4.5, 55.1, 15.05, 9.94,
        ],
    ),
    (
        "Communications",
        [
            162., 3., 893., 133.24, 154.42, 4., 20_164., 2007.10, 2665.93, 0.3, 43.5, 17.37, 9.98,
        ],
    ),
    (
        "Government",
        [
            122., 32., 3088., 371.41, 394.10, 360., 60_826., 5970.32, 8141.26, 1.4, 97.9, 18.75,
            16.69,
        ],
    ),
    (
        "Manufacturing; Transport & Storage",
        [
            21., 17., 13_580., 1112.19, 2994.62, 762., 54_620., 8842.62, 11_715.39, 2.2, 52.5,
            23.38, 14.17,
        ],
    ),
    (
        "Ordering",
        [
            22., 50., 1278., 163.41, 255.07, 361., 28_441., 4855.41, 6093.45, 5.6, 60.4, 30.52,
            17.70,
        ],
    ),
    (
        "Billing",
        [
            21., 51., 615., 160.10, 142.88, 867., 19_888., 6960.19, 5932.72, 14.4, 203.8, 58.10,
            61.63,
        ],
    ),
];

/// The paper's name for a subset, such as `Org2` for banking, or else the subset's own.
pub(super) fn paper_name(subset: &str) -> String {
    let place = PUBLISHED
        .iter()
        .position(|(name, _)| name.eq_ignore_ascii_case(subset));
    place.map_or(subset.into(), |place| format!("Org{}", place + 1))
}

/// The projects of each organisation type with enough of them, the largest first, and then their
/// union. The types are the history's groups.
pub fn subsets(filtered: &History) -> Vec<History> {
    let groups = filtered.groups().into_iter();
    let large = groups
        .filter(|(_, rows)| rows.len() >= LEAST_SUBSET)
        .sorted_by_key(|(name, rows)| (Reverse(rows.len()), *name))
        .collect_vec();
    let all = large
        .iter()
        .flat_map(|(_, rows)| rows)
        .copied()
        .sorted()
        .collect_vec();
    let named = large
        .iter()
        .map(|(name, rows)| (*name, rows))
        .chain((large.len() > 1).then_some((UNION, &all)));
    named
        .map(|(name, rows)| History {
            name: name.into(),
            ..filtered.select(rows)
        })
        .collect()
}

/// Sizes, efforts, and hours per function point.
fn columns(subset: &History) -> [Vec<f64>; 3] {
    let data = &subset.data;
    let sizes = data
        .frame
        .find(Meaning::Size)
        .map_or(Vec::new(), |size| data.frame.column(size).collect());
    let rates = sizes
        .iter()
        .zip(&data.efforts)
        .map(|(size, effort)| effort / size)
        .collect();
    [sizes, data.efforts.clone(), rates].map(|values| {
        values
            .into_iter()
            .filter(|value| value.is_finite())
            .collect()
    })
}

/// Whether productivity differs between organisation types.
pub fn productivity_anova(subsets: &[History]) -> Option<Significance> {
    anova(
        &subsets
            .iter()
            .filter(|subset| subset.name != UNION)
            .map(|subset| columns(subset)[2].clone())
            .collect_vec(),
    )
}

/// Table 2, and Table 3 in its three parts.
pub(super) fn tables(subsets: &[History]) -> Vec<PaperTable> {
    let ours = subsets
        .iter()
        .filter(|subset| subset.name != UNION)
        .map(|subset| subset.name.as_str());
    let names = PUBLISHED
        .iter()
        .map(|(name, _)| *name)
        .chain(ours)
        .unique_by(|name| name.to_lowercase());
    let mut tables = vec![PaperTable::new(
        "Table 2: ISBSG organisation types",
        "Organisation type",
        &[("Projects", 0)],
    )];
    tables.extend(
        [("function points", 0), ("effort", 0), ("productivity", 1)].map(|(part, decimals)| {
            let columns = [
                ("Min", decimals),
                ("Max", decimals),
                ("Mean", 2),
                ("Deviation", 2),
            ];
            PaperTable::new(
                format!("Table 3: ISBSG {part}"),
                "Organisation type",
                &columns,
            )
        }),
    );
    for name in names {
        let published = PUBLISHED
            .iter()
            .find(|row| row.0 == name)
            .map_or([f64::NAN; 13], |row| row.1);
        let subset = subsets
            .iter()
            .find(|subset| subset.name.eq_ignore_ascii_case(name));
        tables[0].push(
            name,
            &published[..1],
            subset.map(|subset| subset.data.len() as f64).as_slice(),
        );
        for (part, table) in tables[1..].iter_mut().enumerate() {
            let summary = subset.map(|subset| Summary::of(&columns(subset)[part]));
            table.push(
                name,
                &published[1 + 4 * part..],
                &summary.map_or([f64::NAN; 4], |s| [s.min, s.max, s.mean, s.deviation]),
            );
        }
    }
    tables
}

pub(super) fn claims(filtered: Option<&History>, subsets: &[History]) -> Vec<Claim> {
    let agree = tables(subsets)
        .iter()
        .map(PaperTable::reproduced)
        .collect_vec();
    vec![
        Claim::new(
            "isbsg_filters",
            "The five filters leave 621 projects of ISBSG release 10.",
            "621",
            filtered.map(|history| (history.data.len() == 621, history.data.len().to_string())),
        ),
        Claim::new(
            "isbsg_tables",
            "Tables 2 and 3 describe the seven subsets of at least 20 projects.",
            "Tables 2 and 3",
            filtered.map(|_| {
                (
                    agree.iter().all(|table| table.0),
                    agree.iter().map(|table| &table.1).join("; "),
                )
            }),
        ),
        Claim::new(
            "isbsg_anova",
            "Productivity differs between organisation types (ANOVA, p < 0.05).",
            "p < 2.2e-16",
            productivity_anova(subsets).map(|test| {
                (
                    test.p_value < ALPHA,
                    format!("F = {:.2}, p = {:.1e}", test.statistic, test.p_value),
                )
            }),
        ),
    ]
}
