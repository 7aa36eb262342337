//! The policies with Karmada's own scheduler and controllers. docs/testing-live.md says what it needs.

mod autoscaling;
mod failover;
mod generated;
mod model;
mod promotion;
mod quota;
mod races;
mod team;
