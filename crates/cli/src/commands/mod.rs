//! One file per command. Each opens its inputs, calls its job, and delivers the answer.

pub(crate) mod backtest;
pub(crate) mod compare;
pub(crate) mod datasets;
pub(crate) mod estimate;
pub(crate) mod example;
pub(crate) mod inspect;
pub(crate) mod learners;
pub(crate) mod plan;
pub(crate) mod replicate;
pub(crate) mod review;
pub(crate) mod serve;
pub(crate) mod train;
