//! COCOMO's ratings and their values (Boehm 1981; Boehm et al. 2000).

use effortcast_core::data::Meaning;

use crate::Table;
use crate::table::header_key;

/// A driver's value at each rating from very low to extra high. One that the model lacks repeats
/// its neighbour's.
pub(super) type Values = [f64; 6];

const COCOMO_81: [(&str, Values); 15] = [
    ("acap", [1.46, 1.19, 1.00, 0.86, 0.71, 0.71]),
    ("pcap", [1.42, 1.17, 1.00, 0.86, 0.70, 0.70]),
    ("aexp", [1.29, 1.13, 1.00, 0.91, 0.82, 0.82]),
    ("modp", [1.24, 1.10, 1.00, 0.91, 0.82, 0.82]),
    ("tool", [1.24, 1.10, 1.00, 0.91, 0.83, 0.83]),
    ("vexp", [1.21, 1.10, 1.00, 0.90, 0.90, 0.90]),
    ("lexp", [1.14, 1.07, 1.00, 0.95, 0.95, 0.95]),
    ("sced", [1.23, 1.08, 1.00, 1.04, 1.10, 1.10]),
    ("stor", [1.00, 1.00, 1.00, 1.06, 1.21, 1.56]),
    ("data", [0.94, 0.94, 1.00, 1.08, 1.16, 1.16]),
    ("time", [1.00, 1.00, 1.00, 1.11, 1.30, 1.66]),
    ("turn", [0.87, 0.87, 1.00, 1.07, 1.15, 1.15]),
    ("virt", [0.87, 0.87, 1.00, 1.15, 1.30, 1.30]),
    ("rely", [0.75, 0.88, 1.00, 1.15, 1.40, 1.40]),
    ("cplx", [0.70, 0.85, 1.00, 1.15, 1.30, 1.65]),
];

/// The first five are scale factors.
#[allow(clippy::approx_constant)]
const COCOMO_II: [(&str, Values); 22] = [
    ("prec", [6.20, 4.96, 3.72, 2.48, 1.24, 0.00]),
    ("flex", [5.07, 4.05, 3.04, 2.03, 1.01, 0.00]),
    ("resl", [7.07, 5.65, 4.24, 2.83, 1.41, 0.00]),
    ("team", [5.48, 4.38, 3.29, 2.19, 1.10, 0.00]),
    ("pmat", [7.80, 6.24, 4.68, 3.12, 1.56, 0.00]),
    ("rely", [0.82, 0.92, 1.00, 1.10, 1.26, 1.26]),
    ("data", [0.90, 0.90, 1.00, 1.14, 1.28, 1.28]),
    ("cplx", [0.73, 0.87, 1.00, 1.17, 1.34, 1.74]),
    ("ruse", [0.95, 0.95, 1.00, 1.07, 1.15, 1.24]),
    ("docu", [0.81, 0.91, 1.00, 1.11, 1.23, 1.23]),
    ("time", [1.00, 1.00, 1.00, 1.11, 1.29, 1.63]),
    ("stor", [1.00, 1.00, 1.00, 1.05, 1.17, 1.46]),
    ("pvol", [0.87, 0.87, 1.00, 1.15, 1.30, 1.30]),
    ("acap", [1.42, 1.19, 1.00, 0.85, 0.71, 0.71]),
    ("pcap", [1.34, 1.15, 1.00, 0.88, 0.76, 0.76]),
    ("pcon", [1.29, 1.12, 1.00, 0.90, 0.81, 0.81]),
    ("aexp", [1.22, 1.10, 1.00, 0.88, 0.81, 0.81]),
    ("pexp", [1.19, 1.09, 1.00, 0.91, 0.85, 0.85]),
    ("ltex", [1.20, 1.09, 1.00, 0.91, 0.84, 0.84]),
    ("tool", [1.17, 1.09, 1.00, 0.90, 0.78, 0.78]),
    ("site", [1.22, 1.09, 1.00, 0.93, 0.86, 0.80]),
    ("sced", [1.43, 1.14, 1.00, 1.00, 1.00, 1.00]),
];

const RATINGS: [&[&str]; 6] = [
    &["vl", "verylow", "vlow", "vlo"],
    &["l", "low", "lo"],
    &["n", "nominal", "nom", "normal", "average", "medium"],
    &["h", "high", "hi"],
    &["vh", "veryhigh", "vhigh", "vhi"],
    &["xh", "eh", "extrahigh", "xhigh", "xhi", "extremelyhigh"],
];

/// A rating's place from very low, in any usual spelling.
pub(super) fn rating(cell: &str) -> Option<usize> {
    let key = header_key(cell);
    RATINGS
        .iter()
        .position(|spellings| spellings.contains(&key.as_str()))
}

/// Each column's meaning and values, if it is a COCOMO driver. Words such as "time" and "data"
/// count only among others.
pub(super) fn drivers(table: &Table) -> Vec<Option<(Meaning, Values)>> {
    let key = |name: &str| {
        header_key(name)
            .replace("apex", "aexp")
            .replace("plex", "pexp")
    };
    let keys: Vec<String> = table
        .columns
        .iter()
        .map(|column| key(&column.name))
        .collect();
    let found =
        |edition: &[(&str, Values)], scale_factors: usize| -> Vec<Option<(Meaning, Values)>> {
            let driver = |at: usize| {
                (
                    if at < scale_factors {
                        Meaning::ScaleFactor
                    } else {
                        Meaning::Multiplier
                    },
                    edition[at].1,
                )
            };
            keys.iter()
                .map(|key| edition.iter().position(|(name, _)| name == key).map(driver))
                .collect()
        };
    let editions = [found(&COCOMO_II, 5), found(&COCOMO_81, 0)]
        .into_iter()
        .map(|found| (found.iter().flatten().count(), found));
    editions
        .max_by_key(|(count, _)| *count)
        .filter(|(count, _)| *count >= 4)
        .map_or(vec![None; keys.len()], |(_, found)| found)
}
