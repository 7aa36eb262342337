//! The API server's part: completing a request, running the policies in order, and storing the result.

pub(crate) mod admission;
pub mod audit_log;
pub(crate) mod decision;
pub(crate) mod defaults;
pub mod naming;
pub(crate) mod request;
pub(crate) mod selector;
mod served;
pub(crate) mod store;
pub mod validation;
mod views;
