//! What a policy's tests need to run it natively, with no WebAssembly and no other policy.
//!
//! [`Suite`] is the whole of a policy's `tests/cases.rs`. Its other tests run a [`NativePolicy`] with [`admit`].

#![forbid(unsafe_code)]

mod cases;
mod clusters;
mod native;
pub mod properties;
mod requests;
mod suite;

pub use cases::{LoadedCase, read_cases};
pub use clusters::{Spy, cluster, shuffled};
pub use native::NativePolicy;
pub use plimsoll_simulator::{Decision, Lookups, Store};
pub use requests::{admit, create, sweep, update};
pub use suite::Suite;
