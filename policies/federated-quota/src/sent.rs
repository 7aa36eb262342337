//! What the Works that Karmada has made cost.

use std::cell::RefCell;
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
use crate::priced::Priced;
use crate::usage::Usage;

/// One cluster's Works, by the name of their binding.
pub type MemberWorks = BTreeMap<String, Rc<Sent>>;

/// What each binding's Works cost, by the binding's name. The copy that runs on while a failover
/// starts the next is left out: it is the overlap of a move.
pub fn charges(namespace: &Namespace) -> Result<Rc<BTreeMap<String, Charge>>> {
    namespace.remember("sent", || {
        let (bindings, all_works) = (namespace.bindings()?, namespace.works()?);
        let mut by_binding = BTreeMap::<_, Vec<_>>::new();
        for (cluster, works) in all_works.iter() {
            let companions = Rc::new(companions(namespace, cluster, works)?);
            for (name, sent) in works {
                by_binding.entry(name).or_default().push((cluster, sent, companions.clone()));
            }
        }
        let mut charges = BTreeMap::<String, Charge>::new();
        for (name, works) in by_binding {
            let binding = bindings.get(name);
            let pricer = Pricer::new(binding)?;
            for (cluster, sent, companions) in works {
                if !binding.is_some_and(|binding| eviction::is_overlap(binding, cluster)) {
                    let price = with_held(pricer.price(namespace, cluster, sent, &companions)?, cluster, sent, binding);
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

/// Prices the Works of one binding, most of which carry the same.
#[derive(Default)]
pub struct Pricer {
    pub reports: Reports,
    last: RefCell<Option<(Rc<Sent>, Vec<Priced>)>>,
}

impl Pricer {
    /// It goes by what the members report to `binding`.
    pub fn new(binding: Option<&Binding>) -> Result<Self> {
        Ok(Self { reports: binding.map(Reports::of).transpose()?.unwrap_or_default(), ..Self::default() })
    }

    /// The price of a Work's manifest.
    pub fn price(&self, namespace: &Namespace, cluster: &str, sent: &Rc<Sent>, beside: &Companions) -> Result<Usage> {
        if is_only_counted(sent.manifest.group_kind()) {
            return Ok(count_of(sent.manifest.group_kind()));
        }
        let versions = match self.last.take() {
            Some((last, versions)) if last.versions().eq(sent.versions()) => versions,
            _ => sent.versions().map(|it| Ok(Priced::new(namespace, it.tree()?))).collect::<Result<_>>()?,
        };
        let mut dearest = Usage::default();
        for version in &versions {
            dearest = dearest.max(&version.price_in(namespace, cluster, beside, self.reports.from(cluster))?);
        }
        self.last.replace(Some((sent.clone(), versions)));
        Ok(dearest)
    }
}

/// A Work's `price`, or that of what the member holds. A suspended Work that is older than its quota
/// has no record of that, and then only the grant remembers how much.
fn with_held(price: Usage, cluster: &str, sent: &Sent, binding: Option<&Binding>) -> Usage {
    if sent.is_suspended
        && let Some(Grant { charge, peak, .. }) = binding.and_then(|binding| Grant::on(&binding.metadata))
        && let Some(earlier) = charge.max(&peak).clusters.get(cluster)
    {
        return price.max(earlier);
    }
    price
}
