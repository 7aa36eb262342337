//! Which controllers a change wakes, and for which templates.

use std::collections::BTreeSet;

use plimsoll_kit::karmada::{EXECUTION_SPACE_PREFIX, OverridePolicy, PropagationPolicy};
use plimsoll_kit::kinds;
use serde_json::Value;

use super::dependencies::can_be_required;
use super::detector::is_claimed_by;
use super::objects::{
    CLUSTER, CLUSTER_BINDING, CLUSTER_OVERRIDE, CLUSTER_PROPAGATION, OVERRIDE, PROPAGATION, Template, is_being_deleted,
    items, read, set,
};
use super::storage::Change;
use super::task::{Controller, Task};
use crate::Store;
use crate::naming::{key_of, kind_of, text};

impl Task {
    /// What Karmada looks at when it starts: every template and every binding.
    pub fn all(store: &Store) -> Vec<Task> {
        let mut tasks = Tasks::default();
        for object in store.objects().filter(|object| is_template(object)) {
            tasks.add(Template::of(&object), Controller::Detector { by_user: true });
        }
        for binding in bindings(store, "") {
            tasks.for_binding(binding, true);
        }
        tasks.0.into_iter().collect()
    }
}

impl Change {
    /// The tasks that this change calls for, once it is in `store`. An error names a policy that cannot be read.
    pub fn wakes(&self, store: &Store) -> Result<Vec<Task>, String> {
        let mut tasks = Tasks::default();
        let Some(object) = self.versions().next_back() else { return Ok(Vec::new()) };
        match kind_of(object) {
            kinds::BINDING | CLUSTER_BINDING => {
                let is_new_spec = self.alters(|binding| (&binding["spec"], is_being_deleted(binding)));
                self.versions().for_each(|binding| tasks.for_binding(binding, is_new_spec));
            }
            kinds::WORK => tasks.for_work(store, object, self.new.is_none()),
            CLUSTER if self.alters(what_scheduler_reads) => {
                tasks.for_cluster(store, self.new.as_ref().is_none_or(is_being_deleted));
            }
            PROPAGATION | CLUSTER_PROPAGATION if self.alters(|policy| (&policy["spec"], is_being_deleted(policy))) => {
                self.versions().try_for_each(|policy| tasks.for_propagation_policy(store, policy))?;
            }
            OVERRIDE | CLUSTER_OVERRIDE if self.alters(|policy| &policy["spec"]) => {
                self.versions().try_for_each(|policy| tasks.for_override_policy(store, policy))?;
            }
            _ if is_template(object) && self.alters(without_status) => {
                tasks.for_template(store, object, self.alters(without_karmadas_marks));
            }
            _ => {}
        }
        Ok(tasks.0.into_iter().collect())
    }

    fn versions(&self) -> impl DoubleEndedIterator<Item = &Value> {
        self.old.iter().chain(&self.new)
    }

    fn alters<'a, Part: PartialEq>(&'a self, part: impl Fn(&'a Value) -> Part) -> bool {
        self.old.as_ref().map(&part) != self.new.as_ref().map(&part)
    }
}

#[derive(Default)]
struct Tasks(BTreeSet<Task>);

impl Tasks {
    fn add(&mut self, template: Template, controller: Controller) {
        self.0.insert(Task { template, controller });
    }

    fn for_template(&mut self, store: &Store, object: &Value, by_user: bool) {
        self.add(Template::of(object), Controller::Detector { by_user });
        if can_be_required(kind_of(object)) {
            for binding in bindings(store, key_of(object).0).filter(|binding| binding["spec"]["propagateDeps"] == true)
            {
                self.add(Template::of_binding(binding), Controller::Dependencies);
            }
        }
    }

    fn for_binding(&mut self, binding: &Value, is_new_spec: bool) {
        let (template, spec) = (Template::of_binding(binding), &binding["spec"]);
        let controllers = [
            (Controller::Scheduler, is_new_spec),
            (Controller::Works, is_new_spec),
            (Controller::Dependencies, is_new_spec && spec["propagateDeps"] == true),
            (Controller::GracefulEviction, is_evicting(binding)),
        ];
        for (controller, _) in controllers.into_iter().filter(|&(_, is_woken)| is_woken) {
            self.add(template.clone(), controller);
        }
    }

    /// An eviction waits for the new Works to come, and a direct purge for the old one to go.
    fn for_work(&mut self, store: &Store, work: &Value, is_deleted: bool) {
        let template = Template::of(&work["spec"]["workload"]["manifests"][0]);
        if template.binding(store).is_some_and(is_evicting) {
            self.add(template, if is_deleted { Controller::Works } else { Controller::GracefulEviction });
        }
    }

    fn for_cluster(&mut self, store: &Store, is_leaving: bool) {
        for template in bindings(store, "").map(Template::of_binding) {
            if is_leaving {
                self.add(template.clone(), Controller::Unjoin);
            }
            self.add(template, Controller::Scheduler);
        }
    }

    fn for_propagation_policy(&mut self, store: &Store, stored: &Value) -> Result<(), String> {
        let policy: PropagationPolicy = read(stored)?;
        let is_affected = |object: &&Value| policy.selects(object) || is_claimed_by(object, stored);
        for object in selectable(store, stored).filter(|object| is_template(object)).filter(is_affected) {
            self.add(Template::of(object), Controller::Detector { by_user: false });
        }
        Ok(())
    }

    fn for_override_policy(&mut self, store: &Store, stored: &Value) -> Result<(), String> {
        let policy: OverridePolicy = read(stored)?;
        let (namespace, name) = key_of(stored);
        for template in bindings(store, namespace).map(Template::of_binding) {
            if template.find(store).is_some_and(|object| policy.selects(object)) {
                self.add(template, Controller::Works);
            }
        }
        // The real detector keeps retrying the templates that wait for it.
        let kind = if namespace.is_empty() { CLUSTER_PROPAGATION } else { PROPAGATION };
        for waiting in store.of_kind(kind, Some(namespace)) {
            if items(&waiting["spec"]["dependentOverrides"]).iter().any(|awaited| awaited == name) {
                self.for_propagation_policy(store, waiting)?;
            }
        }
        Ok(())
    }
}

/// The bindings of a namespace, or all of both kinds if it is empty.
fn bindings<'a>(store: &'a Store, namespace: &'a str) -> impl Iterator<Item = &'a Value> {
    let scope = (!namespace.is_empty()).then_some(namespace);
    store.of_kind(kinds::BINDING, scope).chain(store.of_kind(CLUSTER_BINDING, scope))
}

/// The objects within a policy's reach that are of a kind that it names.
fn selectable<'a>(store: &'a Store, policy: &'a Value) -> impl Iterator<Item = &'a Value> {
    let namespace = key_of(policy).0;
    let named_kinds: BTreeSet<_> = items(&policy["spec"]["resourceSelectors"]).iter().map(kind_of).collect();
    named_kinds.into_iter().flat_map(move |kind| store.of_kind(kind, (!namespace.is_empty()).then_some(namespace)))
}

fn is_evicting(binding: &Value) -> bool {
    !items(&binding["spec"]["gracefulEvictionTasks"]).is_empty()
}

/// Karmada propagates neither its own kinds nor what is in its own namespaces.
fn is_template(object: &Value) -> bool {
    let (kind, namespace) = (kind_of(object), key_of(object).0);
    !(kind.group.ends_with(".karmada.io")
        || matches!(kind.kind, "Event" | "Lease")
        || matches!(namespace, "karmada-system" | "karmada-cluster")
        || namespace.starts_with("kube-")
        || namespace.starts_with(EXECUTION_SPACE_PREFIX))
}

fn what_scheduler_reads(cluster: &Value) -> impl PartialEq {
    let ready = items(&cluster["status"]["conditions"]).iter().find(|condition| condition["type"] == "Ready");
    let readiness = ready.map(|condition| text(condition, &["status"]));
    (&cluster["metadata"]["labels"], &cluster["spec"], is_being_deleted(cluster), readiness)
}

fn without_status(object: &Value) -> Value {
    let mut rest = object.clone();
    for path in [&["status"][..], &["metadata", "resourceVersion"], &["metadata", "generation"]] {
        set(&mut rest, path, Value::Null);
    }
    rest
}

fn without_karmadas_marks(object: &Value) -> Value {
    let mut rest = without_status(object);
    for field in ["labels", "annotations"] {
        let mut map = rest["metadata"][field].as_object().cloned().unwrap_or_default();
        map.retain(|key, _| !key.contains(".karmada.io"));
        set(&mut rest, &["metadata", field], map);
    }
    rest
}
