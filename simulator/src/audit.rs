//! Sending a policy the objects that are stored already: as if each were created, and as a sweep.
//!
//! Nearly all of them pass without remark, so a request and a decision are built only for the others.

use plimsoll_kit::{Reply, Returns};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use crate::api_server::admission::{record, to_json};
use crate::naming::key_of;
use crate::{Decision, Evaluator, Operation, Request, bookkeeping, sweep};

/// A stored object, written once for all the policies.
pub struct Subject<'a> {
    /// The object.
    pub object: &'a Value,
    /// Its CREATE, without the object.
    pub header: Request,
    text: String,
}

impl<'a> Subject<'a> {
    /// `object` must have its kind and `metadata`.
    pub fn new(object: &'a Value) -> Self {
        let (namespace, name) = key_of(object);
        let (namespace, name, user_info) = (namespace.to_owned(), name.to_owned(), json!({}));
        let header = Request { namespace, name, user_info, ..Request::header_of(object) };
        Self { object, header, text: to_json(object) }
    }

    /// What `policy` makes of its creation. `None` if it passes with no warning, and no edit but bookkeeping.
    pub fn created<L: ?Sized>(&self, policy: &impl Evaluator<L>, lookups: &L) -> Result<Option<Decision>, String> {
        let reply_with =
            |returns| policy.validate(&payload(policy, &self.header, &[r#","object":"#, &self.text], returns), lookups);
        let Some(reply) = self.remarkable(policy, reply_with) else { return Ok(None) };
        let mut decision = Decision::new(Request::write(self.object.clone(), None)?);
        record(&mut decision, policy, reply);
        Ok(Some(decision))
    }

    /// The same for a sweep.
    pub fn swept<L: ?Sized>(&self, policy: &impl Evaluator<L>, lookups: &L) -> Result<Option<Decision>, String> {
        let reply_with = |returns| self.reply_to_sweep(policy, lookups, sweep::NOTE, returns);
        let Some(reply) = self.remarkable(policy, reply_with) else { return Ok(None) };
        let mut decision = Decision::new(sweep::request_for([policy.name()], self.object)?);
        record(&mut decision, policy, reply);
        Ok(Some(sweep::counted_from(self.object, decision)))
    }

    /// The object after a sweep with `note`, if that changes its bookkeeping and nothing else.
    pub fn with_books_kept<L: ?Sized>(&self, policy: &impl Evaluator<L>, lookups: &L, note: &str) -> Option<Value> {
        let edited = self.reply_to_sweep(policy, lookups, note, Returns::IfEdited).mutated_object?;
        let edited = serde_json::from_str(edited.get()).ok()?;
        (edited != *self.object && !bookkeeping::differ_beyond(self.object, &edited)).then_some(edited)
    }

    fn reply_to_sweep<L: ?Sized>(
        &self,
        policy: &impl Evaluator<L>,
        lookups: &L,
        note: &str,
        returns: Returns,
    ) -> Reply {
        let (metadata, key) = (&self.object["metadata"], sweep::annotation_for(policy.name()));
        let annotations = With { map: &metadata["annotations"], key: &key, value: note };
        let metadata = With { map: metadata, key: "annotations", value: annotations };
        let annotated = to_json(&With { map: self.object, key: "metadata", value: metadata });
        let header = self.header.header_for(Operation::Update);
        let objects = [r#","object":"#, &annotated, r#","oldObject":"#, &self.text];
        policy.validate(&payload(policy, &header, &objects, returns), lookups)
    }

    /// The whole reply, unless a cheaper one shows that there is nothing to report.
    fn remarkable<L: ?Sized>(
        &self,
        policy: &impl Evaluator<L>,
        reply_with: impl Fn(Returns) -> Reply,
    ) -> Option<Reply> {
        let reply = reply_with(Returns::IfEditedBeyondBookkeeping);
        if self.passes_without_remark(policy, &reply) {
            return None;
        }
        let is_whole = !reply.accepted || reply.mutated_object.is_some();
        Some(if is_whole { reply } else { reply_with(Returns::Always) })
    }

    fn passes_without_remark<L: ?Sized>(&self, policy: &impl Evaluator<L>, reply: &Reply) -> bool {
        let is_only_bookkeeping = |edited: &str| {
            policy.metadata().mutating
                && serde_json::from_str(edited).is_ok_and(|edited| !bookkeeping::differ_beyond(self.object, &edited))
        };
        let edited = reply.mutated_object.as_ref().map(|edited| edited.get());
        reply.accepted
            && reply.warnings.as_ref().is_none_or(Vec::is_empty)
            && edited.is_none_or(|edited| edited == self.text || is_only_bookkeeping(edited))
    }
}

/// What `policy` is sent for `header` with more `fields`, which are written already.
fn payload<L: ?Sized>(policy: &impl Evaluator<L>, header: &Request, fields: &[&str], returns: Returns) -> String {
    let (header, settings, returns) = (to_json(header), to_json(policy.settings()), to_json(&returns));
    let opening = [r#"{"request":"#, header.strip_suffix('}').expect("a request is a map")];
    [&opening, fields, &[r#"},"settings":"#, &settings, r#","returns":"#, &returns, "}"]].concat().concat()
}

/// A map with one entry set, written without copying the others.
struct With<'a, T> {
    map: &'a Value,
    key: &'a str,
    value: T,
}

impl<T: Serialize> Serialize for With<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (key, value) in self.map.as_object().into_iter().flatten().filter(|(key, _)| *key != self.key) {
            map.serialize_entry(key, value)?;
        }
        map.serialize_entry(self.key, &self.value)?;
        map.end()
    }
}
