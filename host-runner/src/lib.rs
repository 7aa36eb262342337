//! Runs Kubewarden modules as policy-server does, against files or a live cluster. It holds no
//! policy logic.

#![forbid(unsafe_code)]

mod bookkeeper;
mod cli;
mod cluster;
mod commands;
pub mod engine;
pub mod input;
mod installed;
mod kept;
mod live;
mod options;
mod outcome;
mod output;
mod parallel;
mod place;
pub mod policies;
pub mod recording;

pub use cli::Cli;
