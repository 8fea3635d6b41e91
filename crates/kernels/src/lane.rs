//! What one SIMD lane trains.

use crate::{Examples, Networks};

/// The highest momentum. Work per row grows with `1 / (1 − momentum)`.
pub const MAX_MOMENTUM: f32 = 0.95;

/// Training runs that differ only in their rate. The lanes of a pack agree in their numbers of
/// rows, hidden units, members and rates.
#[derive(Clone, Copy)]
pub struct Lane<'a> {
    /// What to learn.
    pub examples: &'a Examples,
    /// The weights to start from.
    pub start: &'a Networks,
    /// Each run's learning rate. Runs in one lane share every load of a row, and fill each other's
    /// waits.
    pub rates: &'a [f32],
    /// From 0 to [`MAX_MOMENTUM`].
    pub momentum: f32,
    /// Liu and Yao's λ: member `i` follows the error `(t − Fᵢ) + λ(Fᵢ − F)`.
    pub penalty: f32,
}
