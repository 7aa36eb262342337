//! What an API server and Kubewarden do around a policy: match its rules, run the policies in order,
//! and answer their look-ups from a set of objects. The runner and the OPA and JS adapters share it.

#![forbid(unsafe_code)]

mod addresses;
mod chain;
mod decision;
mod linked;
mod lookup;
pub mod manifest;
mod mask;
mod metadata;
pub mod naming;
mod request;
pub mod deploy;
mod secret_use;
pub mod secrets;
mod selector;
mod store;

pub use chain::{Evaluator, admit, admit_by, in_admission_order, settings_or_defaults};
pub use decision::{Decision, Denial, Report, Warning, failed_review};
pub use linked::Linked;
pub use lookup::{Granted, Objects, answer, errors};
pub use metadata::{GrantedKind, ModuleMetadata, Rule};
pub use request::{GroupVersionKind, GroupVersionResource, Operation, Request};
pub use secret_use::SecretUse;
pub use store::Store;
