//! Writes of an autoscaler or a LimitRange, which change what other workloads cost.

use plimsoll_kit::karmada::Binding;
use plimsoll_kit::{Cluster, Request, Result, Verdict, json};

use super::{deny_unless_it_fits, warning_of_wait};
use crate::Settings;
use crate::forecast::{self, Forecast};
use crate::growth::{self, Growth};
use crate::model::companions::Effect;
use crate::model::manifest::Manifest;
use crate::model::question::most_that_fit;
use crate::namespace::{Namespace, Proposal};

/// An HPA or a ScaledObject is charged as if its target ran at its ceiling.
pub fn deny_ceiling(request: &Request<Manifest>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let namespace = Namespace::new(request.namespace, settings, cluster);
    if !settings.charges_ceilings() || !is_at_stake(&namespace, request)? {
        return Ok(Verdict::allow());
    }
    let answer = forecast_of(&namespace, request, request.object.clone())?.ask(&namespace)?;
    let effect = Effect::read(request.kind, &request.object.spec)?;
    let (Some(autoscaler), false) = (effect.autoscaler(), answer.fits()) else { return Ok(Verdict::allow()) };

    let fits = |ceiling| {
        let lowered = with_ceiling(request.object, &effect, ceiling)?;
        Ok(!forecast_of(&namespace, request, lowered)?.ask(&namespace)?.is_refusal())
    };
    let more = match most_that_fit(0, autoscaler.ceiling(), fits)? {
        most if most > 0 && answer.is_refusal() => format!(" A maximum of {most} would fit."),
        _ => String::new(),
    };
    let subject = format!("With {effect} in each cluster, {}", autoscaler.target);
    deny_unless_it_fits(&namespace, &subject, &answer, &more)
}

/// Defaults are the platform's to set, so they are never denied. Their Work waits, as any other growth does.
pub fn warn_of_defaults(request: &Request<Manifest>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let namespace = Namespace::new(request.namespace, settings, cluster);
    if !is_at_stake(&namespace, request)? {
        return Ok(Verdict::allow());
    }
    let answer = forecast_of(&namespace, request, request.object.clone())?.ask(&namespace)?;
    let warning = warning_of_wait(&namespace, &format!("With these defaults, namespace {}", namespace.name), &answer)?;
    Ok(warning.map_or_else(Verdict::allow, Verdict::warning))
}

fn is_at_stake(namespace: &Namespace, request: &Request<Manifest>) -> Result<bool> {
    if let Some(old) = request.old
        && growth::between(&namespace.settings.workload_kinds, old, request.object)? == Growth::None
    {
        return Ok(false);
    }
    Ok(!namespace.limits()?.is_empty())
}

fn forecast_of(namespace: &Namespace, request: &Request<Manifest>, mut written: Manifest) -> Result<Forecast> {
    let versions = request.old.into_iter().chain([&written]);
    let effects = versions.map(|it| Effect::read(request.kind, &it.spec)).collect::<Result<Vec<_>>>()?;
    let may_touch = |binding: &Binding| effects.iter().any(|effect| effect.concerns(&binding.spec.resource));
    written.metadata.namespace = request.namespace.to_owned();
    forecast::of_proposal(namespace, &namespace.with(Proposal::Companion(written)), may_touch)
}

fn with_ceiling(autoscaler: &Manifest, effect: &Effect, ceiling: u32) -> Result<Manifest> {
    let mut spec: serde_json::Value = autoscaler.spec.read()?;
    spec[if matches!(effect, Effect::Hpa(_)) { "maxReplicas" } else { "maxReplicaCount" }] = ceiling.into();
    Ok(Manifest { spec: json::read_value(spec)?, ..autoscaler.clone() })
}
