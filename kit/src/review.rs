//! The rules that hold for every policy, applied around each policy's own.

use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::to_raw_value;

use crate::edit::Edit;
use crate::payload::{AdmissionRequest, Objects, Payload, Returns, peek_kind};
use crate::{Cluster, Failure, GroupKind, Object, Reply, Request, Resource, Result, Verdict, json, kinds, sweep};

/// The subresources through which an object's `spec` is written.
const SPEC: &[&str] = &["", "scale"];
const STATUS: &[&str] = &["status"];

/// Decides about writes of one kind, of which it reads the view `T`.
pub type Rule<T, Settings> = fn(&Request<T>, &Settings, &Cluster) -> Result<Verdict>;

/// A request of which only the kind has been read. Choosing a rule chooses the fields to read, so
/// the rest is parsed once.
pub struct Review<'a, Settings> {
    payload: &'a str,
    kind: GroupKind<'a>,
    cluster: &'a Cluster<'a>,
    /// `None` for a policy that may not edit.
    sweep_annotation: Option<&'a str>,
    settings: PhantomData<Settings>,
}

impl<'a, Settings: DeserializeOwned + Default> Review<'a, Settings> {
    /// Hands `payload`, which is `{"request":…,"settings":…}`, to a policy's `admit`.
    pub fn run(
        payload: &'a str,
        cluster: &'a Cluster<'a>,
        sweep_annotation: Option<&'a str>,
        admit: fn(Self) -> Reply,
    ) -> Reply {
        match peek_kind(payload) {
            Some(kind) => admit(Self { payload, kind, cluster, sweep_annotation, settings: PhantomData }),
            None => Reply::failure("cannot read the request's kind"),
        }
    }

    /// The kind of the object sent.
    pub fn kind(&self) -> GroupKind<'a> {
        self.kind
    }

    /// Applies `rule`. A failure denies the request.
    pub fn enforce<T: Object>(&self, rule: Rule<T, Settings>) -> Reply {
        self.apply(rule, SPEC).unwrap_or_else(Reply::failure)
    }

    /// Applies a `rule` that must never deny. A failure becomes a warning.
    pub fn advise<T: Object>(&self, rule: Rule<T, Settings>) -> Reply {
        self.apply(rule, SPEC).unwrap_or_else(|failure| self.unchecked(&failure))
    }

    /// Like [`Self::advise`], for writes of `/status`, which other rules never see.
    pub fn advise_on_status<T: Object>(&self, rule: Rule<T, Settings>) -> Reply {
        self.apply(rule, STATUS).unwrap_or_else(|failure| self.unchecked(&failure))
    }

    /// Whether the request is for `/status`. Asking costs a pass over it.
    pub fn is_for_status(&self) -> bool {
        json::read::<Payload<Resource>>(self.payload).is_ok_and(|payload| payload.request.writes(STATUS))
    }

    /// Allows a kind that no rule concerns.
    pub fn pass(&self) -> Reply {
        if !self.sweep_annotation.is_some_and(|key| self.payload.contains(key)) {
            return Reply::accept();
        }
        self.apply::<Resource>(|_, _, _| Ok(Verdict::allow()), SPEC).unwrap_or_else(|_| Reply::accept())
    }

    fn unchecked(&self, failure: &Failure) -> Reply {
        Reply { warnings: Some(vec![format!("Not checked: {failure}")]), ..self.pass() }
    }

    fn apply<T: Object>(&self, rule: Rule<T, Settings>, sub_resources: &[&str]) -> Result<Reply> {
        let Payload { request: sent, settings, returns } = match json::read::<Payload<T>>(self.payload) {
            Ok(payload) => payload,
            Err(_) if self.passes_unread(sub_resources) => return Ok(Reply::accept()),
            Err(failure) => return Err(failure.reading(format_args!("this {}", self.kind.kind))),
        };
        if !sent.writes(sub_resources) {
            return Ok(Reply::accept());
        }
        let object = sent.object.as_ref().ok_or_else(|| Failure::new("the request has no object"))?;
        let metadata = object.metadata();
        let sweep = self.sweep_annotation.filter(|key| self.kind != kinds::SCALE && metadata.annotations.has(key));
        let mut verdict = Verdict::allow();
        if !is_being_deleted(&sent) {
            let request = Request {
                kind: sent.resource.written_kind(self.kind),
                resource: &sent.resource,
                user: &sent.user_info,
                name: if sent.name.is_empty() { &metadata.name } else { &sent.name },
                namespace: if sent.namespace.is_empty() { &metadata.namespace } else { &sent.namespace },
                object,
                old: sent.stored(),
                is_sweep: sweep.is_some(),
                sweep_note: sweep.and_then(|key| metadata.annotations.get(key)),
            };
            let settings = settings.read().map_err(|failure| failure.reading("the settings"))?;
            verdict = rule(&request, &settings, self.cluster)?;
        }
        // A sweep that was stored while the policy was down is taken away by the next, which is an edit.
        let is_left_over = sweep.zip(sent.stored()).is_some_and(|(key, old)| old.metadata().annotations.has(key));
        self.reply(verdict, metadata.is_skipped(), sweep, if is_left_over { Returns::Always } else { returns })
    }

    /// Whether the request would pass whatever its `spec` holds.
    fn passes_unread(&self, sub_resources: &[&str]) -> bool {
        json::read::<Payload<Resource>>(self.payload)
            .is_ok_and(|Payload { request, .. }| !request.writes(sub_resources) || is_being_deleted(&request))
    }

    /// `sweep` is the annotation to remove, if the request is a sweep.
    fn reply(&self, verdict: Verdict, is_skipped: bool, sweep: Option<&str>, returns: Returns) -> Result<Reply> {
        let Verdict { denial, mut warnings, mut edits, explanations, sweep_note } = verdict;
        if is_skipped && edits.iter().any(|edit| !edit.is_required) {
            edits.retain(|edit| edit.is_required);
        } else {
            warnings.extend(explanations);
        }
        let is_wanted = match returns {
            Returns::Always => sweep.is_some() || !edits.is_empty(),
            Returns::IfEdited => !edits.is_empty(),
            Returns::IfEditedBeyondBookkeeping => !edits.iter().all(Edit::is_bookkeeping),
        };
        let mut mutated_object = None;
        if denial.is_none() && is_wanted {
            let sent = Objects::of(self.payload)?;
            let mut object: Value = serde_json::from_str(sent.object.get())?;
            if let Some(annotation) = sweep {
                let old = sent.old_object.map(|old| serde_json::from_str(old.get())).transpose()?;
                sweep::erase(annotation, &mut object, old);
            }
            edits.into_iter().try_for_each(|edit| edit.apply(&mut object))?;
            mutated_object = Some(to_raw_value(&object)?);
        }
        Ok(Reply {
            accepted: denial.is_none(),
            code: denial.is_some().then_some(Reply::DENIED),
            message: denial,
            warnings: (!warnings.is_empty()).then_some(warnings),
            mutated_object,
            sweep_note,
        })
    }
}

fn is_being_deleted<T: Object>(request: &AdmissionRequest<T>) -> bool {
    request.object.iter().chain(request.stored()).any(|object| object.metadata().is_being_deleted())
}
