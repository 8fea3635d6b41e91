//! Estimation by analogy (Shepperd and Schofield 1997): the median effort of the nearest projects.

use serde::{Deserialize, Serialize};

use super::relevance::{self, WEIGHTED};
use crate::data::{Dataset, Feature};
use crate::learners::{Fit, Info, Keeps, LOG, Param, Setting, Solo};
use crate::neighbours::Neighbours;
use crate::stats::summary::median;

const K: Param = Param::whole("k", "how many projects to take", (1.0, 1000.0), 3.0)
    .tuned(&[1.0, 2.0, 3.0, 5.0], &[1.0, 2.0, 3.0, 5.0]);
const ADJUST: Param = Param::switch(
    "adjust",
    "scale each project's effort by the ratio of sizes",
);

pub(super) const LEARNER: Solo<Analogy> = Solo {
    info: || Info {
        keeps: Keeps::Rows,
        ..Info::new(
            "The median effort of the nearest past projects",
            &[K, ADJUST, WEIGHTED],
        )
    },
    fit: |data, setting, _, _| Ok(Analogy::fit(data, setting)),
};

/// The past projects, ready to search.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Analogy {
    neighbours: Neighbours,
    efforts: Vec<f64>,
    k: usize,
    /// The size feature and each project's size, if efforts are adjusted.
    sizes: Option<(usize, Vec<f64>)>,
    /// Whether sizes and efforts are logarithms, which adjust by a difference.
    logged: bool,
}

impl Analogy {
    fn fit(data: &Dataset, setting: &Setting) -> Fit<Self> {
        let frame = data.frame.completed(median);
        // A different category is as far as two indicators that differ.
        let scale = |(feature, unit, weight): (&Feature, f64, f64)| {
            weight
                * if feature.levels().is_some() {
                    std::f64::consts::SQRT_2
                } else {
                    unit
                }
        };
        let weights = relevance::weights(data, setting);
        let scales = itertools::izip!(frame.features().iter(), frame.unit_scales(), weights)
            .map(scale)
            .collect();
        let size = setting
            .is_on(&ADJUST)
            .then(|| relevance::size(data))
            .transpose()?;
        Ok(Self {
            neighbours: Neighbours::new(&frame, scales),
            sizes: size.map(|size| (size, frame.column(size).collect())),
            efforts: data.efforts.clone(),
            k: setting.count(&K),
            logged: setting.is_on(&LOG),
        })
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.neighbours.len() == self.efforts.len()
    }

    /// The prediction for one row, which is compared on the features that it has.
    pub fn predict(&self, row: &[f64]) -> f64 {
        let effort = |past: usize| {
            let effort = *self.efforts.get(past)?;
            Some(
                match self
                    .sizes
                    .as_ref()
                    .and_then(|(size, sizes)| row.get(*size).zip(sizes.get(past)))
                {
                    Some((new, past)) if self.logged && !new.is_nan() => effort + new - past,
                    Some((new, past)) if *new > 0.0 && *past > 0.0 => effort * new / past,
                    _ => effort,
                },
            )
        };
        median(
            &self
                .neighbours
                .nearest(row, self.k)
                .into_iter()
                .filter_map(effort)
                .collect::<Vec<_>>(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::{Frame, Meaning};

    #[test]
    fn a_project_is_compared_on_what_it_has() {
        let number =
            |name, values: [f64; 3]| (Feature::number(name, Meaning::Plain), values.to_vec());
        let frame = Frame::from_columns(
            3,
            vec![number("a", [0.0, 1.0, 10.0]), number("b", [0.0, 5.0, 10.0])],
        );
        let data = Dataset::new(frame, vec![100.0, 200.0, 300.0]);
        let analogy =
            Analogy::fit(&data, &Setting::default().with(&K, 1.0)).expect("nothing is adjusted");
        // With the median for b, the second project would be the nearest.
        assert_eq!(analogy.predict(&[0.0, f64::NAN]), 100.0);
    }
}
