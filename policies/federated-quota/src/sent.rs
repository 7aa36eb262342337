//! What the Works that Karmada has made cost.

use std::collections::BTreeMap;
use std::rc::Rc;

use plimsoll_kit::karmada::{self, Binding};
use plimsoll_kit::{Result, kinds};

use crate::member::{self, Reports, is_only_counted};
use crate::model::charge::Charge;
use crate::model::companions::{Companions, Effect, is_companion};
use crate::model::eviction;
use crate::model::grant::Grant;
use crate::model::work::Sent;
use crate::namespace::Namespace;
use crate::price::count_of;
use crate::usage::Usage;

/// One cluster's Works, by the name of their binding.
pub type MemberWorks = BTreeMap<String, Rc<Sent>>;

/// What each binding's Works cost, by the binding's name. The copy that runs on while a failover
/// starts the next is left out: it is the overlap of a move.
pub fn charges(namespace: &Namespace) -> Result<Rc<BTreeMap<String, Charge>>> {
    namespace.remember("sent", || {
        let (bindings, mut charges) = (namespace.bindings()?, BTreeMap::<String, Charge>::new());
        for (cluster, works) in namespace.works()?.iter() {
            let companions = companions(namespace, cluster, works)?;
            for (name, sent) in works {
                let binding = bindings.get(name);
                if !binding.is_some_and(|binding| eviction::is_overlap(binding, cluster)) {
                    let price = held_price(namespace, cluster, sent, &companions, binding)?;
                    charges.entry(name.clone()).or_default().clusters.insert(cluster.clone(), price);
                }
            }
        }
        Ok(charges)
    })
}

/// What the Works of one binding cost.
pub fn charge_of(namespace: &Namespace, binding: &str) -> Result<Charge> {
    Ok(charges(namespace)?.get(binding).cloned().unwrap_or_default())
}

/// The same, with what was `granted` in clusters that are being removed. Karmada deletes their Works
/// without waiting for the replicas to be placed again.
pub fn charge_before_loss(namespace: &Namespace, binding: &str, granted: &Charge) -> Result<Charge> {
    let mut charge = charge_of(namespace, binding)?;
    for (cluster, price) in &granted.clusters {
        if !charge.clusters.contains_key(cluster) && member::is_gone(namespace, cluster)? {
            charge.clusters.insert(cluster.clone(), price.clone());
        }
    }
    Ok(charge)
}

/// The companions that have reached a cluster.
pub fn companions(namespace: &Namespace, cluster: &str, works: &MemberWorks) -> Result<Companions> {
    let mut manifests: Vec<_> =
        works.values().flat_map(|sent| sent.versions()).filter(|it| is_companion(it.group_kind())).cloned().collect();
    // A LimitRange that Karmada does not propagate is taken to be there by other means.
    let bindings = namespace.bindings()?;
    for template in namespace.companion_templates()?.iter().filter(|it| it.group_kind() == kinds::LIMIT_RANGE) {
        if bindings.get(&karmada::binding_name(&template.kind, &template.metadata.name)).is_none() {
            manifests.push(member::companion_in(namespace, cluster, template)?);
        }
    }
    manifests.sort_by(|a, b| a.metadata.name.cmp(&b.metadata.name));
    let mut companions = Companions::default();
    for manifest in manifests {
        let effect = Effect::read(manifest.group_kind(), &manifest.spec)?;
        if effect.autoscaler().is_none() || namespace.settings.charges_ceilings() {
            companions.add(effect);
        }
    }
    Ok(companions)
}

/// The price of a Work's manifest, given what its member reports to `binding`.
pub fn price(
    namespace: &Namespace,
    cluster: &str,
    sent: &Sent,
    companions: &Companions,
    binding: Option<&Binding>,
) -> Result<Usage> {
    if is_only_counted(sent.manifest.group_kind()) {
        return Ok(count_of(sent.manifest.group_kind()));
    }
    let reports = binding.map(Reports::of).transpose()?.unwrap_or_default();
    let mut dearest = Usage::default();
    for manifest in sent.versions() {
        dearest =
            dearest.max(&member::price(namespace, cluster, &manifest.tree()?, companions, reports.from(cluster))?);
    }
    Ok(dearest)
}

/// The price of what the member holds. A suspended Work that is older than its quota has no record
/// of that, and then only the grant remembers how much.
fn held_price(
    namespace: &Namespace,
    cluster: &str,
    sent: &Sent,
    companions: &Companions,
    binding: Option<&Binding>,
) -> Result<Usage> {
    let mut price = price(namespace, cluster, sent, companions, binding)?;
    if sent.is_suspended
        && let Some(Grant { charge, peak, .. }) = binding.and_then(|binding| Grant::on(&binding.metadata))
        && let Some(earlier) = charge.max(&peak).clusters.get(cluster)
    {
        price = price.max(earlier);
    }
    Ok(price)
}
