//! Tests of the built modules and the `plimsoll` command, in one binary so that it is linked once.

mod apimanager_hpa;
mod cases;
mod commands;
mod engine;
mod federated_quota;
mod input;
mod kwctl;
mod recorder;
mod recordings;
mod shard_balance;
mod shard_balance_fleet;
mod shard_balance_simulation;
mod support;
