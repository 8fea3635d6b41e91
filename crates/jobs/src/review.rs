//! `review`.

use effortcast_core::review::Review;
use effortcast_core::{Context, Result};
use effortcast_io::store::load_quote;
use effortcast_io::{Input, ReadOptions};
use serde::{Deserialize, Serialize};

/// Everything that `review` takes.
#[derive(Clone, Debug, Default, Serialize, Deserialize, clap::Args)]
#[serde(default)]
pub struct ReviewOptions {
    /// Give the bias of the estimates for each type, client, size, person or other value of this
    /// column
    #[arg(long, value_name = "COL")]
    pub by: Option<String>,
    /// The effort to set unfinished work against (default: the quote's budget, what its price pays
    /// for, or the top of its range)
    #[arg(long, value_name = "N")]
    pub budget: Option<f64>,
    /// How the actuals are read.
    #[command(flatten)]
    #[serde(flatten)]
    pub read: ReadOptions,
}

/// Sets a saved quote against a later export or timesheet.
///
/// # Errors
/// If either cannot be read, or as [`Review::new`].
pub fn review(
    quote: &Input,
    actuals: &[Input],
    options: &ReviewOptions,
    cx: &Context,
) -> Result<Review> {
    let quote = load_quote(quote)?;
    let actuals =
        effortcast_io::actuals(actuals, &quote, options.by.as_deref(), &options.read, cx)?;
    Review::new(&quote, &actuals, options.budget)
}
