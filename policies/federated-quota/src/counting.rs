//! Keeping a namespace's [`Tally`], and bounding its usage by it.

use std::collections::BTreeMap;
use std::rc::Rc;

use plimsoll_kit::karmada::Binding;
use plimsoll_kit::{Metadata, Result};

use crate::model::bucket;
use crate::model::charge::Charge;
use crate::model::grant::Grant;
use crate::model::ledger::{Entry, Ledger};
use crate::model::tally::{self, Tally, UNCOUNTED_LABEL};
use crate::namespace::Namespace;

/// The note of a sweep that has only the uncounted bindings to deal with: a quota adds them, and a binding loses its label.
pub const ONLY_COUNT: &str = "count";

/// A ledger whose sums are at least the namespace's, with entries only for the uncounted bindings.
/// `None` if there is no tally to go by.
pub fn upper_bound(namespace: &Namespace) -> Result<Rc<Option<Ledger>>> {
    namespace.remember("upper bound", || match tallied_quota(namespace)? {
        Some((_, tally)) => bound_by(namespace, &tally),
        None => Ok(None),
    })
}

/// The same, even if the watch of quotas lags behind that of bindings. It costs a get.
pub fn certain_upper_bound(namespace: &Namespace) -> Result<Rc<Option<Ledger>>> {
    namespace.remember("certain upper bound", || {
        let Some((quota, _)) = tallied_quota(namespace)? else { return Ok(None) };
        // First, so that whatever has left this list is in the tally.
        namespace.uncounted_bindings()?;
        match namespace.quota(&quota)?.and_then(|quota| Tally::on(&quota.metadata)) {
            Some(tally) => bound_by(namespace, &tally),
            None => Ok(None),
        }
    })
}

fn tallied_quota(namespace: &Namespace) -> Result<Option<(String, Tally)>> {
    let quotas = namespace.quotas()?;
    Ok(quotas.iter().find_map(|quota| Some((quota.metadata.name.clone(), Tally::on(&quota.metadata)?))))
}

fn bound_by(namespace: &Namespace, tally: &Tally) -> Result<Option<Ledger>> {
    if !tally.answers(&namespace.limits()?) {
        return Ok(None);
    }
    let (mut entries, mut has_unlisted_kinds) = (BTreeMap::new(), tally.has_unlisted_kinds);
    for binding in namespace.uncounted_bindings()?.iter() {
        let grant = Grant::on(&binding.metadata).filter(|grant| is_countable(namespace, binding, grant));
        let Some(grant) = grant else { return Ok(None) };
        has_unlisted_kinds |= !grant.is_exact();
        entries.insert(binding.metadata.name.clone(), Entry { grant, ..Entry::default() });
    }
    if has_unlisted_kinds && namespace.may_have_unlisted_pods()? {
        return Ok(None);
    }
    Ok(Some(Ledger::new(entries).beside(&tally.most)))
}

/// Whether its charge can grow only by a write of the binding. Where a template cannot be read, a
/// Work's own price counts too. Most unlisted kinds run no pods, and that is checked for all at once.
fn is_countable(namespace: &Namespace, binding: &Binding, grant: &Grant) -> bool {
    grant.is_exact() || !namespace.settings.workload_kinds.is_listed(binding.spec.resource.group_kind())
}

/// Whether a stored binding's grant is one that every tally must have.
pub fn is_counted(binding: &Metadata) -> bool {
    binding.labels.has(bucket::LABEL) && !binding.labels.has(UNCOUNTED_LABEL) && Grant::on(binding).is_some()
}

/// Whether a tally that has the grant of `old` also holds for `grant`.
pub fn holds_for(namespace: &Namespace, old: &Binding, grant: &Grant) -> bool {
    let is_within = |had: Grant| had.is_exact() == grant.is_exact() && grant.most().exceeding(&had.most()).is_empty();
    is_countable(namespace, old, grant) && Grant::on(&old.metadata).is_some_and(is_within)
}

/// Whether the tallies of all the namespace's quotas have the grant of `stored`.
pub fn has_been_counted(namespace: &Namespace, stored: &Binding) -> Result<bool> {
    let quotas = namespace.quotas()?;
    let covers = |quota: &Metadata| Tally::on(quota).is_some_and(|tally| tally.covers(&stored.metadata));
    Ok(stored.metadata.labels.has(bucket::LABEL)
        && Grant::on(&stored.metadata).is_some_and(|grant| is_countable(namespace, stored, &grant))
        && !quotas.is_empty()
        && quotas.iter().all(|quota| covers(&quota.metadata)))
}

/// The tally that `quota` should have. `None` while a binding is neither summed nor read by every request.
pub fn tally_for(namespace: &Namespace, quota: &Metadata) -> Result<Option<Tally>> {
    let nothing = Tally { uid: quota.uid.clone(), as_of: 0, most: Charge::default(), has_unlisted_kinds: false };
    added_up(namespace, quota, nothing, namespace.brief_bindings()?.iter())
}

/// The stored tally with the uncounted bindings on top. It still has what they were granted before, so it is
/// looser than [`tally_for`], but it reads no long list.
pub fn tally_with_uncounted(namespace: &Namespace, quota: &Metadata) -> Result<Option<Tally>> {
    let limits = namespace.limits()?;
    let Some(stored) = Tally::on(quota).filter(|stored| stored.answers(&limits)) else {
        return tally_for(namespace, quota);
    };
    let uncounted = namespace.uncounted_bindings()?;
    added_up(namespace, quota, stored.clone(), uncounted.iter().filter(|binding| !stored.covers(&binding.metadata)))
}

fn added_up<'a>(
    namespace: &Namespace,
    quota: &Metadata,
    mut tally: Tally,
    bindings: impl Iterator<Item = &'a Binding>,
) -> Result<Option<Tally>> {
    let (limits, stored) = (namespace.limits()?, Tally::on(quota));
    let mut covers_more = false;
    for binding in bindings {
        let metadata = &binding.metadata;
        let is_uncounted = metadata.labels.has(UNCOUNTED_LABEL);
        match Grant::on(metadata) {
            _ if !metadata.labels.has(bucket::LABEL) => return Ok(None),
            Some(grant) if is_countable(namespace, binding, &grant) => {
                tally.most += &grant.most();
                tally.has_unlisted_kinds |= !grant.is_exact();
                covers_more |= is_uncounted && !stored.as_ref().is_some_and(|stored| stored.covers(metadata));
            }
            _ if is_uncounted => {}
            _ => return Ok(None),
        }
        let Some(version) = tally::version_of(metadata) else { return Ok(None) };
        tally.as_of = tally.as_of.max(version);
    }
    tally.most = tally::condensed(tally.most, &limits);

    let Some(stored) = stored else { return Ok(Some(tally)) };
    let is_news = covers_more || Tally { as_of: stored.as_of, ..tally.clone() } != stored;
    // A list that is older than the stored tally may lack a grant that has lost its label since.
    Ok(Some(if is_news && tally.as_of >= stored.as_of { tally } else { stored }))
}
