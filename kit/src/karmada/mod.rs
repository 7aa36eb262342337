//! Views of Karmada's objects, and what its controllers make of them.

mod binding;

pub use binding::*;
