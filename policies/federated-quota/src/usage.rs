//! Amounts by quota key.

use std::collections::BTreeMap;
use std::iter::Sum;
use std::ops::AddAssign;
use std::sync::Arc;

use plimsoll_kit::{Quantity, Resources};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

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

/// Amounts by [`canonical_key`]. It holds only those above zero. Most clusters of a workload have the same, so a
/// clone shares them until it is changed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage(Arc<Resources>);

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
        let amounts = Arc::make_mut(&mut self.0);
        match amounts.get_mut(key) {
            Some(total) => *total += amount,
            None => drop(amounts.insert(key.to_owned(), amount)),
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
        if self == other { Self::default() } else { self.map(|key, amount| amount.above(other.get(key))) }
    }

    fn map(&self, change: impl Fn(&str, Quantity) -> Quantity) -> Self {
        let mut changed = Resources::clone(&self.0);
        changed.retain(|key, amount| {
            *amount = change(key, *amount);
            *amount > Quantity::ZERO
        });
        Self(Arc::new(changed))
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
        amounts.into_iter().collect()
    }
}

impl AddAssign<&Usage> for Usage {
    fn add_assign(&mut self, other: &Usage) {
        if self.is_empty() {
            *self = other.clone();
        } else if self.0.keys().eq(other.0.keys()) {
            Arc::make_mut(&mut self.0).values_mut().zip(other.0.values()).for_each(|(sum, amount)| *sum += *amount);
        } else {
            other.iter().for_each(|(key, amount)| self.add(key, amount));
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

impl<'de> Deserialize<'de> for Usage {
    /// Reads what was written, so the keys are canonical and the amounts are strings.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut amounts = Resources::new();
        for (key, amount) in BTreeMap::<&str, &str>::deserialize(deserializer)? {
            let amount: Quantity = amount.parse().map_err(D::Error::custom)?;
            if amount > Quantity::ZERO {
                amounts.insert(key.to_owned(), amount);
            }
        }
        Ok(Self(Arc::new(amounts)))
    }
}

impl Serialize for Usage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(key, amount)| (key, amount.written_for(key))))
    }
}
