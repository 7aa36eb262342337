//! The chart in front of a real Karmada, with member1 as its host cluster. docs/testing-live.md says what it needs.

mod fleet;
mod lifecycle;
mod overspender;
mod upgrade;
