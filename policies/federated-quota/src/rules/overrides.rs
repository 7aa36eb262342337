//! Writes of an override policy.

use plimsoll_kit::karmada::{Binding, OverridePolicy};
use plimsoll_kit::{Cluster, Request, Result, Verdict};

use super::records::put_in_bucket;
use super::{deny_unless_it_fits, warn_in_every_namespace, warning_of_wait};
use crate::model::question::Answer;
use crate::namespace::{Namespace, Proposal};
use crate::{Settings, forecast};

/// An OverridePolicy belongs to the team whose room it takes.
pub fn deny_growth(request: &Request<OverridePolicy>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let namespace = Namespace::new(request.namespace, settings, cluster);
    let mut verdict = Verdict::allow();
    if may_change_price(request) && !namespace.limits()?.is_empty() {
        let subject = format!("OverridePolicy {}", request.name);
        verdict = deny_unless_it_fits(&namespace, &subject, &ask(&namespace, request)?, "")?;
    }
    put_in_bucket(&mut verdict, &request.object.metadata, request.namespace);
    Ok(verdict)
}

/// A ClusterOverridePolicy serves every team, so one that is full must not block it.
pub fn warn_of_waiting(request: &Request<OverridePolicy>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    if !may_change_price(request) {
        return Ok(Verdict::allow());
    }
    warn_in_every_namespace(settings, cluster, |namespace| {
        let subject = format!("In namespace {}, ClusterOverridePolicy {}", namespace.name, request.name);
        warning_of_wait(namespace, &subject, &ask(namespace, request)?)
    })
}

fn versions<'a>(request: &Request<'a, OverridePolicy>) -> impl Iterator<Item = &'a OverridePolicy> + Clone {
    request.old.into_iter().chain([request.object])
}

fn may_change_price(request: &Request<OverridePolicy>) -> bool {
    request.old.is_none_or(|old| old.spec != request.object.spec)
        && versions(request).any(OverridePolicy::may_change_price)
}

fn ask(namespace: &Namespace, request: &Request<OverridePolicy>) -> Result<Answer> {
    let may_select = |kind, name| versions(request).any(|policy| policy.may_select(kind, name));
    let companions = namespace.companion_templates()?;
    // An override of an autoscaler or a LimitRange changes the price of others.
    let touches_all = companions.iter().any(|companion| may_select(companion.group_kind(), &companion.metadata.name));
    let may_touch = |binding: &Binding| {
        let template = &binding.spec.resource;
        touches_all || versions(request).any(|policy| policy.may_select(template.group_kind(), &template.name))
    };
    let mut written = request.object.clone();
    written.metadata.namespace = request.namespace.to_owned();
    forecast::of_proposal(namespace, &namespace.with(Proposal::Override(written)), may_touch)?.ask(namespace)
}
