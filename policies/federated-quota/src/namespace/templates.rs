//! Looking up a namespace's templates. They are the users' own and go to the members, so they have no bucket.

use std::rc::Rc;

use plimsoll_kit::{Kind, Named, Reference, Result, Source, kinds};

use super::{Namespace, Proposal};
use crate::model::manifest::Manifest;

const HPA: Kind = Kind { api_version: "autoscaling/v2", name: "HorizontalPodAutoscaler" };
const SCALED_OBJECT: Kind = Kind { api_version: "keda.sh/v1alpha1", name: "ScaledObject" };
const LIMIT_RANGE: Kind = Kind { api_version: "v1", name: "LimitRange" };

/// The fleet's templates are too many to share a list. Up to this many are read one by one, so
/// that only a namespace with more costs a watch.
const FEW_TEMPLATES: usize = 32;
/// The templates that no propagation policy has claimed.
const UNCLAIMED: &str = "!propagationpolicy.karmada.io/permanent-id,!clusterpropagationpolicy.karmada.io/permanent-id";

impl Namespace<'_> {
    /// A template, live. `None` also if the policy may not read its kind.
    pub fn template(&self, template: &Reference) -> Result<Option<Manifest>> {
        let kind = template.versioned_kind();
        let found = self.if_readable(kind, || self.cluster.get(&manifests(kind), self.name, &template.name))?;
        Ok(found.map(|found| found.of_kind(kind)))
    }

    /// The same, for a request that wants `count` of them, maybe more than once. It may come from a list.
    pub fn template_among(&self, template: &Reference, count: usize) -> Result<Option<Manifest>> {
        let Reference { api_version, kind, name, .. } = template;
        if self.reads_one_by_one(count) {
            let found = self.remember_stored(&format!("{api_version} {kind} {name}"), || self.template(template))?;
            return Ok(Option::clone(&found));
        }
        Ok(self.listed_templates(template.versioned_kind())?.get(name).cloned())
    }

    /// The templates of one kind; none if the policy may not read it.
    pub fn templates(&self, kind: Kind) -> Result<Rc<Named<Manifest>>> {
        let bindings = self.brief_bindings()?;
        let bound = bindings.iter().map(|binding| &binding.spec.resource);
        let bound: Vec<_> = bound.filter(|template| template.group_kind() == kind.group_kind()).collect();
        if !self.reads_one_by_one(bound.len()) {
            return self.listed_templates(kind);
        }
        let mut all = self.if_readable(kind, || self.list(&manifests(kind).labelled(UNCLAIMED)))?;
        all.retain(|unclaimed| bound.iter().all(|template| template.name != unclaimed.metadata.name));
        for template in &bound {
            all.extend(self.template_among(template, bound.len())?);
        }
        Ok(Rc::new(Named::new(of_kind(all, kind))))
    }

    /// Its autoscalers and LimitRanges, wherever they go.
    pub fn companion_templates(&self) -> Result<Rc<Vec<Manifest>>> {
        self.remember("companions", || {
            let mut all = self.list_companions(LIMIT_RANGE)?;
            if self.settings.charges_ceilings() {
                let bindings = self.companion_bindings()?;
                let is_bound = |kind| bindings.iter().any(|binding| binding.spec.resource.group_kind() == kind);
                // This list may hold the fleet's. Beside a running Karmada, one that is claimed is bound at once.
                if is_bound(kinds::HPA) || !self.has_tally()? {
                    all.extend(self.list_companions(HPA)?);
                }
                // Asking for a kind that is not installed costs a discovery request each time.
                if is_bound(kinds::SCALED_OBJECT) {
                    all.extend(self.list_companions(SCALED_OBJECT)?);
                }
            }
            all.retain(|companion| !companion.metadata.is_being_deleted());
            if let Some(Proposal::Companion(proposed)) = self.proposal() {
                all.retain(|companion| !companion.reference().is_same(&proposed.reference()));
                all.push(proposed.clone());
            }
            // The first LimitRange to give a default wins, so the order must not be the list's.
            all.sort_by(|a, b| a.metadata.name.cmp(&b.metadata.name));
            Ok(all)
        })
    }

    fn list_companions(&self, kind: Kind) -> Result<Vec<Manifest>> {
        Ok(self.remember_stored(kind.name, || Ok(of_kind(self.list(&manifests(kind))?, kind)))?.to_vec())
    }

    fn reads_one_by_one(&self, count: usize) -> bool {
        self.shares_lists() && count <= FEW_TEMPLATES
    }

    fn listed_templates(&self, kind: Kind) -> Result<Rc<Named<Manifest>>> {
        self.remember_stored(&format!("{} {}", kind.api_version, kind.name), || {
            let all = self.if_readable(kind, || self.cluster.list_once(&manifests(kind), Some(self.name)))?;
            Ok(Named::new(of_kind(all, kind)))
        })
    }

    /// What `look_up` finds, or nothing if the policy may not read `kind`.
    fn if_readable<T: Default>(&self, kind: Kind, look_up: impl FnOnce() -> Result<T>) -> Result<T> {
        if !self.settings.workload_kinds.is_listed(kind.group_kind()) {
            return Ok(T::default());
        }
        match look_up() {
            Err(failure) if failure.is_not_granted() => Ok(T::default()),
            found => found,
        }
    }
}

fn manifests(kind: Kind<'_>) -> Source<'_, Manifest> {
    Source::new(kind.api_version, kind.name, &["spec"])
}

fn of_kind(listed: Vec<Manifest>, kind: Kind) -> Vec<Manifest> {
    listed.into_iter().map(|item| item.of_kind(kind)).collect()
}
