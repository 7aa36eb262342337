//! One function for each row of the README's table of writes.

pub mod binding;
pub mod companion;
pub mod overrides;
pub mod propagation;
pub mod quota;
mod records;
pub mod sweep;
pub mod template;
pub mod work;

use plimsoll_kit::{Cluster, Result, Verdict};

use crate::model::question::Answer;
use crate::namespace::{self, Namespace};
use crate::{Settings, booking};

/// How many namespaces a cluster-wide policy is checked against. It only draws warnings, and must not time out.
const NAMESPACES_CHECKED: usize = 20;

/// "`subject` does not fit", with the figures and the advice. `more` goes between them.
fn does_not_fit(namespace: &Namespace, subject: &str, answer: &Answer, more: &str) -> Result<String> {
    let figures = answer.explain(&*booking::ledger(namespace)?);
    Ok(format!("{subject} does not fit: {figures}{more} {}", answer.advice()))
}

/// Denies what does not fit, or warns if the limits at stake are not enforced.
fn deny_unless_it_fits(namespace: &Namespace, subject: &str, answer: &Answer, more: &str) -> Result<Verdict> {
    if answer.fits() {
        return Ok(Verdict::allow());
    }
    let message = does_not_fit(namespace, subject, answer, more)?;
    Ok(if answer.is_refusal() { Verdict::deny(message) } else { Verdict::warning(message) })
}

/// The warning for a write that passes, though what it asks for will have to wait.
fn warning_of_wait(namespace: &Namespace, subject: &str, answer: &Answer) -> Result<Option<String>> {
    let waits = if answer.is_refusal() { " It waits until there is room." } else { "" };
    (!answer.fits()).then(|| does_not_fit(namespace, subject, answer, waits)).transpose()
}

/// For a rule that only warns, and that has records to keep even if a look-up fails.
fn or_unchecked(advice: Result<Verdict>) -> Verdict {
    advice.unwrap_or_else(|failure| Verdict::warning(format!("Not checked: {failure}")))
}

/// Gathers the warnings of a cluster-wide write from the namespaces that have a quota.
fn warn_in_every_namespace(
    settings: &Settings,
    cluster: &Cluster,
    warning_in: impl Fn(&Namespace) -> Result<Option<String>>,
) -> Result<Verdict> {
    let (names, mut verdict) = (namespace::with_quotas(cluster)?, Verdict::allow());
    for name in names.iter().take(NAMESPACES_CHECKED) {
        if let Some(warning) = warning_in(&Namespace::new(name, settings, cluster))? {
            verdict.warn(warning);
        }
    }
    if names.len() > NAMESPACES_CHECKED {
        verdict.warn(format!(
            "Only {NAMESPACES_CHECKED} of the {} namespaces with a quota were checked for room. `plimsoll usage` shows what waits.",
            names.len()
        ));
    }
    Ok(verdict)
}
