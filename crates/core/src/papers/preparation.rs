//! Minku and Yao's cleaning of a whole history, before it is split.

use serde::{Deserialize, Serialize};

use crate::data::{Dataset, History};
use crate::notice::{count, first_few};
use crate::recipe::impute::{Donors, complete_rows};
use crate::recipe::outliers;
use crate::stats::summary::Summary;
use crate::{Context, Notice, Result, Seed};

/// Minku and Yao drop incomplete projects where they are few, and impute where they are many. This
/// share is the line.
const MOST_DROPPED: f64 = 0.1;

/// What Minku and Yao's protocol did to a history before splitting it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Preparation {
    /// The efforts before cleaning.
    pub effort: Summary,
    /// How many incomplete projects were dropped.
    pub dropped: usize,
    /// How many incomplete projects were filled from their nearest neighbour.
    pub imputed: usize,
    /// The number of clusters that was chosen.
    pub clusters: usize,
    /// The number with the highest mean silhouette. It is chosen only if that is clearly higher
    /// than with fewer.
    pub best_clusters: usize,
    /// The chosen clusters' mean silhouette.
    #[cfg_attr(feature = "openapi", schema(value_type = Option<f64>))]
    pub silhouette: f64,
    /// The outliers, by name.
    pub outliers: Vec<String>,
    /// How many of them were removed: none, in a short history.
    pub removed: usize,
}

impl Preparation {
    fn notices(&self) -> Vec<Notice> {
        let incomplete = count(self.dropped + self.imputed, "incomplete project");
        let done = [
            (self.dropped, format!("Dropped {incomplete}.")),
            (
                self.imputed,
                format!("Filled {incomplete} from the nearest complete one."),
            ),
            (
                self.removed,
                format!(
                    "Removed {}: {}.",
                    count(self.removed, "outlier"),
                    first_few(&self.outliers)
                ),
            ),
        ];
        let done = done
            .into_iter()
            .filter(|(rows, _)| *rows > 0)
            .map(|(_, text)| Notice::note("prepared", text));
        let text = "Minku and Yao's protocol cleans the data and tunes on all rows, test rows included, so these errors are optimistic.";
        done.chain([Notice::warning("optimistic", text)]).collect()
    }
}

/// What cleaning did to a history, and what it took out.
#[derive(Clone, Debug)]
pub struct Prepared {
    /// What was done.
    pub preparation: Preparation,
    /// The outliers that were removed.
    pub set_aside: Dataset,
}

impl Prepared {
    /// Cleans a history in place.
    ///
    /// # Errors
    /// Only if cancelled.
    pub fn new(history: &mut History, seed: Seed, cx: &Context) -> Result<Self> {
        let effort = Summary::of(&history.data.efforts);
        let complete = complete_rows(&history.data.frame);
        let incomplete = history.data.len() - complete.len();
        let drops = incomplete as f64 <= MOST_DROPPED * history.data.len() as f64;
        if drops {
            *history = history.select(&complete);
        } else {
            history.data.frame = Donors::new(&history.data.frame, 1).fill_all(&history.data.frame);
        }

        let found = outliers::find(&history.data, seed.child("outliers"), cx)?;
        let kept = found.kept(history.data.len());
        let preparation = Preparation {
            effort,
            dropped: if drops { incomplete } else { 0 },
            imputed: if drops { 0 } else { incomplete },
            clusters: found.clusters,
            best_clusters: found.best_clusters,
            silhouette: found.silhouette,
            outliers: found
                .rows
                .iter()
                .map(|&row| history.items[row].name.clone())
                .collect(),
            removed: history.data.len() - kept.len(),
        };
        let set_aside = history.data.select(&found.rows[..preparation.removed]);
        *history = history.select(&kept);
        history.notices.extend(preparation.notices());
        Ok(Self {
            preparation,
            set_aside,
        })
    }
}
