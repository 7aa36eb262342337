//! Listing one namespace's objects by their [bucket](crate::model::bucket).

use plimsoll_kit::karmada::Binding;
use plimsoll_kit::{Object, Result, Source};

use super::Namespace;
use crate::model::bucket;
use crate::model::limits::Quota;
use crate::model::tally::Tally;
use crate::usage::is_object_count;

impl Namespace<'_> {
    /// Whether its lists come from watches that it shares with other namespaces.
    pub(super) fn shares_lists(&self) -> bool {
        self.cluster.shares_lists() && !self.settings.watch_each_namespace
    }

    /// Its objects of a kind that the policy does not label.
    pub(super) fn list<T: Object>(&self, source: &Source<T>) -> Result<Vec<T>> {
        if self.shares_lists() {
            self.cluster.list_shared(source, self.name)
        } else {
            self.cluster.list_once(source, Some(self.name))
        }
    }

    /// Its objects of a kind that the policy labels.
    pub(super) fn list_bucketed<T: Object>(&self, source: &Source<T>) -> Result<Vec<T>> {
        if !self.shares_lists() {
            return self.list(source);
        }
        self.list_either(source, bucket::UNLABELLED, &bucket::selector(self.name))
    }

    /// The same for bindings. With a `label`, it may leave out those that the policy has seen and not given it.
    pub(super) fn list_bindings(&self, source: &Source<Binding>, label: Option<&str>) -> Result<Vec<Binding>> {
        if !self.shares_lists() {
            return match label {
                Some(label) => self.list_either(source, bucket::UNLABELLED, label),
                None => self.list(source),
            };
        }
        let mut selector = bucket::selector(self.name);
        selector.extend(label.map(|label| format!(",{label}")));
        if self.may_have_unlabelled_bindings()? {
            self.list_either(source, bucket::UNLABELLED, &selector)
        } else {
            self.list(&source.labelled(&selector))
        }
    }

    /// That list is worth sparing, as it has all bindings of the namespaces that the policy is not sent.
    /// A tally shows that this one's are labelled. Later, only a mere object count can grow unseen, in an outage.
    fn may_have_unlabelled_bindings(&self) -> Result<bool> {
        Ok(!self.has_tally()? || self.limits()?.iter().any(|limit| is_object_count(&limit.key)))
    }

    pub(super) fn has_tally(&self) -> Result<bool> {
        let has_one = || Ok(self.quotas()?.iter().any(|quota| Tally::on(&quota.metadata).is_some()));
        Ok(*self.remember_stored("has tally", has_one)?)
    }

    pub(super) fn list_quotas(&self, source: &Source<Quota>) -> Result<Vec<Quota>> {
        if !self.shares_lists() {
            return self.list(source);
        }
        self.list_either(source, &format!("!{}", bucket::SETTLED_LABEL), &bucket::selector(self.name))
    }

    /// An object moves from the `earlier` list to the `later`. Read in that order, it may be in both.
    fn list_either<T: Object>(&self, source: &Source<T>, earlier: &str, later: &str) -> Result<Vec<T>> {
        let earlier = self.list(&source.labelled(earlier))?;
        let mut all = self.list(&source.labelled(later))?;
        if !earlier.is_empty() {
            all.extend(earlier);
            all.sort_by_cached_key(|object| object.metadata().name.clone());
            all.dedup_by(|a, b| a.metadata().name == b.metadata().name);
        }
        Ok(all)
    }
}
