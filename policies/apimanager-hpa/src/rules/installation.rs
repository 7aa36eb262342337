//! An APIManager or APIcast may gain no fault, and an `hpa` object gets its missing numbers.
//!
//! Faults that it had already only warn: the operator writes to its own resource, and stops
//! reconciling if it is refused.

use plimsoll_kit::{Cluster, Request, Resource, Result, Verdict};

use crate::component::Component;
use crate::faults::{self, Fault, Flaw};
use crate::installation::{self, Installation, Spec};
use crate::numbers::{self, Numbers};
use crate::redis::{self, Layout};
use crate::{Settings, quota};

/// How every annotation for numbers begins.
const ANNOTATION_PREFIX: &str = "plimsoll/hpa";

pub fn judge<S: Spec>(request: &Request<Resource<S>>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let write = Write {
        sent: installation::of(request.object),
        stored: request.old.map(installation::of).unwrap_or_default(),
        namespace: request.namespace,
        settings,
        cluster,
    };
    let mut verdict = write.judge()?;
    let known: Vec<_> = write.sent.components.iter().map(|component| component.role.annotation).collect();
    let is_misnamed = |key: &str| key.starts_with(ANNOTATION_PREFIX) && !known.contains(&key);
    let is_new = |key: &str| request.old.is_none_or(|old| !old.metadata.annotations.has(key));
    for key in request.object.metadata.annotations.keys().filter(|key| is_misnamed(key) && is_new(key)) {
        let (key, known) = (key.escape_debug(), known.join(", "));
        verdict.warn(format!("metadata.annotations[{key}]: names no component, and is ignored; use {known}."));
    }
    Ok(verdict)
}

struct Write<'a> {
    sent: Installation<'a>,
    /// Empty on a CREATE.
    stored: Installation<'a>,
    namespace: &'a str,
    settings: &'a Settings,
    cluster: &'a Cluster<'a>,
}

impl Write<'_> {
    fn judge(&self) -> Result<Verdict> {
        let stored = faults::of(&self.stored, self.settings);
        let blocks = |fault: &Fault| fault.blocks(&stored);
        let mut found = faults::of(&self.sent, self.settings);
        match self.new_redis_faults() {
            Ok(faults) => found.extend(faults),
            Err(failure) if !found.iter().any(blocks) => return Err(failure),
            Err(failure) => found.push(Fault::new("spec.backend".to_owned(), Flaw::Unreadable(failure))),
        }
        let (new, tolerated): (Vec<_>, Vec<_>) = found.into_iter().partition(blocks);
        if !new.is_empty() {
            return Ok(Verdict::deny(faults::sentences(&new).join(" ")));
        }
        let mut verdict = Verdict::allow();
        faults::sentences(&tolerated).into_iter().for_each(|sentence| verdict.warn(sentence));
        for component in &self.sent.components {
            match self.fill_in(component, &mut verdict) {
                Err(failure) if self.had_the_same_gaps(component) => {
                    verdict.warn(format!("{}: not filled in: {failure}", component.field("hpa")));
                }
                outcome => outcome?,
            }
        }
        Ok(verdict)
    }

    /// This write leaves the Secret as it is, so only switching `hpa` on can add the fault.
    fn new_redis_faults(&self) -> Result<Vec<Fault>> {
        let was_on = |component: &Component| self.stored.counterpart(component).is_some_and(|old| old.spec.is_on());
        let switched_on: Vec<_> = self.sent.backends_with_hpa().filter(|component| !was_on(component)).collect();
        if switched_on.is_empty() || !self.settings.denies_shared_redis() {
            return Ok(Vec::new());
        }
        let flaw = match self.cluster.get(&redis::SECRETS, self.namespace, redis::SECRET)? {
            Some(secret) if Layout::of(&secret, self.namespace).is_shared()? => Flaw::SharedRedis,
            None if self.sent.has_internal_backend_redis() => Flaw::DefaultRedis,
            _ => return Ok(Vec::new()),
        };
        Ok(switched_on.iter().map(|backend| Fault::new(backend.field("hpa"), flaw.clone())).collect())
    }

    fn had_the_same_gaps(&self, component: &Component) -> bool {
        self.stored.counterpart(component).is_some_and(|old| numbers::gaps(old) == numbers::gaps(component))
    }

    fn fill_in(&self, component: &Component, verdict: &mut Verdict) -> Result<()> {
        let gaps = numbers::gaps(component);
        if !gaps.contains(&true) || component.metadata.is_skipped() {
            return Ok(());
        }
        let Ok(given) = Numbers::of(component, self.settings.min_pods.0) else { return Ok(()) };
        let derive_max = || quota::max_pods(self.cluster, self.namespace, &self.sent, component);
        let complete = numbers::NAMES.into_iter().zip(given.complete(self.settings, derive_max)?);
        let mut filled = Vec::new();
        for ((name, number), _) in complete.zip(gaps).filter(|(_, is_gap)| *is_gap) {
            verdict.set(&[component.role.path, &["hpa", name]].concat(), number);
            filled.push(format!("{name} {number}"));
        }
        verdict.explain(format!("{}: filled in {}.", component.field("hpa"), filled.join(", ")));
        Ok(())
    }
}
