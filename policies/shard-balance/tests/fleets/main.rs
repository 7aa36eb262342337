//! Tests of shard-balance on generated fleets.

mod fleet;
mod look_ups;
mod report;
mod simulation;
