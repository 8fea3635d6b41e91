//! How long learners took, as CSV: `history,learner,splits,fit_seconds,predict_seconds`.

use effortcast_core::comparison::Comparison;

use super::{as_text, csv};

/// The file's bytes. The seconds are for all of a history's splits.
pub fn to_csv(comparison: &Comparison) -> Vec<u8> {
    let header = [
        "history",
        "learner",
        "splits",
        "fit_seconds",
        "predict_seconds",
    ]
    .map(String::from);
    let rows = comparison.all_findings().flat_map(|findings| {
        findings.learners.iter().filter_map(|learner| {
            let seconds = learner.seconds?;
            let [history, name] =
                [&findings.title, &learner.learner].map(|name| as_text(name).into());
            Some([
                history,
                name,
                learner.splits.len().to_string(),
                format!("{:.6}", seconds.fit),
                format!("{:.6}", seconds.predict),
            ])
        })
    });
    csv([header].into_iter().chain(rows))
}
