//! Amounts by quota key.

use std::collections::BTreeMap;
use std::iter::Sum;
use std::ops::AddAssign;

use plimsoll_kit::{Quantity, Resources};
use serde::{Deserialize, Serialize, Serializer};

/// The resources that a quota may count with or without `count/`. Pods are not among them: `pods`
/// leaves out those that have finished.
const COUNTED_BY_NAME: [&str; 6] =
    ["configmaps", "persistentvolumeclaims", "replicationcontrollers", "resourcequotas", "secrets", "services"];

/// One spelling for the quota keys that mean the same, such as `cpu` for `requests.cpu`.
pub fn canonical_key(key: &str) -> &str {
    match (key.strip_prefix("requests."), key.strip_prefix("count/")) {
        (Some(resource), _) if resource != "storage" => resource,
        (_, Some(resource)) if COUNTED_BY_NAME.contains(&resource) => resource,
        _ => key,
    }
}

/// Whether `canonical` counts the objects of a kind.
pub fn is_object_count(canonical: &str) -> bool {
    canonical.starts_with("count/") || COUNTED_BY_NAME.contains(&canonical)
}

/// Where a quota limits `canonical`, Kubernetes refuses pods that do not state it. A price counts
/// such pods under the key that this returns.
pub fn unstated_key(canonical: &str) -> Option<&'static str> {
    match canonical {
        "cpu" => Some("unstated.cpu"),
        "memory" => Some("unstated.memory"),
        "limits.cpu" => Some("unstated.limits.cpu"),
        "limits.memory" => Some("unstated.limits.memory"),
        _ => None,
    }
}

/// Amounts by [`canonical_key`]. It holds only those above zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "Resources")]
pub struct Usage(BTreeMap<String, Quantity>);

impl Usage {
    /// The amount of a canonical key; zero if there is none.
    pub fn get(&self, key: &str) -> Quantity {
        self.0.get(key).copied().unwrap_or_default()
    }

    /// The amounts, ordered by key.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Quantity)> {
        self.0.iter().map(|(key, amount)| (key.as_str(), *amount))
    }

    /// Whether every amount is zero.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds to the amount of a canonical key. A negative amount frees nothing.
    pub fn add(&mut self, key: &str, amount: Quantity) {
        if amount <= Quantity::ZERO {
            return;
        }
        match self.0.get_mut(key) {
            Some(total) => *total += amount,
            None => drop(self.0.insert(key.to_owned(), amount)),
        }
    }

    /// `count` copies of this.
    pub fn times(&self, count: u64) -> Self {
        self.map(|_, amount| amount * count)
    }

    /// The larger amount of each key.
    pub fn max(&self, other: &Self) -> Self {
        let mut larger = self.clone();
        for (key, amount) in other.iter() {
            larger.add(key, amount.above(self.get(key)));
        }
        larger
    }

    /// The smaller amount of each key.
    pub fn min(&self, other: &Self) -> Self {
        self.map(|key, amount| amount.min(other.get(key)))
    }

    /// How far each amount lies above that of `other`.
    pub fn above(&self, other: &Self) -> Self {
        self.map(|key, amount| amount.above(other.get(key)))
    }

    fn map(&self, change: impl Fn(&str, Quantity) -> Quantity) -> Self {
        let mut changed = Self::default();
        for (key, amount) in self.iter() {
            changed.add(key, change(key, amount));
        }
        changed
    }
}

impl FromIterator<(String, Quantity)> for Usage {
    /// Sums the amounts, in any spelling of their keys.
    fn from_iter<I: IntoIterator<Item = (String, Quantity)>>(amounts: I) -> Self {
        let mut total = Self::default();
        for (key, amount) in amounts {
            total.add(canonical_key(&key), amount);
        }
        total
    }
}

impl From<Resources> for Usage {
    fn from(amounts: Resources) -> Self {
        // As those of every grant are.
        let are_clean = amounts.iter().all(|(key, amount)| canonical_key(key) == key && *amount > Quantity::ZERO);
        if are_clean { Self(amounts) } else { amounts.into_iter().collect() }
    }
}

impl AddAssign<&Usage> for Usage {
    fn add_assign(&mut self, other: &Usage) {
        for (key, amount) in other.iter() {
            self.add(key, amount);
        }
    }
}

impl<'a> Sum<&'a Usage> for Usage {
    fn sum<I: Iterator<Item = &'a Usage>>(parts: I) -> Self {
        let mut total = Self::default();
        parts.for_each(|part| total += part);
        total
    }
}

impl Serialize for Usage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(key, amount)| (key, amount.written_for(key))))
    }
}
