//! Reading files. All are made up, except in `public`, which reads other people's where they lie.
#![allow(clippy::unwrap_used)]

mod cells;
mod combining;
mod dates;
mod leaks;
mod limits;
mod made_up;
mod new_work;
mod public;
mod reading;
mod robustness;
mod states;
mod trackers;
mod truth;
mod weka;

use std::path::PathBuf;

use effortcast_core::data::{Projects, WorkItem};
use effortcast_core::{Context, Result};
use effortcast_io::{Input, ReadOptions, Reading};

const EXAMPLE: &str = include_str!("../../../../examples/history.csv");

fn cx() -> Context {
    Context::new(None)
}

fn read_with(bytes: impl Into<Vec<u8>>, options: &ReadOptions) -> Result<Reading> {
    Reading::of(&[Input::new("history.csv", bytes)], options, &cx())
}

fn read(bytes: impl Into<Vec<u8>>) -> Reading {
    read_with(bytes, &ReadOptions::default()).unwrap()
}

/// An error and its help, as a user sees them.
fn refusal(bytes: impl Into<Vec<u8>>) -> String {
    let error = read_with(bytes, &ReadOptions::default())
        .and_then(|reading| reading.history.check())
        .unwrap_err();
    format!("{error}; {}", error.help().unwrap())
}

fn typed(reading: &Reading, projects: &[Vec<(String, String)>]) -> Projects {
    let new = reading
        .schema
        .open_typed(projects, &ReadOptions::default())
        .unwrap();
    reading.schema.projects(&new).unwrap()
}

fn names(items: &[WorkItem]) -> Vec<&str> {
    items.iter().map(|item| item.name.as_str()).collect()
}

fn said(reading: &Reading) -> String {
    reading
        .history
        .notices
        .iter()
        .map(|notice| format!("{}\n", notice.message))
        .collect()
}

/// The reference material beside the checkout.
fn shared(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("../../../shared")
        .join(path)
}

fn shared_json(path: &str) -> serde_json::Value {
    serde_json::from_slice(&std::fs::read(shared(path)).unwrap()).unwrap()
}
