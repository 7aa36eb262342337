//! Writing a report's event where `kubectl describe` finds it.

use anyhow::Result;
use k8s_openapi::api::core::v1 as core;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use k8s_openapi::jiff::Timestamp;
use kube::api::{Api, ObjectMeta, Patch};
use plimsoll_kit::report::{Event, InvolvedObject};
use serde_json::json;

use super::api::{self, FIELD_MANAGER, ResourceName};
use super::sweeper::Sweeper;

#[derive(Clone, Copy, PartialEq)]
pub enum Occurrence {
    /// It has appeared or changed since the last report.
    New,
    /// It was there when this sweeper started, so another may have written it.
    MayBeWritten,
}

/// Creates or updates the one Event that `source` has for this object and reason.
pub async fn write(sweeper: &Sweeper, source: &str, event: &Event, occurrence: Occurrence) -> Result<()> {
    let Event { object, reason, message } = event;
    let Some(uid) = uid_of(sweeper, object).await? else { return Ok(()) };
    let namespace = if object.namespace.is_empty() { "default" } else { &object.namespace };
    let events: Api<core::Event> = Api::namespaced(sweeper.client.clone(), namespace);
    let name = format!("plimsoll.{uid}.{:016x}", fnv1a(&format!("{source} {reason}")));
    let now = Time(Timestamp::now());

    match api::if_found(events.get(&name)).await? {
        Some(stored) if occurrence == Occurrence::MayBeWritten && stored.message.as_ref() == Some(message) => {
            return Ok(());
        }
        Some(stored) => {
            let count = stored.count.unwrap_or(1).saturating_add(1);
            let patch = Patch::Merge(json!({ "message": message, "count": count, "lastTimestamp": now }));
            api::in_time(events.patch(&name, &Default::default(), &patch)).await?;
        }
        None => {
            let first = core::Event {
                metadata: ObjectMeta { name: Some(name), ..Default::default() },
                involved_object: core::ObjectReference {
                    api_version: Some(object.api_version.clone()),
                    kind: Some(object.kind.clone()),
                    namespace: Some(object.namespace.clone()),
                    name: Some(object.name.clone()),
                    uid: Some(uid),
                    ..Default::default()
                },
                type_: Some("Warning".to_owned()),
                reason: Some(reason.clone()),
                message: Some(message.clone()),
                source: Some(core::EventSource { component: Some(FIELD_MANAGER.to_owned()), host: None }),
                count: Some(1),
                first_timestamp: Some(now.clone()),
                last_timestamp: Some(now),
                ..Default::default()
            };
            api::in_time(events.create(&Default::default(), &first)).await?;
        }
    }
    sweeper.log(format_args!("noted {reason} on {} {}/{}", object.kind, object.namespace, object.name));
    Ok(())
}

/// `None` if the object has gone.
async fn uid_of(sweeper: &Sweeper, object: &InvolvedObject) -> Result<Option<String>> {
    if !object.uid.is_empty() {
        return Ok(Some(object.uid.clone()));
    }
    let resource = ResourceName::of_kind(&object.api_version, &object.kind);
    let Some(served) = resource.discover(&sweeper.client).await? else { return Ok(None) };
    let objects = served.api(&sweeper.client, Some(&object.namespace));
    Ok(api::if_found(objects.get_metadata(&object.name)).await?.and_then(|found| found.metadata.uid))
}

/// The standard hasher may change between releases, and an Event's name must not.
fn fnv1a(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}
