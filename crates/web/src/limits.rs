//! How much a request may hold.

/// The largest upload.
pub(crate) const UPLOAD_BYTES: usize = 64 << 20;
