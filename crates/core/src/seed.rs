//! Seeds that derive from a path of names, never from a position in a batch or from a thread.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The generator behind every random choice.
pub(crate) type Rng = rand::rngs::Xoshiro256PlusPlus;

/// The source of one stream of random choices, and of further seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Seed(pub u64);

impl Default for Seed {
    fn default() -> Self {
        Self(1)
    }
}

impl Seed {
    /// The seed for a named purpose.
    pub fn child(self, name: &str) -> Self {
        let digest = Sha256::new()
            .chain_update(self.0.to_le_bytes())
            .chain_update(name)
            .finalize();
        Self(u64::from_le_bytes(std::array::from_fn(|i| digest[i])))
    }

    /// The seed for the `index`th of several things.
    pub fn nth(self, index: usize) -> Self {
        self.child(&index.to_string())
    }

    /// This seed's stream.
    pub fn rng(self) -> Rng {
        Rng::seed_from_u64(self.0)
    }

    /// `0..count` in random order.
    pub fn shuffled(self, count: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..count).collect();
        order.shuffle(&mut self.rng());
        order
    }
}

/// The SHA-256 of some bytes, in hexadecimal.
pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
