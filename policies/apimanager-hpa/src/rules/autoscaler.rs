//! The operator creates each HPA with fixed numbers and never updates it, so the custom resource's
//! numbers are written to it here.

use plimsoll_kit::{Cluster, Result, Verdict};

use crate::component::Component;
use crate::hpa::AutoscalerSpec;
use crate::installation::Installation;
use crate::numbers::Numbers;
use crate::quota;
use crate::settings::Settings;

/// A write of the HPA of a component.
pub struct HpaWrite<'a> {
    pub spec: &'a AutoscalerSpec,
    /// The custom resource's kind and name.
    pub origin: &'a str,
    pub component: &'a Component<'a>,
    pub given: Numbers,
}

pub fn set_numbers_of_new_hpa(
    write: &HpaWrite,
    installation: &Installation,
    namespace: &str,
    settings: &Settings,
    cluster: &Cluster,
) -> Result<Verdict> {
    let derive_max = || quota::max_pods(cluster, namespace, installation, write.component);
    let [min, max, cpu_percent] = write.given.complete(settings, derive_max)?;
    Ok(write.set(min, max, Some(cpu_percent)))
}

/// What is not given may have been edited by hand, and stays.
pub fn update_given_numbers(write: &HpaWrite) -> Result<Verdict> {
    let [min, max] = write.given.range(write.spec.min_replicas(), || Ok(write.spec.max_replicas))?;
    Ok(write.set(min, max, write.given.cpu_percent))
}

impl HpaWrite<'_> {
    fn set(&self, min: u32, max: u32, cpu_percent: Option<u32>) -> Verdict {
        let Self { spec, origin, component, .. } = self;
        let (mut verdict, mut changes) = (Verdict::allow(), Vec::new());
        let counts = [("minReplicas", spec.min_replicas(), min), ("maxReplicas", spec.max_replicas, max)];
        for (field, sent, wanted) in counts {
            if sent != wanted {
                verdict.set(&["spec", field], wanted);
                changes.push(format!("{field} from {sent} to {wanted}"));
            }
        }
        if let Some(percent) = cpu_percent
            && spec.cpu_percent() != Some(percent)
        {
            spec.set_cpu_percent(&mut verdict, percent);
            changes.push(format!("the CPU target to {percent}%"));
        }
        if !changes.is_empty() {
            let (changes, annotation) = (changes.join(", "), component.role.annotation);
            verdict.explain(format!("Set {changes} for {origin}, whose annotation {annotation} can tune it."));
        }
        verdict
    }
}
