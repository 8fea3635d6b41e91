//! The learners: what one must do (`contract`), each of them, and the one list that help, forms and
//! tests read.

pub mod analogy;
pub mod atlm;
pub mod auto;
pub mod bagging;
mod baseline;
pub mod cocomo;
mod contract;
pub mod decision_table;
mod encode;
pub mod forest;
mod learnt;
pub mod linear;
pub mod lp4ee;
pub mod mlp;
mod plane;
pub mod rbf;
mod registry;
mod relevance;
mod setting;
pub mod svr;
pub mod tree;

pub(crate) use contract::Source;
pub use contract::{Fit, Info, Job, Keeps, Learner, Predict, Solo};
pub use learnt::Learnt;
pub use registry::{AnyLearner, LEARNERS};
pub use setting::{ANONYMOUS, Grid, LOG, Param, Setting};
