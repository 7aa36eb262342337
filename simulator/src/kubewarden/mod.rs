//! Kubewarden's part: a module's metadata, and answers to its look-ups.

pub mod crash;
pub(crate) mod linked;
pub(crate) mod lookup;
mod mask;
pub(crate) mod metadata;
