//! A template's growth is projected onto its binding, so that kubectl itself fails.

use plimsoll_kit::karmada::Binding;
use plimsoll_kit::workload::{Scale, WorkloadSpec};
use plimsoll_kit::{Cluster, Object, Request, Resource, Resources, Result, Verdict, kinds};

use super::{deny_growth, does_not_fit};
use crate::Settings;
use crate::charge::{Charge, Replica, is_split};
use crate::ledger::{Change, Ledger};

/// One version of a template.
#[derive(Default)]
struct Size {
    replicas: u32,
    /// `None` where the request does not say, and the binding's stands.
    footprint: Option<Resources>,
}

pub fn judge(request: &Request<Resource<WorkloadSpec>>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let size = |template: &Resource<WorkloadSpec>| Size {
        replicas: template.spec.pods(),
        footprint: Some(template.spec.pod().footprint()),
    };
    let verdict =
        judge_sizes(request, settings, cluster, &request.old.map(size).unwrap_or_default(), &size(request.object));
    match verdict {
        // A CREATE is never denied, so it cannot need what failed.
        Err(failure) if request.old.is_none() => Ok(Verdict::warning(format!("The quota was not checked: {failure}"))),
        verdict => verdict,
    }
}

pub fn judge_scale(request: &Request<Scale>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    if request.kind == kinds::SCALE {
        return Ok(Verdict::allow());
    }
    let size = |scale: &Scale| Size { replicas: scale.spec.replicas, footprint: None };
    judge_sizes(request, settings, cluster, &request.old.map(size).unwrap_or_default(), &size(request.object))
}

fn judge_sizes(
    request: &Request<impl Object>,
    settings: &Settings,
    cluster: &Cluster,
    old: &Size,
    new: &Size,
) -> Result<Verdict> {
    let has_larger_pods = new.replica().zip(old.replica()).is_some_and(|(new, old)| new.outgrows(old));
    if new.replicas == 0 || new.replicas <= old.replicas && !has_larger_pods {
        return Ok(Verdict::allow());
    }
    let Some(ledger) = Ledger::open(cluster, request.namespace, settings)? else { return Ok(Verdict::allow()) };
    let template = &request.reference();
    let (stored, ceiling) = (ledger.stored()?, ledger.ceilings()?.of(template));
    let binding = stored.of_template(template);

    let change = Change { binding, before: old.projected(binding, ceiling)?, after: new.projected(binding, ceiling)? };
    let is_placed = binding.is_some_and(|binding| !binding.spec.clusters.is_empty());
    Ok(match ledger.outgrown(&change)? {
        None => Verdict::allow(),
        Some(breaches) if is_placed && request.old.is_some() => deny_growth(template, &breaches),
        Some(breaches) if is_placed => Verdict::warning(does_not_fit(template, &breaches)),
        // Placement is unknown, and waiting for room is legitimate.
        Some(breaches) => Verdict::warning(format!(
            "{} It will not be placed until there is room.",
            does_not_fit(template, &breaches)
        )),
    })
}

impl Size {
    fn replica(&self) -> Option<Replica<'_>> {
        self.footprint.as_ref().map(Replica::Pod)
    }

    /// The charge at this size; with no clusters yet, the least that any placement would cost.
    fn projected<'a>(&'a self, binding: Option<&'a Binding>, ceiling: u64) -> Result<Charge<'a>> {
        let replica = self.replica().or(binding.map(|binding| Replica::of(&binding.spec))).unwrap_or(Replica::NOTHING);
        let Some(binding) = binding.filter(|binding| !binding.spec.clusters.is_empty()) else {
            return Ok(Charge::anywhere(replica, self.replicas.into()));
        };
        let charge = Charge::projected(binding, self.replicas, ceiling)?.of_size(replica);
        Ok(if is_split(&binding.spec) { charge.overall() } else { charge })
    }
}
