//! Karmada's controllers, played on a [`Store`](crate::Store).
//!
//! A [`Task`] is one controller's look at one template. It reads a store and returns the writes that it would send, so
//! a caller can admit, delay, interleave or drop them. [`Storage`] commits a write as an API server does, and the
//! [`Change`] says which tasks it wakes. [`Karmada`] puts these together, and runs them until nothing changes:
//!
//! ```
//! use plimsoll_simulator::karmada::{Karmada, Unchecked};
//! use plimsoll_simulator::{Request, Store, naming};
//! use serde_json::json;
//!
//! let selector = json!({ "apiVersion": "v1", "kind": "ConfigMap" });
//! let mut store = Store::from_iter([
//!     json!({ "apiVersion": "cluster.karmada.io/v1alpha1", "kind": "Cluster", "metadata": { "name": "east" } }),
//!     json!({ "apiVersion": "policy.karmada.io/v1alpha1", "kind": "ClusterPropagationPolicy",
//!             "metadata": { "name": "all" }, "spec": { "resourceSelectors": [selector] } }),
//! ]);
//! let mut karmada = Karmada::new(&store);
//! let settings = json!({ "apiVersion": "v1", "kind": "ConfigMap", "metadata": { "name": "a", "namespace": "shop" } });
//! karmada.commit(&mut store, Unchecked::pass(Request::write(settings, None)?))?;
//! karmada.settle(&mut store, &mut Unchecked)?;
//! assert!(store.objects().any(|object| naming::key_of(&object).0 == "karmada-es-east"));
//! assert_eq!(karmada.holds().count(), 0);
//! # Ok::<(), String>(())
//! ```
//!
//! It follows Karmada 1.18 with its default gates. The members are taken to have room and to become healthy at once, and
//! a deleted object is gone at once. Images and documents inside strings are not overridden.

mod defaults;
mod dependencies;
mod detector;
mod eviction;
mod interpreter;
mod objects;
mod scheduler;
mod settle;
mod step;
mod storage;
mod task;
mod waking;
mod works;

pub use eviction::{PurgeMode, evict, expire_evictions};
pub use objects::Template;
pub use scheduler::Choice;
pub use settle::{Admission, Guess, Karmada, Unchecked};
pub use step::{Hold, Step};
pub use storage::{Change, Conflict, Storage};
pub use task::{Controller, Task};
