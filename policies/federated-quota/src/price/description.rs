//! How a kind is described, in the table and in the setting `workloadKinds`.

use plimsoll_kit::KindName;
use serde::Deserialize;
use serde_json::Value;

use super::expression::{Condition, Count, Path, Scope, are_met};

/// `docs/quota-prices.md` explains each field.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Description {
    pub version: String,
    pub resource: Option<String>,

    pub replicas: Option<Path>,
    pub replicas_capped_by: Option<Path>,
    #[serde(default)]
    pub fixed_replicas: u32,
    #[serde(default)]
    pub revisable: bool,
    #[serde(default)]
    pub scalable: bool,
    pub per_node: Option<PerNode>,

    pub formula: Option<Formula>,
    #[serde(default)]
    pub pods: Vec<PodGroup>,
    #[serde(default)]
    pub creates: Vec<Creation>,

    #[serde(default)]
    suspended: Vec<Condition>,
    #[serde(default)]
    finished: Vec<Condition>,
    #[serde(default)]
    stays_when_finished: Vec<Condition>,
    #[serde(default)]
    pub reruns_on_update: bool,
}

impl Description {
    pub fn can_finish(&self) -> bool {
        !self.finished.is_empty()
    }

    /// Whether it has finished, and would leave nothing running whatever its manifest says.
    pub fn has_ended(&self, scope: Scope) -> bool {
        are_met(&self.finished, scope) && self.stays_when_finished.is_empty()
    }

    /// Whether nothing is left to count but the object itself.
    pub fn is_idle(&self, scope: Scope) -> bool {
        let has_ended = are_met(&self.finished, scope) && !are_met(&self.stays_when_finished, scope);
        has_ended || are_met(&self.suspended, scope)
    }

    /// The fields of a member's status that it reads, dotted.
    pub fn status_fields(&self) -> Vec<String> {
        let pods = self.pods.iter().map(|group| (&group.when, &group.unless, &group.count));
        let creations = self.creates.iter().map(|creation| (&creation.when, &creation.unless, &creation.count));
        let mut conditions = vec![&self.suspended, &self.finished, &self.stays_when_finished];
        let mut paths: Vec<_> = self.per_node.iter().map(|per_node| &per_node.0).collect();
        for (when, unless, count) in pods.chain(creations) {
            conditions.extend([when, unless]);
            paths.extend(count.paths());
        }
        paths.extend(conditions.into_iter().flatten().map(|condition| &condition.path));
        paths.into_iter().filter_map(Path::status_field).collect()
    }
}

/// Prices that take more than paths and counts.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Formula {
    Pod,
    Service,
    VolumeClaim,
    DeviceClaim,
    Spark,
    Flink,
}

/// Where a member reports on how many of its nodes the workload is to run.
#[derive(Clone, Debug, Deserialize)]
pub struct PerNode(Path);

impl PerNode {
    pub fn reported(&self, scope: Scope) -> Option<u64> {
        // A new DaemonSet says 0 until its controller has seen it.
        let is_observed = scope.status["observedGeneration"].as_u64().is_some_and(|generation| generation > 0);
        self.0.count(scope).filter(|&nodes| nodes > 0 || is_observed)
    }
}

/// Pods of one template.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PodGroup {
    each: Option<Path>,
    #[serde(default)]
    when: Vec<Condition>,
    #[serde(default)]
    unless: Vec<Condition>,
    #[serde(default)]
    pub count: Count,
    template: Path,
    /// Other places to look.
    #[serde(default)]
    or: Vec<Path>,
    /// What the operator uses if there is no template.
    #[serde(default)]
    default: Value,
    /// The template is a container that joins pods of another group.
    #[serde(default)]
    pub sidecar: bool,
    /// The matches of `each` take turns, so only the dearest counts.
    #[serde(default)]
    pub dearest: bool,
}

impl PodGroup {
    pub fn scopes<'a>(&self, scope: Scope<'a>) -> Vec<Scope<'a>> {
        scopes(self.each.as_ref(), &self.when, &self.unless, scope)
    }

    pub fn template<'a>(&'a self, scope: Scope<'a>) -> &'a Value {
        [&self.template].into_iter().chain(&self.or).find_map(|path| path.first(scope)).unwrap_or(&self.default)
    }
}

/// Objects that the workload's controller creates.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Creation {
    each: Option<Path>,
    #[serde(default)]
    when: Vec<Condition>,
    #[serde(default)]
    unless: Vec<Condition>,
    #[serde(default)]
    pub count: Count,
    pub kind: KindName,
    /// Where the object's `spec` is. Without it, the object is only counted.
    spec: Option<Path>,
}

impl Creation {
    pub fn scopes<'a>(&self, scope: Scope<'a>) -> Vec<Scope<'a>> {
        scopes(self.each.as_ref(), &self.when, &self.unless, scope)
    }

    pub fn is_only_counted(&self) -> bool {
        self.spec.is_none()
    }

    /// The object, if the workload gives its spec. A match of `each` lends it its `metadata`.
    pub fn object<'a>(&self, scope: Scope<'a>) -> Option<Scope<'a>> {
        let spec = self.spec.as_ref()?.first(scope)?;
        Some(Scope::of_spec(spec, if self.each.is_some() { scope.item } else { &Value::Null }))
    }
}

/// One scope for each match of `each` that passes the conditions.
fn scopes<'a>(each: Option<&Path>, when: &[Condition], unless: &[Condition], scope: Scope<'a>) -> Vec<Scope<'a>> {
    let items = each.map_or_else(|| vec![scope.item], |each| each.all(scope));
    let applies = |scope: &Scope| (when.is_empty() || are_met(when, *scope)) && !are_met(unless, *scope);
    items.into_iter().map(|item| scope.at(item)).filter(applies).collect()
}
