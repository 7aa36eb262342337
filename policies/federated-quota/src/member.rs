//! One member cluster's part in a price: its overrides, its companions and its nodes.

use std::collections::BTreeMap;
use std::rc::Rc;

use plimsoll_kit::karmada::{self, Binding, MemberCluster, Overrides};
use plimsoll_kit::{GroupKind, Result, json, kinds};
use serde::Deserialize;
use serde_json::Value;

use crate::model::companions::{Companions, Effect, is_companion};
use crate::model::manifest::Manifest;
use crate::namespace::{Namespace, Proposal};
use crate::price;

/// Whether an object of `kind` costs its count and nothing else, whatever it holds.
pub fn is_only_counted(kind: GroupKind) -> bool {
    price::is_only_counted(kind) || is_companion(kind)
}

/// What each member reports of a binding's object.
#[derive(Default)]
pub struct Reports(BTreeMap<String, Value>);

impl Reports {
    pub fn of(binding: &Binding) -> Result<Self> {
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        struct Status {
            aggregated_status: Vec<Report>,
        }
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        struct Report {
            cluster_name: String,
            status: Value,
        }
        let reports = binding.status.read::<Status>()?.aggregated_status;
        Ok(Self(reports.into_iter().map(|report| (report.cluster_name, report.status)).collect()))
    }

    pub fn from(&self, cluster: &str) -> Option<&Value> {
        self.0.get(cluster).filter(|status| !status.is_null())
    }
}

/// Whether `cluster` is being removed from Karmada, or has been.
pub fn is_gone(namespace: &Namespace, cluster: &str) -> Result<bool> {
    let members = namespace.members()?;
    Ok(match members.get(cluster) {
        Some(member) => member.metadata.is_being_deleted(),
        // A dump with no Clusters says nothing of this one.
        None => !members.all().is_empty(),
    })
}

/// `manifest` after the override policies for `cluster`.
pub fn overridden(namespace: &Namespace, cluster: &str, manifest: Value) -> Result<Value> {
    let edited = with_overrides(namespace, cluster, &manifest, |overrides, member| {
        let mut edited = manifest.clone();
        // If they fail, Karmada leaves the Work as it is. The template stands in for it.
        overrides.apply(&mut edited, member).ok().map(|()| edited)
    })?;
    Ok(edited.unwrap_or(manifest))
}

/// Which rules of the overrides of `template` are for `cluster`. Clusters with the same get the same.
pub fn override_rules(namespace: &Namespace, cluster: &str, template: &Value) -> Result<Vec<bool>> {
    with_overrides(namespace, cluster, template, |overrides, member| overrides.rules_for(member))
}

/// The default, if no override selects `template`.
fn with_overrides<T: Default>(
    namespace: &Namespace,
    cluster: &str,
    template: &Value,
    read: impl FnOnce(&Overrides, &MemberCluster) -> T,
) -> Result<T> {
    let policies = namespace.override_policies()?;
    let overrides = Overrides::selecting(template, &policies.cluster_wide, &policies.namespaced);
    if overrides.is_empty() {
        return Ok(T::default());
    }
    let members = if overrides.reads_clusters() { namespace.members()? } else { Rc::default() };
    Ok(read(&overrides, members.get(cluster).unwrap_or(&MemberCluster::named(cluster))))
}

/// A companion as `cluster` would get it.
pub fn companion_in(namespace: &Namespace, cluster: &str, template: &Manifest) -> Result<Manifest> {
    let policies = namespace.override_policies()?;
    let mut all = policies.cluster_wide.iter().chain(&policies.namespaced);
    if all.any(|policy| policy.may_select(template.group_kind(), &template.metadata.name)) {
        json::read_value(overridden(namespace, cluster, template.tree()?)?)
    } else {
        Ok(template.clone())
    }
}

/// The workload that companions are sought for. Those of its own policy move with it, and its
/// ceiling must keep its room meanwhile.
#[derive(Clone, Copy, Debug, Default)]
pub struct Beside<'a> {
    /// The id of its propagation policy.
    pub policy: Option<&'a str>,
    /// Whether the workload is moving into the cluster. The scheduler moves its companions before or after it.
    pub is_arriving: bool,
}

/// The companions that go to `cluster`, whether or not they have been sent yet.
pub fn companions(namespace: &Namespace, cluster: &str, beside: Beside) -> Result<Rc<Companions>> {
    let templates = namespace.companion_templates()?;
    if templates.is_empty() {
        return Ok(Rc::default());
    }
    namespace.remember(&format!("{cluster} {beside:?}"), || {
        let mut companions = Companions::default();
        for template in templates.iter() {
            if goes_to(namespace, template, cluster, beside)? {
                let sent = companion_in(namespace, cluster, template)?;
                companions.add(Effect::read(sent.group_kind(), &sent.spec)?);
                if let Some(earlier) = behind_suspension(namespace, template, cluster)? {
                    companions.add(earlier);
                }
            }
        }
        Ok(companions)
    })
}

/// The version of a companion that stays in force in `cluster` while dispatching is suspended.
fn behind_suspension(namespace: &Namespace, companion: &Manifest, cluster: &str) -> Result<Option<Effect>> {
    let name = karmada::binding_name(&companion.kind, &companion.metadata.name);
    if !namespace.companion_bindings()?.get(&name).is_some_and(|binding| binding.spec.is_suspended_in(cluster)) {
        return Ok(None);
    }
    let works = namespace.works()?;
    let sent = works.get(cluster).and_then(|works| works.get(&name));
    let in_force = sent.and_then(|sent| sent.versions().last());
    in_force.map(|manifest| Effect::read(companion.group_kind(), &manifest.spec)).transpose()
}

fn goes_to(namespace: &Namespace, companion: &Manifest, cluster: &str, beside: Beside) -> Result<bool> {
    let is_proposed = matches!(
        namespace.proposal(),
        Some(Proposal::Companion(proposed)) if proposed.reference() == companion.reference()
    );
    let bindings = namespace.companion_bindings()?;
    Ok(match bindings.get(&karmada::binding_name(&companion.kind, &companion.metadata.name)) {
        Some(binding) if !binding.spec.clusters.is_empty() => {
            let shares_policy = beside.policy.is_some() && beside.policy == karmada::claim_id(&binding.metadata);
            binding.spec.sends_to(cluster) || shares_policy && (beside.is_arriving || !binding.is_seen_by_scheduler())
        }
        Some(binding) => is_proposed || binding.spec.sends_to(cluster),
        // Where nothing says yet, an autoscaler is taken to follow its target, and a LimitRange to be everywhere.
        None => is_proposed || companion.group_kind() == kinds::LIMIT_RANGE || karmada::is_claimed(&companion.metadata),
    })
}
