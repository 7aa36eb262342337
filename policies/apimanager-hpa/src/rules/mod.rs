//! One rule for each kind that is written.

pub mod autoscaler;
pub mod installation;
pub mod secret;
