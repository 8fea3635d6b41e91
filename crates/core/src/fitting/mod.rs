//! From a learner's name and a training set to something that predicts: preparation, tuning and
//! calibration.
//!
//! Everything here sees training rows only. Studies, quotes and backtests all fit through
//! [`fit_all`].

mod calibrated;
mod calibration;
mod fitted;
mod guess;
mod outlook;
mod profile;
mod spec;
mod swarm;
mod trial;
mod tune;
mod tuning;

pub use calibrated::Calibrated;
pub use calibration::{Attempt, Calibration};
pub use fitted::Fitted;
pub(crate) use fitted::floored;
pub use guess::{Doubt, Guess, OddValue};
pub use outlook::Outlook;
pub use profile::{FeatureProfile, Oddity};
pub use spec::Spec;
pub use trial::{Train, Trial, try_settings};
pub use tune::{calibrate_all, fit_all, fit_with};
pub use tuning::{Search, Tuning};
