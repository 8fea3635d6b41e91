//! A radial basis function network that behaves as Weka 3.6's does: k-means, a density per cluster,
//! then regression.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::encode::filled;
use super::plane::{Dropping, Plane};
use super::relevance::{self, WEIGHTED};
use crate::data::Dataset;
use crate::kmeans::Space;
use crate::learners::{Info, Param, Setting, Solo};
use crate::stats::summary::{deviation, mean, span, squares};
use crate::{Context, Result};

const CLUSTERS: Param = Param::whole("clusters", "basis functions", (1.0, 200.0), 2.0)
    .tuned(&[2.0, 3.0, 4.0, 5.0, 6.0], &[2.0, 3.0, 4.0, 5.0, 6.0]);
const WIDTH: Param = Param::real(
    "width",
    "least standard deviation of a cluster",
    (1e-6, 100.0),
    0.1,
)
.tuned(&[0.1, 0.4], &[0.01, 0.1, 0.2, 0.3, 0.4]);

pub(super) const LEARNER: Solo<Rbf> = Solo {
    info: || Info {
        cost: 10.0,
        ..Info::new(
            "A radial basis function network, as in Weka",
            &[CLUSTERS, WIDTH, WEIGHTED],
        )
    },
    fit: |data, setting, seed, cx| Rbf::fit(data, setting, &seed.shuffled(data.len()), cx).map(Ok),
};

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Density {
    Normal {
        mean: f64,
        deviation: f64,
        log_deviation: f64,
    },
    /// The log chance of each level.
    Levels(Vec<f64>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Cluster {
    log_prior: f64,
    densities: Vec<Density>,
}

/// A fitted network.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rbf {
    fill: Vec<f64>,
    weights: Vec<f64>,
    clusters: Vec<Cluster>,
    plane: Plane,
}

impl Rbf {
    /// Fits a network whose clusters start at the first distinct rows among `candidates`.
    pub fn fit(
        data: &Dataset,
        setting: &Setting,
        candidates: &[usize],
        cx: &Context,
    ) -> Result<Self> {
        let fill = data.frame.centres(mean);
        let weights = relevance::weights(data, setting);
        let features = data.frame.features();
        let frame = data.frame.filled(&fill);
        let columns: Vec<Vec<f64>> = (0..frame.width())
            .map(|at| frame.column(at).collect())
            .collect();
        let space = Space::new(
            &frame,
            frame
                .unit_scales()
                .iter()
                .zip(&weights)
                .map(|(scale, weight)| weight * scale)
                .collect(),
        );
        let mut groups = space.cluster(candidates, setting.count(&CLUSTERS));
        groups.retain(|group| group.len() >= setting.least_rows());
        if groups.is_empty() {
            groups.push((0..data.len()).collect());
        }

        // Weka standardises its inputs. That changes no density but through the least width, so
        // that is scaled instead.
        let widths = (0..frame.width()).map(|at| {
            let unit = Some(deviation(&data.frame.known(at)))
                .filter(|unit| *unit > 0.0)
                .unwrap_or(1.0);
            (setting.get(&WIDTH) * unit, deviation(&columns[at]))
        });
        let widths = widths.collect_vec();
        let density = |rows: &[usize], at: usize| {
            let values = crate::data::pick(&columns[at], rows);
            if let Some(levels) = features[at].level_count() {
                let mut counts = vec![1.0; levels];
                values
                    .iter()
                    .for_each(|level| counts[*level as usize] += 1.0);
                return Density::Levels(
                    counts
                        .iter()
                        .map(|n| (n / (rows.len() + levels) as f64).ln())
                        .collect(),
                );
            }
            // A cluster that is too tight takes the overall spread.
            let (least, overall) = widths[at];
            let own = (squares(&values) / rows.len() as f64).sqrt();
            let deviation = [own, overall]
                .into_iter()
                .find(|spread| *spread > least)
                .unwrap_or(least);
            Density::Normal {
                mean: mean(&values),
                deviation,
                log_deviation: deviation.ln(),
            }
        };
        let cluster = |rows: &Vec<usize>| Cluster {
            log_prior: (rows.len() as f64 + 1.0).ln(),
            densities: (0..frame.width()).map(|at| density(rows, at)).collect(),
        };
        let plane = Plane::default();
        let mut rbf = Self {
            clusters: groups.iter().map(cluster).collect(),
            fill,
            weights,
            plane,
        };
        let memberships = frame.rows().map(|row| rbf.memberships(row)).collect_vec();
        let columns = (0..groups.len()).flat_map(|at| memberships.iter().map(move |row| row[at]));
        rbf.plane = Plane::fit(
            columns.collect(),
            &data.efforts,
            Dropping {
                collinear: true,
                weak: false,
            },
            cx,
        )?;
        Ok(rbf)
    }

    fn memberships(&self, row: &[f64]) -> Vec<f64> {
        let log_density = |((value, density), weight): ((f64, &Density), &f64)| match density {
            Density::Normal {
                mean,
                deviation,
                log_deviation,
            } => weight * (-0.5 * ((value - mean) / deviation).powi(2) - log_deviation),
            Density::Levels(chances) => weight * chances.get(value as usize).unwrap_or(&0.0),
        };
        let log_joint = |cluster: &Cluster| {
            let terms = filled(row, &self.fill)
                .zip(&cluster.densities)
                .zip(&self.weights);
            cluster.log_prior + terms.map(log_density).sum::<f64>()
        };
        let mut shares = self.clusters.iter().map(log_joint).collect_vec();
        let highest = span(&shares).1;
        shares
            .iter_mut()
            .for_each(|share| *share = (*share - highest).exp());
        let sum: f64 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share /= sum);
        shares
    }

    /// The prediction for one row.
    pub fn predict(&self, row: &[f64]) -> f64 {
        self.plane.at(&self.memberships(row))
    }
}
