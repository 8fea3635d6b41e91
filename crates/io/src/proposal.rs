//! What an author says in a proposal. Flags and the settings file both set these.

use effortcast_core::client::Letter;
use effortcast_core::data::Day;
use effortcast_core::{Change, Detailed, Error, Result};
use serde::{Deserialize, Serialize};

use crate::ReadOptions;

const VALID_DAYS: u16 = 30;

/// The heading and the terms of a copy for a client.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "clap",
    derive(clap::Args),
    command(next_help_heading = "A copy for a client")
)]
#[serde(default)]
pub struct ProposalOptions {
    /// Its title
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "TEXT", allow_hyphen_values = true)
    )]
    pub title: Option<String>,
    /// Whom it is for
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub client: Option<String>,
    /// Whom it is from
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub author: Option<String>,
    /// For how many days from today it holds (default: 30)
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub valid_days: Option<u16>,
    /// The date by which you promise the work
    #[cfg_attr(feature = "clap", arg(long, value_name = "DATE"))]
    pub delivery: Option<String>,
    /// Something that it takes as given; once for each
    #[cfg_attr(
        feature = "clap",
        arg(
            long,
            alias = "assumption",
            value_name = "TEXT",
            allow_hyphen_values = true
        )
    )]
    pub assumptions: Vec<String>,
    /// Something that it leaves out; once for each
    #[cfg_attr(
        feature = "clap",
        arg(
            long,
            alias = "exclusion",
            value_name = "TEXT",
            allow_hyphen_values = true
        )
    )]
    pub exclusions: Vec<String>,
}

impl ProposalOptions {
    /// These options, with `base`'s for whatever they leave unset. Lists are added to its lists.
    pub fn over(self, base: Self) -> Self {
        Self {
            title: self.title.or(base.title),
            client: self.client.or(base.client),
            author: self.author.or(base.author),
            valid_days: self.valid_days.or(base.valid_days),
            delivery: self.delivery.or(base.delivery),
            assumptions: [base.assumptions, self.assumptions].concat(),
            exclusions: [base.exclusions, self.exclusions].concat(),
        }
    }

    /// The letter, dated as `read` says.
    ///
    /// # Errors
    /// If a date is none, or the delivery is in the past.
    pub fn letter(&self, read: &ReadOptions) -> Result<Letter> {
        let date = read.today_or_now()?;
        let delivery = self
            .delivery
            .as_ref()
            .map(|text| read.day_given("delivery", text))
            .transpose()?
            .map(Day::of);
        if let Some(delivery) = delivery.filter(|delivery| *delivery < date) {
            let error = Error::usage(
                format!("the delivery, {delivery}, is before today, {date}"),
                "give a later date",
            );
            return Err(error.remedied_by([Change::choose("delivery")]));
        }
        Ok(Letter {
            title: self.title.clone(),
            client: self.client.clone(),
            author: self.author.clone(),
            date,
            valid_until: Day(date.0 + i32::from(self.valid_days.unwrap_or(VALID_DAYS))),
            delivery,
            assumptions: self.assumptions.clone(),
            exclusions: self.exclusions.clone(),
        })
    }
}
