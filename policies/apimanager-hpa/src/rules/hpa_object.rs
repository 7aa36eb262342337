//! An `hpa` object gets its missing numbers.

use plimsoll_kit::{Cluster, Result, Verdict};

use crate::component::Component;
use crate::installation::Installation;
use crate::numbers::{self, Numbers};
use crate::quota;
use crate::settings::Settings;

pub fn fill_in_hpa_objects(
    sent: &Installation,
    stored: &Installation,
    namespace: &str,
    settings: &Settings,
    cluster: &Cluster,
    verdict: &mut Verdict,
) -> Result<()> {
    for component in &sent.components {
        let gaps = numbers::gaps(component);
        if !gaps.contains(&true) || component.metadata.is_skipped() {
            continue;
        }
        let Ok(given) = Numbers::of(component, settings.min_pods.0) else { continue };
        match given.complete(settings, || quota::max_pods(cluster, namespace, sent, component)) {
            Ok(complete) => fill_in(component, complete, verdict),
            // The write adds nothing, and may be the operator's own.
            Err(failure) if stored.counterpart(component).is_some_and(|old| numbers::gaps(old) == gaps) => {
                verdict.warn(format!("{}: not filled in: {failure}", component.field("hpa")));
            }
            Err(failure) => return Err(failure),
        }
    }
    Ok(())
}

fn fill_in(component: &Component, complete: [u32; 3], verdict: &mut Verdict) {
    let mut filled = Vec::new();
    for ((name, number), is_gap) in numbers::NAMES.into_iter().zip(complete).zip(numbers::gaps(component)) {
        if is_gap {
            verdict.set(&[component.role.path, &["hpa", name]].concat(), number);
            filled.push(format!("{name} {number}"));
        }
    }
    verdict.explain(format!("{}: filled in {}.", component.field("hpa"), filled.join(", ")));
}
