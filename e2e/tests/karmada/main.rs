//! The policies with Karmada's own scheduler and controllers. docs/testing-live.md says what it needs.

mod autoscaling;
mod charge;
mod failover;
mod gate;
mod generated;
mod manifests;
mod meter;
mod model;
mod outages;
mod overrides;
mod prices;
mod promotion;
mod quota;
mod races;
mod retention;
mod team;
mod turn;
