//! The subcommands.

pub mod audit;
pub mod check;
pub mod install;
pub mod list;
pub mod replay;
pub mod serve;
pub mod status;
pub mod sweep;
pub mod test;
pub mod usage;
