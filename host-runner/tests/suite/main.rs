//! Tests of the built modules and the `plimsoll` command, in one binary so that it is linked once.

mod apimanager_hpa;
mod cases;
mod shard_balance;
mod shard_balance_fleet;
mod shard_balance_simulation;
mod support;
