//! Tests of the built modules and the `plimsoll` command, in one binary so that it is linked once.

mod audit;
mod audit_log;
mod cases;
mod check;
mod commands;
mod engine;
mod input;
mod kwctl;
mod recorder;
mod recordings;
mod serve;
mod shard_balance;
mod shop;
mod support;
mod usage;
