//! Clusters that answer look-ups: plainly, in a random order, or with a failure.

use std::sync::{Arc, Mutex};

use fastrand::Rng;
use plimsoll_kit::{Host, Query};
use plimsoll_simulator::{Decision, Lookups, Store, errors};
use serde_json::Value;

/// A cluster that holds `objects`.
pub fn cluster(objects: impl IntoIterator<Item = Value>) -> Lookups {
    Arc::new(Store::from_iter(objects))
}

/// A cluster that lists in an order of its own, and answers a shared list in full, as Kubewarden does.
pub fn shuffled(cluster: Lookups, seed: u64) -> Lookups {
    Arc::new(Shuffled { cluster, seed })
}

struct Shuffled {
    cluster: Lookups,
    seed: u64,
}

impl Host for Shuffled {
    fn look_up(&self, query: &Query) -> Result<Vec<u8>, String> {
        let query = Query { namespace: query.namespace.filter(|_| !query.is_shared), ..*query };
        let mut answer: Value = serde_json::from_slice(&self.cluster.look_up(&query)?).unwrap();
        if let Some(Value::Array(items)) = answer.get_mut("items") {
            Rng::with_seed(self.seed).shuffle(items);
        }
        Ok(answer.to_string().into_bytes())
    }
}

/// A cluster that notes each look-up, and can fail one.
pub struct Spy {
    cluster: Lookups,
    failing: Option<usize>,
    calls: Mutex<Vec<String>>,
}

impl Spy {
    /// The cause with which a look-up fails.
    pub const CAUSE: &str = "etcd is down";

    /// `failing` counts look-ups from 0.
    pub fn new(cluster: Lookups, failing: Option<usize>) -> (Arc<Self>, Lookups) {
        let spy = Arc::new(Self { cluster, failing, calls: Mutex::default() });
        (spy.clone(), spy)
    }

    /// Whether a warning gives the cause of the failed look-up.
    pub fn is_cited_by(decision: &Decision) -> bool {
        decision.warnings.iter().any(|warning| warning.text.contains(Self::CAUSE))
    }

    /// Each as operation and kind, such as `get_resource Secret`.
    pub fn calls(&self) -> Vec<String> {
        self.calls.lock().unwrap().clone()
    }
}

impl Host for Spy {
    fn look_up(&self, query: &Query) -> Result<Vec<u8>, String> {
        let mut calls = self.calls.lock().unwrap();
        calls.push(format!("{} {}", query.operation(), query.kind));
        if self.failing == Some(calls.len() - 1) {
            return Err(errors::failed(format_args!("ApiError: {}", Self::CAUSE)));
        }
        self.cluster.look_up(query)
    }
}
