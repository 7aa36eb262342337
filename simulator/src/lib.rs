//! Plays what is around a policy: the API server, Kubewarden's look-ups, `kubectl apply` and Karmada's
//! controllers. The runner, the OPA and JS adapters and the policies' tests share it. It does no I/O.

#![forbid(unsafe_code)]

mod api_server;
mod audit;
mod bookkeeping;
mod case;
pub mod deploy;
pub mod karmada;
pub mod kubectl;
mod kubewarden;
pub mod rehearsal;
mod secret_use;
pub mod secrets;
mod sweep;

pub use api_server::admission::{Evaluator, admit, admit_by, in_admission_order, settings_or_defaults};
pub use api_server::decision::{Decision, Denial, Report, Warning, failed_review};
pub use api_server::defaults::apply_defaults;
pub use api_server::request::{GroupVersionKind, GroupVersionResource, Operation, Request};
pub use api_server::store::Store;
pub use api_server::{audit_log, naming, validation};
pub use audit::Subject;
pub use case::{Case, Expectation};
pub use kubewarden::crash;
pub use kubewarden::linked::Linked;
pub use kubewarden::lookup::{Granted, Lookups, Objects, answer, errors};
pub use kubewarden::metadata::{GrantedKind, ModuleMetadata, Rule};
pub use secret_use::SecretUse;
pub use sweep::sweep;
