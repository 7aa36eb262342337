//! The writes in an API server's audit log, as the requests that admission would have got.

use std::collections::BTreeSet;

use plimsoll_kit::kinds;
use serde_json::{Value, json};

use crate::naming::{kind_of, text};
use crate::{Decision, GroupVersionResource, Operation, Request, Store, kubectl};

/// The only level at which an event holds the object that was stored.
pub const LEVEL: &str = "RequestResponse";

/// Whether `document` is an event of an audit log. Some log collectors drop its `kind`.
pub fn is_event(document: &Value) -> bool {
    document["auditID"].is_string() && document["stage"].is_string()
}

/// What an event says.
pub enum Event {
    /// A read, a refusal, or a stage before the last.
    Other,
    /// A write whose object was not logged. The request has only its header.
    Unlogged {
        /// The event's level.
        level: String,
        /// The write.
        header: Box<Request>,
    },
    /// Writes without their `old_object`. Deleting a collection makes several.
    Writes(Vec<Request>),
}

impl Event {
    /// Reads an event.
    pub fn read(mut event: Value) -> Result<Self, String> {
        let Some(header) = header_of(&event) else { return Ok(Self::Other) };
        let mut response = event["responseObject"].take();
        let is_deletion = header.operation == Operation::Delete;
        // A deletion is answered with the object or with a Status, and needs neither.
        if is_deletion && !header.name.is_empty() {
            return Ok(Self::Writes(vec![header]));
        }
        if !response["metadata"].is_object() || matches!(text(&response, &["kind"]), "Status" | "Table") {
            return Ok(Self::Unlogged { level: text(&event, &["level"]).to_owned(), header: Box::new(header) });
        }
        let objects = kubectl::take_items(&mut response)?.unwrap_or_else(|| vec![response]);
        let write = |object: Value| {
            let name = text(&object, &["metadata", "name"]).to_owned();
            Request { name, object: if is_deletion { Value::Null } else { object }, ..header.clone() }
        };
        Ok(Self::Writes(objects.into_iter().map(write).collect()))
    }
}

/// `None` unless the event is that of a completed write to an object.
fn header_of(event: &Value) -> Option<Request> {
    let code = event["responseStatus"]["code"].as_u64().unwrap_or(200);
    let operation = match text(event, &["verb"]) {
        "create" => Operation::Create,
        // A server-side apply is a patch, even where it creates.
        "update" | "patch" if code == 201 => Operation::Create,
        "update" | "patch" => Operation::Update,
        "delete" | "deletecollection" => Operation::Delete,
        _ => return None,
    };
    let part = |key| text(event, &["objectRef", key]).to_owned();
    let is_object = !part("resource").is_empty() && matches!(&*part("subresource"), "" | "scale" | "status");
    // These come by the thousand, and are no part of any workload.
    let is_noise =
        part("resource") == "events" || part("resource") == "leases" || part("resource").ends_with("reviews");
    if is_noise || event["stage"] != "ResponseComplete" || !(200..300).contains(&code) || !is_object {
        return None;
    }
    let user = event.get("impersonatedUser").unwrap_or(&event["user"]);
    Some(Request {
        dry_run: text(event, &["requestURI"]).split(['?', '&']).any(|option| option == "dryRun=All")
            || operation == Operation::Delete && event["requestObject"]["dryRun"].is_array(),
        name: part("name"),
        namespace: part("namespace"),
        operation,
        resource: GroupVersionResource {
            group: part("apiGroup"),
            resource: part("resource"),
            version: part("apiVersion"),
        },
        sub_resource: part("subresource"),
        uid: text(event, &["auditID"]).to_owned(),
        user_info: user.clone(),
        ..Request::default()
    })
}

/// What really happened, beside a replay in which some of it is denied or edited.
///
/// A log holds each object as it was stored, with every earlier write in it. Had one of those been denied, the next
/// would have been made without it, so only what each write changed is carried into the replay.
pub struct History {
    logged: Store,
    /// The users' objects that a verdict has made differ from the log's.
    diverged: BTreeSet<[String; 4]>,
    /// How many updates were of objects that nothing had shown before.
    pub unknown_objects: usize,
}

impl History {
    /// The history of a log that starts from `store`.
    pub fn new(store: &Store) -> Self {
        Self { logged: store.clone(), diverged: BTreeSet::new(), unknown_objects: 0 }
    }

    /// The request that `write` would have been in `replayed`. `None` for deleting what is not there.
    pub fn request(&mut self, write: Request, replayed: &Store) -> Result<Option<Request>, String> {
        let (before, stored) = (self.logged.target_of(&write).cloned(), replayed.target_of(&write));
        let mut request = with_whole_object(write, before.as_ref());
        self.logged.commit(Decision::new(request.clone()));
        if request.operation == Operation::Delete {
            let Some(stored) = stored else { return Ok(None) };
            return Request { old_object: stored.clone(), ..request }.completed().map(Some);
        }
        self.unknown_objects += usize::from(request.operation == Operation::Update && before.is_none());
        match stored {
            _ if kind_of(&request.object) == kinds::SCALE => {
                let running = &request.object["status"]["replicas"];
                let had = stored.map_or(running, |stored| &stored["spec"]["replicas"]);
                request.old_object = request.object.clone();
                request.old_object["spec"] = json!({ "replicas": had.as_u64().unwrap_or(0) });
            }
            Some(stored) => {
                if let Some(before) = before
                    && self.diverged.contains(&identity(&request))
                {
                    request.object = rebased(&before, request.object, stored);
                }
                (request.operation, request.old_object) = (Operation::Update, stored.clone());
            }
            None => {
                // Storage gives the version, after admission.
                request.object["metadata"].as_object_mut().and_then(|metadata| metadata.remove("resourceVersion"));
                request.operation = Operation::Create;
            }
        }
        request.completed().map(Some)
    }

    /// Takes note of a verdict.
    pub fn note(&mut self, decision: &Decision) {
        // Karmada's controllers write their objects whole, from the user's.
        let is_users = decision.request.resource.group != kinds::WORK.group;
        if is_users && (decision.denial.is_some() || decision.is_edited()) {
            self.diverged.insert(identity(&decision.request));
        }
    }
}

fn identity(request: &Request) -> [String; 4] {
    [&request.resource.group, &request.resource.resource, &request.namespace, &request.name].map(String::clone)
}

/// A client that patches only metadata gets only metadata back.
fn with_whole_object(mut write: Request, before: Option<&Value>) -> Request {
    if let Some(before) = before
        && write.object["kind"] == "PartialObjectMetadata"
    {
        let metadata = write.object["metadata"].take();
        write.object = before.clone();
        write.object["metadata"] = metadata;
    }
    write
}

/// `stored` with the change from `before` to `after`, or `after` if that change does not apply.
fn rebased(before: &Value, after: Value, stored: &Value) -> Value {
    let mut object = stored.clone();
    if json_patch::patch(&mut object, &json_patch::diff(before, &after)).is_ok() { object } else { after }
}
