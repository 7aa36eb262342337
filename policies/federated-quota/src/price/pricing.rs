//! Prices an object by its description.

use plimsoll_kit::{Failure, GroupKind, Result, kinds};

use super::description::{Creation, Description, Formula, PodGroup};
use super::expression::Scope;
use super::objects::{self, Reading, count_named, count_of};
use super::pod::{Defaults, Pod};
use super::{Member, WorkloadKinds, embedded, flink, spark};
use crate::usage::Usage;

/// How many kinds may create one another in a row. Only a circle in the setting gets this far.
const DEEPEST: u8 = 4;

#[derive(Clone, Copy)]
pub struct Pricing<'a> {
    kinds: &'a WorkloadKinds,
    defaults: &'a Defaults,
    nodes: u64,
    depth: u8,
}

impl<'a> Pricing<'a> {
    pub fn new(kinds: &'a WorkloadKinds, defaults: &'a Defaults, member: &Member) -> Self {
        Self { kinds, defaults, nodes: member.nodes.into(), depth: 0 }
    }

    /// The object, and all that it runs.
    pub fn object(self, kind: GroupKind, mut scope: Scope) -> Result<Usage> {
        let mut total = self.count(kind);
        match self.kinds.description(kind) {
            Some(description) if description.is_idle(scope) => {}
            Some(description) => {
                let reported = description.per_node.as_ref().and_then(|per_node| per_node.reported(scope));
                scope.nodes = reported.unwrap_or(self.nodes);
                let running = self.running(description, scope)?;
                // A pod's price has its own `count/pods` in it.
                total = if kind == kinds::POD { running } else { [&total, &running].into_iter().sum() };
            }
            None if kind.is_built_in() => {}
            None => total += &embedded::price(scope, self.defaults)?,
        }
        Ok(total)
    }

    fn count(self, kind: GroupKind) -> Usage {
        match self.kinds.description(kind).and_then(|description| description.resource.as_ref()) {
            Some(resource) => count_named(resource, kind.group),
            None => count_of(kind),
        }
    }

    fn running(self, description: &Description, scope: Scope) -> Result<Usage> {
        let mut total = match description.formula {
            None => Usage::default(),
            Some(Formula::Pod) => Pod::read(scope.spec, Reading::Strict)?.price(self.defaults),
            Some(Formula::Service) => objects::service(scope.spec),
            Some(Formula::VolumeClaim) => objects::volume_claim(&scope.root["metadata"], scope.spec, Reading::Strict)?,
            Some(Formula::DeviceClaim) => objects::device_claim(scope.spec),
            Some(Formula::Spark) => spark::price(scope.spec, self.defaults)?,
            Some(Formula::Flink) => flink::price(scope.spec, self.defaults)?,
        };
        for group in &description.pods {
            total += &self.pods(group, scope)?;
        }
        for creation in &description.creates {
            total += &self.created(creation, scope)?;
        }
        Ok(total)
    }

    fn pods(self, group: &PodGroup, scope: Scope) -> Result<Usage> {
        let mut total = Usage::default();
        for scope in group.scopes(scope) {
            let pod = Pod::read_template(group.template(scope))?;
            let one = if group.sidecar { pod.price_of_containers(self.defaults) } else { pod.price(self.defaults) };
            let all = one.times(group.count.of(scope));
            if group.dearest {
                total = total.max(&all);
            } else {
                total += &all;
            }
        }
        Ok(total)
    }

    fn created(self, creation: &Creation, scope: Scope) -> Result<Usage> {
        let kind = creation.kind.group_kind();
        if self.depth == DEEPEST {
            return Err(Failure::new(format!("the setting workloadKinds has {kind} create itself")));
        }
        let inner = Self { depth: self.depth + 1, ..self };
        let mut total = Usage::default();
        for scope in creation.scopes(scope) {
            let one = match creation.object(scope) {
                Some(object) => inner.object(kind, object)?,
                None if creation.is_only_counted() => self.count(kind),
                None => continue,
            };
            total += &one.times(creation.count.of(scope));
        }
        Ok(total)
    }
}
