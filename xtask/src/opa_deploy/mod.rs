//! The files of `deploy/opa`: for each policy, a release of the Helm chart `opa-kube-mgmt`, and its RBAC.

mod rbac;
mod values;

use plimsoll_kit::GroupKind;
use plimsoll_simulator::{GrantedKind, naming};

pub use self::rbac::rbac;
pub use self::values::values;
use crate::policy::Packaging;

const NAMESPACE: &str = "plimsoll-opa";

/// The chart registers its webhook in the cluster that it runs in, which on Karmada is the wrong one.
/// And kube-mgmt cannot keep to one namespace, so for a policy that needs Secrets it would read them all.
pub fn suits(policy: &Packaging) -> bool {
    let is_for_karmada = policy.deployment.probe.as_ref().is_none_or(|probe| is_karmadas(naming::kind_of(probe).group));
    !is_for_karmada && used_kinds(policy).all(|kind| kind.kind != "Secret")
}

/// Of the release and all its objects.
fn name(policy: &Packaging) -> String {
    format!("plimsoll-{}", policy.name)
}

fn is_karmadas(group: &str) -> bool {
    group.ends_with(".karmada.io")
}

fn group_kind(granted: &GrantedKind) -> GroupKind<'_> {
    GroupKind::of(&granted.api_version, &granted.kind)
}

/// Whether the policy has a use for `resource` with its default settings.
fn is_used(policy: &Packaging, resource: &str) -> bool {
    resource != "secrets" || policy.deployment.secrets.only_with.is_empty()
}

fn used_kinds(policy: &Packaging) -> impl Iterator<Item = &GrantedKind> {
    policy.metadata.context_aware_resources.iter().filter(|it| is_used(policy, &naming::plural(&it.kind)))
}

fn replicated_kinds(policy: &Packaging) -> impl Iterator<Item = &GrantedKind> {
    used_kinds(policy).filter(|it| !is_karmadas(group_kind(it).group))
}
