//! Answering a module's look-ups from mirrors, each started when it is first needed.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use kube::Client;
use kube::api::{DynamicObject, TypeMeta};
use plimsoll_kit::{GroupKind, Host, Query};
use plimsoll_simulator::kubectl::LAST_APPLIED;
use plimsoll_simulator::{ModuleMetadata, Objects, answer, errors, secrets};
use serde_json::{Value, json};
use tokio::runtime::Handle;
use tokio::task::JoinSet;

use super::api::{ResourceName, Served};
use super::inbox::{DEBOUNCE, Inbox, Wake};
use super::metrics::Failures;
use super::mirror::{Collection, Mirror, Status, Stored, Subscriber};
use super::plan::Plan;

/// Less than an evaluation may take. One that gives up is repeated when the list has come.
const LIST_PATIENCE: Duration = Duration::from_secs(20);
/// How often a sweep is checked while it settles.
const CHECKS_WHILE_SETTLING: u32 = 10;

/// A collection, and the field masks that its mirror keeps.
type MaskedCollection = (Collection, Vec<String>);

/// One policy's mirrors. Their watches end when it is dropped.
pub struct Cache {
    client: Client,
    metadata: Arc<ModuleMetadata>,
    failures: Arc<Failures>,
    runtime: Handle,
    looked_up: Mutex<HashMap<MaskedCollection, Arc<Mirror>>>,
    watches: Mutex<JoinSet<()>>,
}

impl Cache {
    pub fn new(client: Client, metadata: ModuleMetadata, failures: Arc<Failures>) -> Self {
        let (metadata, runtime) = (Arc::new(metadata), Handle::current());
        Self { client, metadata, failures, runtime, looked_up: Mutex::default(), watches: Mutex::default() }
    }

    /// Fills `mirror` with the objects to which `home_of` gives a home, cut down to `masks` if there are any.
    pub fn start(
        &self,
        mirror: Arc<Mirror>,
        masks: Vec<String>,
        home_of: impl Fn(&DynamicObject) -> Option<String> + Send + Sync + 'static,
    ) {
        let (client, metadata, failures) = (self.client.clone(), self.metadata.clone(), self.failures.clone());
        let watch = async move {
            let keep = |object, served: &Served| {
                Some(Stored { home: home_of(&object)?, ..compact(object, served, &masks, &metadata) })
            };
            let resource = mirror.collection.resource.to_string();
            let on_failure = |error: &anyhow::Error| failures.add("watch", &resource, &resource, format!("{error:#}"));
            mirror.follow(&client, keep, on_failure).await;
        };
        self.watches.lock().unwrap().spawn_on(watch, &self.runtime);
    }

    fn mirror_for(&self, query: &Query, plan: &Plan) -> Arc<Mirror> {
        let mut selected = if query.name.is_some() { Query::all(query.api_version, query.kind) } else { *query };
        if (query.api_version, query.kind) == ("v1", "Secret") {
            let declared = self.metadata.secret_use().query();
            selected.label_selector = selected.label_selector.or(declared.label_selector);
            selected.field_selector = selected.field_selector.or(declared.field_selector);
        }
        let collection = Collection {
            resource: ResourceName::of_kind(query.api_version, query.kind),
            // A policy that is held to some namespaces may not be allowed to watch all.
            namespace: if plan.namespaces.is_empty() { None } else { query.namespace.map(str::to_owned) },
            label_selector: selected.label_selector.map(str::to_owned),
            field_selector: selected.field_selector.map(str::to_owned),
        };
        let masks: Vec<String> = query.field_masks.iter().map(|&mask| mask.to_owned()).collect();
        let mut looked_up = self.looked_up.lock().unwrap();
        let mirror = looked_up.entry((collection, masks)).or_insert_with_key(|(collection, masks)| {
            let mirror = Mirror::new(collection.clone(), None);
            self.start(mirror.clone(), masks.clone(), |_| Some(String::new()));
            mirror
        });
        mirror.clone()
    }
}

/// What a module can come to read of an object. Of a Secret's values, that is those it declares.
fn compact(mut object: DynamicObject, served: &Served, masks: &[String], reader: &ModuleMetadata) -> Stored {
    let (api_version, kind) = (&served.resource.api_version, &served.resource.kind);
    object.types = Some(TypeMeta { api_version: api_version.clone(), kind: kind.clone() });
    let metadata = &mut object.metadata;
    metadata.managed_fields = None;
    metadata.annotations = metadata.annotations.take().and_then(|mut annotations| {
        annotations.remove(LAST_APPLIED);
        (!annotations.is_empty()).then_some(annotations)
    });
    let resource_version = metadata.resource_version.clone().unwrap_or_default();
    let created = metadata.creation_timestamp.as_ref().map_or(0, |time| time.0.as_second());

    let mut object = json!(object);
    secrets::empty_unread(&mut object, reader.secret_use());
    let masks: Vec<&str> = masks.iter().map(String::as_str).collect();
    let get = Query { name: Some(""), field_masks: &masks, ..Query::all(api_version, kind) };
    let masked = answer(&Only(object), &get).expect("the object is there");
    Stored {
        json: String::from_utf8(masked).expect("JSON is UTF-8").into(),
        resource_version,
        created,
        home: String::new(),
    }
}

struct Only(Value);

impl Objects for Only {
    fn list<'a>(&'a self, _: &Query) -> Result<Vec<&'a Value>, String> {
        Ok(vec![&self.0])
    }

    fn get<'a>(&'a self, _: &Query, _: &str) -> Result<Option<&'a Value>, String> {
        Ok(Some(&self.0))
    }
}

/// The look-ups of one worker, whose inbox hears when an answer no longer holds.
pub struct Reader {
    pub cache: Arc<Cache>,
    pub plan: Arc<Plan>,
    pub inbox: Weak<Inbox>,
}

impl Reader {
    fn subscriber(&self, query: &Query) -> Subscriber {
        let GroupKind { group, kind } = GroupKind::of(query.api_version, query.kind);
        let is_named = |name: &String| name.split_once('.').unwrap_or((name, "")) == (kind, group);
        let (wake, delay) = match &self.plan.sweep.churn {
            Some(churn) if churn.kinds.iter().any(is_named) => {
                (Wake::Churn, Duration::from_secs(churn.settle_seconds.into()) / CHECKS_WHILE_SETTLING)
            }
            _ => (Wake::Lookup, DEBOUNCE),
        };
        Subscriber { inbox: self.inbox.clone(), wake, delay }
    }
}

impl Host for Reader {
    fn look_up(&self, query: &Query) -> Result<Vec<u8>, String> {
        let mirror = self.cache.mirror_for(query, &self.plan);
        self.cache.runtime.block_on(async { tokio::time::timeout(LIST_PATIENCE, mirror.loaded()).await.ok() });
        mirror.subscribe(&self.subscriber(query), query.namespace, query.name);
        match mirror.status() {
            Status::Ready(_) => {}
            Status::NotInstalled => return Err(errors::not_installed(query)),
            Status::Loading => return Err(errors::failed("the list has not come yet")),
            Status::Failed(cause) => return Err(errors::failed(cause)),
        }
        if let Some(name) = query.name {
            let object = mirror.get(&(query.namespace.unwrap_or_default().to_owned(), name.to_owned()));
            return object.map(|object| object.json.as_bytes().to_vec()).ok_or_else(|| errors::not_found(query));
        }
        let objects = mirror.list(query.namespace, |_, object| object.clone());
        let items: Vec<&str> = objects.iter().map(|object| &*object.json).collect();
        let (api_version, kind, items) =
            (json!(query.api_version), json!(format!("{}List", query.kind)), items.join(","));
        Ok(format!(r#"{{"apiVersion":{api_version},"kind":{kind},"metadata":{{}},"items":[{items}]}}"#).into_bytes())
    }
}

#[cfg(test)]
mod tests {
    use kube::api::{ApiResource, GroupVersionKind};

    use super::*;

    fn kept(kind: &str, object: Value, masks: &[&str]) -> Value {
        let annotations = json!({ "plimsoll/secret-keys": "server", "plimsoll/secret-label-selector": "type=cluster" });
        let reader = serde_json::from_value(json!({ "rules": [], "mutating": true, "annotations": annotations }));
        let resource = ApiResource::from_gvk(&GroupVersionKind::gvk("", "v1", kind));
        let masks: Vec<_> = masks.iter().map(|&mask| mask.to_owned()).collect();
        let object = serde_json::from_value(object).unwrap();
        let stored = compact(object, &Served { resource, is_namespaced: true }, &masks, &reader.unwrap());
        serde_json::from_str(&stored.json).unwrap()
    }

    #[test]
    fn of_a_secret_only_declared_values_are_kept() {
        let secret = |labels: Value| {
            let metadata = json!({ "labels": labels, "annotations": { LAST_APPLIED: "hunter2", "copy": "hunter2" } });
            json!({ "metadata": metadata, "data": { "server": "c2VydmVy", "config": "hunter2" } })
        };
        let cluster = kept("Secret", secret(json!({ "type": "cluster" })), &[]);
        assert_eq!(cluster["data"], json!({ "server": "c2VydmVy", "config": "" }));
        assert!(!cluster.to_string().contains("hunter2"), "{cluster}");
        assert_eq!(kept("Secret", secret(json!({})), &[])["data"], json!({ "server": "", "config": "" }));
    }

    #[test]
    fn no_value_of_a_secret_inside_a_work_is_kept() {
        let secret = json!({ "kind": "Secret", "metadata": { "annotations": { LAST_APPLIED: "hunter2" } }, "data": { "a": "hunter2" } });
        let work = kept("Work", json!({ "metadata": {}, "spec": { "workload": { "manifests": [secret] } } }), &[]);
        assert_eq!(work["spec"]["workload"]["manifests"][0]["data"], json!({ "a": "" }));
        assert!(!work.to_string().contains("hunter2"), "{work}");
    }

    #[test]
    fn fields_outside_the_masks_are_not_kept() {
        let object = json!({ "metadata": { "name": "a" }, "spec": { "read": 1, "unread": 2 }, "status": {} });
        let expected = json!({ "apiVersion": "v1", "kind": "App", "metadata": { "name": "a" }, "spec": { "read": 1 } });
        assert_eq!(kept("App", object, &["spec.read"]), expected);
    }
}
