//! The product's folders in the user's cache.

use std::path::PathBuf;

/// A folder in the user's own cache.
pub fn cache(name: &str) -> Option<PathBuf> {
    dirs::cache_dir().map(|cache| cache.join("effortcast").join(name))
}
