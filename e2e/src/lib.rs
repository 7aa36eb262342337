//! What the end-to-end suites share. Helpers panic, as a failed step fails its test.
//!
//! There is no kubelet. An [`Installation`] puts the chart's karmada-apiserver release on a real API server,
//! and runs the pods of its karmada-host release as local processes, with the chart's files and tokens.

#![forbid(unsafe_code)]

mod api_server;
pub mod argo_cd;
mod certificate;
pub mod chart;
mod installation;
mod kubectl;
pub mod objects;
mod pod;
pub mod process;
mod status;
mod sweeper;

pub use api_server::ApiServer;
pub use certificate::certify_loopback;
pub use installation::Installation;
pub use kubectl::{Call, Kubectl};
pub use status::Status;
pub use sweeper::Sweeper;
