//! What the end-to-end suites share. Helpers panic, as a failed step fails its test.
//!
//! There are no containers: pods run as local processes, with their own files and tokens. The tests of the chart
//! install a [`Release`] with helm, and a [`Kubelet`] runs its pods. Those of the policies use an [`Installation`],
//! which starts faster, and lets them stop the server and run the sweepers themselves.

#![forbid(unsafe_code)]

mod api_server;
pub mod argo_cd;
mod certificate;
pub mod chart;
mod image;
mod installation;
mod kubectl;
mod kubelet;
mod network;
pub mod objects;
mod pod;
pub mod process;
mod registry;
pub mod release;
mod status;
mod sweeper;

pub use api_server::ApiServer;
pub use certificate::certify_loopback;
pub use installation::Installation;
pub use kubectl::{Call, Kubectl};
pub use kubelet::Kubelet;
pub use network::Network;
pub use registry::Registry;
pub use release::Release;
pub use status::Status;
pub use sweeper::Sweeper;
