//! The rules that hold for every policy, applied around each policy's own.

use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::json::Tree;
use crate::request::Envelope;
use crate::{
    Cluster, Failure, GroupKind, Metadata, Object, Reply, Request, Resource, Result, Verdict, json, kinds, sweep,
};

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
    /// Hands `payload`, which is `{"request":…,"settings":…}`, to a policy's `judge`.
    pub fn run(
        payload: &'a str,
        cluster: &'a Cluster<'a>,
        sweep_annotation: Option<&'a str>,
        judge: fn(Self) -> Reply,
    ) -> Reply {
        let kind = json::find(payload, &["request", "kind"]).and_then(|text| json::read(text).ok());
        let Some(kind) = kind else {
            return Reply::failure("cannot read the request's kind");
        };
        judge(Self { payload, kind, cluster, sweep_annotation, settings: PhantomData })
    }

    /// The kind of the object sent.
    pub fn kind(&self) -> GroupKind<'a> {
        self.kind
    }

    /// Applies `rule`. A failure denies the request.
    pub fn judge<T: Object>(&self, rule: Rule<T, Settings>) -> Reply {
        self.apply(rule).unwrap_or_else(Reply::failure)
    }

    /// Applies a `rule` that must never deny. A failure becomes a warning.
    pub fn advise<T: Object>(&self, rule: Rule<T, Settings>) -> Reply {
        let unchecked = |failure| Reply { warnings: Some(vec![format!("Not checked: {failure}")]), ..self.pass() };
        self.apply(rule).unwrap_or_else(unchecked)
    }

    /// Allows a kind that no rule concerns.
    pub fn pass(&self) -> Reply {
        let may_be_sweep = self.sweep_annotation.is_some_and(|key| self.payload.contains(key));
        let swept = may_be_sweep.then(|| self.apply::<Resource>(|_, _, _| Ok(Verdict::allow())));
        swept.and_then(Result::ok).unwrap_or_else(Reply::accept)
    }

    fn apply<T: Object>(&self, rule: Rule<T, Settings>) -> Result<Reply> {
        let (envelope, [object, old]) = match self.read::<T>() {
            Ok(read) => read,
            Err(failure) => return self.pass_way_out(failure),
        };
        if !envelope.is_write() {
            return Ok(Reply::accept());
        }
        let object = object.as_ref().ok_or_else(|| Failure::new("the request has no object"))?;
        let (metadata, old) = (object.metadata(), old.as_ref().filter(|_| envelope.is_update()));
        let sweep = self.sweep_annotation.filter(|key| self.kind != kinds::SCALE && metadata.annotations.has(key));
        let mut verdict = Verdict::allow();
        if !metadata.is_being_deleted() && !old.is_some_and(|old| old.metadata().is_being_deleted()) {
            let (kind, (namespace, name)) = (envelope.written_kind(self.kind), envelope.key(metadata));
            let request = Request { kind, name, namespace, object, old, is_sweep: sweep.is_some() };
            verdict = rule(&request, &Self::settings(&envelope)?, self.cluster)?;
        }
        reply(verdict, &envelope, metadata, sweep)
    }

    fn read<T: Object>(&self) -> Result<(Envelope<'a>, [Option<T>; 2])> {
        let mut objects = [None, None];
        let envelope = Envelope::read(self.payload, &mut |which, scanner| {
            T::deserialize(scanner).map(|read| objects[which] = Some(read))
        })?;
        Ok((envelope, objects))
    }

    fn settings(envelope: &Envelope) -> Result<Settings> {
        let settings = envelope.settings.map_or_else(|| Ok(Settings::default()), json::read);
        settings.map_err(|failure| failure.reading("the settings"))
    }

    /// Passes an unreadable request if it would pass whatever its `spec` holds.
    fn pass_way_out(&self, failure: Failure) -> Result<Reply> {
        let is_deleted = |object: &Resource| object.metadata.is_being_deleted();
        match self.read::<Resource>() {
            Ok((envelope, objects)) if !envelope.is_write() || objects.iter().flatten().any(is_deleted) => {
                Ok(Reply::accept())
            }
            _ => Err(failure.reading(format_args!("this {}", self.kind.kind))),
        }
    }
}

/// `sweep` is the annotation to remove, if the request is a sweep.
fn reply(verdict: Verdict, envelope: &Envelope, object: &Metadata, sweep: Option<&str>) -> Result<Reply> {
    let Verdict { denial, mut warnings, mut edits, explanations } = verdict;
    if !edits.is_empty() && object.is_skipped() {
        edits.clear();
    } else {
        warnings.extend(explanations);
    }
    let mut mutated_object = None;
    if let [Some(mut object), old] = envelope.objects.map(|text| text.map(Tree::Text))
        && denial.is_none()
        && (sweep.is_some() || !edits.is_empty())
    {
        if let Some(annotation) = sweep {
            sweep::erase(annotation, &mut object, old);
        }
        edits.iter().try_for_each(|edit| edit.apply(&mut object))?;
        mutated_object =
            Some(RawValue::from_string(object.text()).map_err(|_| Failure::new("the object is not JSON"))?);
    }
    Ok(Reply {
        accepted: denial.is_none(),
        code: denial.as_ref().map(|_| 403),
        message: denial,
        warnings: Some(warnings).filter(|warnings| !warnings.is_empty()),
        mutated_object,
    })
}
