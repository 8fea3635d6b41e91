//! The works that a comparison's method rests on.

use itertools::Itertools;

/// One work.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Source {
    authors: &'static str,
    year: u16,
    /// Its title, and where it appeared.
    work: &'static str,
}

const fn source(authors: &'static str, year: u16, work: &'static str) -> Source {
    Source {
        authors,
        year,
        work,
    }
}

pub(super) const CORRECTED_T: Source = source(
    "Nadeau and Bengio",
    2003,
    "Inference for the generalization error. Machine Learning 52",
);
pub(super) const HOLM: Source = source(
    "Holm",
    1979,
    "A simple sequentially rejective multiple test procedure. Scandinavian Journal of Statistics 6",
);
pub(super) const A12: Source = source(
    "Vargha and Delaney",
    2000,
    "A critique and improvement of the CL common language effect size statistics of McGraw and Wong. Journal of Educational and Behavioral Statistics 25",
);
pub(super) const ACROSS: Source = source(
    "Demšar",
    2006,
    "Statistical comparisons of classifiers over multiple data sets. Journal of Machine Learning Research 7",
);
pub(super) const NO_MEAN_RANKS: Source = source(
    "Benavoli, Corani and Mangili",
    2016,
    "Should we really use post-hoc tests based on mean-ranks? Journal of Machine Learning Research 17",
);
pub(super) const BAYESIAN: Source = source(
    "Benavoli, Corani, Demšar and Zaffalon",
    2017,
    "Time for a change: a tutorial for comparing multiple classifiers through Bayesian analysis. Journal of Machine Learning Research 18",
);
pub(super) const SCORING: Source = source(
    "Gneiting and Raftery",
    2007,
    "Strictly proper scoring rules, prediction, and estimation. Journal of the American Statistical Association 102",
);
pub(super) const MINKU_YAO: Source = source(
    "Minku and Yao",
    2011,
    "A principled evaluation of ensembles of learning machines for software effort estimation. PROMISE",
);

/// Where a built-in learner is from.
pub(super) fn of_learner(name: &str) -> Option<Source> {
    Some(match name {
        "atlm" => source(
            "Whigham, Owen and MacDonell",
            2015,
            "A baseline model for software effort estimation. ACM TOSEM 24",
        ),
        "lp4ee" => source(
            "Sarro and Petrozziello",
            2018,
            "Linear programming as a baseline for software effort estimation. ACM TOSEM 27",
        ),
        "analogy" => source(
            "Shepperd and Schofield",
            1997,
            "Estimating software project effort using analogies. IEEE TSE 23",
        ),
        "svr" => source(
            "Smola and Schölkopf",
            2004,
            "A tutorial on support vector regression. Statistics and Computing 14",
        ),
        "forest" => source("Breiman", 2001, "Random forests. Machine Learning 45"),
        "boost" => source(
            "Friedman",
            2001,
            "Greedy function approximation: a gradient boosting machine. Annals of Statistics 29",
        ),
        "bag-rt" | "bag-mlp" | "bag-rbf" => {
            source("Breiman", 1996, "Bagging predictors. Machine Learning 24")
        }
        "ncl" => source(
            "Liu and Yao",
            1999,
            "Ensemble learning via negative correlation. Neural Networks 12",
        ),
        "cocomo" => source(
            "Boehm",
            1981,
            "Software Engineering Economics. Prentice-Hall",
        ),
        _ => return None,
    })
}

/// The works that a text has cited.
#[derive(Default)]
pub(super) struct Cited(Vec<Source>);

impl Cited {
    /// A work as a text names it.
    pub(super) fn cite(&mut self, source: Source) -> String {
        self.0.push(source);
        format!("{} {}", source.authors, source.year)
    }

    pub(super) fn references(self) -> Vec<String> {
        let reference = |Source {
                             authors,
                             year,
                             work,
                         }| format!("{authors} ({year}). {work}.");
        self.0
            .into_iter()
            .unique()
            .map(reference)
            .sorted()
            .collect()
    }
}
