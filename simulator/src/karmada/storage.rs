//! What the API server adds to a write that it stores, on which the controllers rely.

use plimsoll_kit::kinds;
use serde_json::Value;

use super::defaults::fill_defaults;
use super::objects::{CLUSTER_BINDING, CLUSTER_PROPAGATION, PROPAGATION, SCHEDULER, set, set_label};
use crate::naming::{kind_of, text};
use crate::{Decision, Operation, Request, Store};

/// Gives stored objects their versions, generations, times and Karmada's permanent ids.
///
/// It gives no UIDs: Karmada breaks ties by a template's, and an invented one would make a guess look certain.
#[derive(Clone, Debug, Default)]
pub struct Storage {
    /// The `creationTimestamp` of new objects, in seconds from the year 3000, so that they are the youngest.
    pub seconds: u32,
    revision: u64,
}

/// A write that was stored.
#[derive(Clone, Debug)]
pub struct Change {
    /// `None` if the object was created.
    pub old: Option<Value>,
    /// `None` if it was deleted.
    pub new: Option<Value>,
}

/// The object has changed since its writer read it. A controller then runs its task again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict;

impl Storage {
    /// Goes on from the newest version in `store`.
    pub fn new(store: &Store) -> Self {
        let versions =
            store.objects().filter_map(|object| text(&object, &["metadata", "resourceVersion"]).parse().ok());
        Self { seconds: 0, revision: versions.max().unwrap_or(0) }
    }

    /// A write that was made from a stale view or has been delayed, as admission sees it when it arrives.
    ///
    /// The scheduler sends merge patches, which apply to whatever is stored by then. Other stale writes conflict.
    pub fn arrive(store: &Store, mut request: Request) -> Result<Request, Conflict> {
        let stored = store.target_of(&request);
        if !conflicts(&request, stored) {
            return Ok(request);
        }
        if request.user_info["username"] != SCHEDULER {
            return Err(Conflict);
        }
        let stored = stored.ok_or(Conflict)?;
        let mut patched = stored.clone();
        carry_over(&request.old_object, &request.object, &mut patched);
        (request.object, request.old_object) = (patched, stored.clone());
        Ok(request)
    }

    /// Stores the write, unless it was denied, changes nothing, or was overtaken while in admission.
    pub fn commit(&mut self, store: &mut Store, decision: Decision) -> Result<Option<Change>, Conflict> {
        if decision.denial.is_none() && conflicts(&decision.request, store.target_of(&decision.request)) {
            return Err(Conflict);
        }
        Ok(self.overwrite(store, decision))
    }

    /// The same for a lone writer, whose versions may come from elsewhere, as a recording's do.
    pub(super) fn overwrite(&mut self, store: &mut Store, decision: Decision) -> Option<Change> {
        let address = decision.request.header_for(decision.request.operation);
        let old = store.target_of(&address).cloned();
        store.commit(decision);
        if store.target_of(&address) == old.as_ref() {
            return None;
        }
        let mut new = store.target_of(&address).cloned();
        if let Some(object) = &mut new {
            fill_defaults(object);
            if Some(&*object) != old.as_ref() {
                self.stamp(object, old.as_ref());
            }
            store.insert(object.clone());
        }
        (old != new).then_some(Change { old, new })
    }

    pub(super) fn give_version(&mut self, object: &mut Value) {
        self.revision += 1;
        set(object, &["metadata", "resourceVersion"], self.revision.to_string());
    }

    fn stamp(&mut self, object: &mut Value, old: Option<&Value>) {
        self.give_version(object);
        let generation = old.and_then(|old| old["metadata"]["generation"].as_u64()).unwrap_or(0);
        let is_new_spec = old.is_none_or(|old| old["spec"] != object["spec"]);
        set(object, &["metadata", "generation"], generation + u64::from(is_new_spec));
        if old.is_some() {
            return;
        }
        set(object, &["metadata", "creationTimestamp"], self.now());
        // An empty history says that nothing has written it since. With none at all, as in a dump, anything may have.
        if object["metadata"]["managedFields"].is_null() {
            object["metadata"]["managedFields"] = Value::Array(Vec::new());
        }
        let kind = kind_of(object);
        if matches!(kind, kinds::BINDING | CLUSTER_BINDING | kinds::WORK | PROPAGATION | CLUSTER_PROPAGATION) {
            set_label(
                object,
                &permanent_id_label(kind.kind),
                format!("00000000-0000-0000-0000-{:012x}", self.revision),
            );
        }
    }

    /// Months have 28 days here: only the order matters.
    fn now(&self) -> String {
        let (minutes, hours, days) = (self.seconds / 60, self.seconds / 3600, self.seconds / 86400);
        let date = format!("{}-{:02}-{:02}", 3000 + days / 336, 1 + days / 28 % 12, 1 + days % 28);
        format!("{date}T{:02}:{:02}:{:02}Z", hours % 24, minutes % 60, self.seconds % 60)
    }
}

/// The label by which Karmada links other objects to one of this kind.
pub(super) fn permanent_id_label(kind: &str) -> String {
    format!("{}.karmada.io/permanent-id", kind.to_ascii_lowercase())
}

fn conflicts(request: &Request, stored: Option<&Value>) -> bool {
    match (request.operation, stored) {
        (Operation::Create, stored) => stored.is_some(),
        (Operation::Update, None) => true,
        (Operation::Update, Some(stored)) => {
            let read = &request.old_object["metadata"]["resourceVersion"];
            !read.is_null() && *read != stored["metadata"]["resourceVersion"]
        }
        _ => false,
    }
}

/// Makes in `target` the change from `before` to `after`, as a merge patch would.
fn carry_over(before: &Value, after: &Value, target: &mut Value) {
    let keys = [before, after].into_iter().filter_map(Value::as_object).flat_map(|fields| fields.keys());
    for key in keys.filter(|key| before[key] != after[key]) {
        let mut field = after[key].clone();
        if field.is_object() {
            field = target[key].clone();
            carry_over(&before[key], &after[key], &mut field);
        }
        set(target, &[key], field);
    }
}
