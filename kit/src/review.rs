//! The rules that hold for every policy, applied around each policy's own.

use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::json::Tree;
use crate::request::AdmissionRequest;
use crate::{Cluster, Failure, GroupKind, Lazy, Object, Reply, Request, Resource, Result, Verdict, json, sweep};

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

#[derive(Deserialize)]
#[serde(bound = "T: Object")]
struct Payload<T, Settings> {
    request: AdmissionRequest<T>,
    #[serde(default)]
    settings: Lazy<Settings>,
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
        let payload: Payload<T, Settings> = match json::read(self.payload) {
            Ok(payload) => payload,
            Err(_) if self.is_way_out() => return Ok(Reply::accept()),
            Err(failure) => return Err(failure.reading(format_args!("this {}", self.kind.kind))),
        };
        if !payload.request.is_write() {
            return Ok(Reply::accept());
        }
        let request = payload.request.typed(self.kind, self.sweep_annotation);
        let request = request.ok_or_else(|| Failure::new("the request has no object"))?;
        let mut verdict = if request.is_being_deleted() {
            Verdict::allow()
        } else {
            let settings = payload.settings.read().map_err(|failure| failure.reading("the settings"))?;
            rule(&request, &settings, self.cluster)?
        };
        if !verdict.edits.is_empty() && request.object.metadata().is_skipped() {
            verdict.edits.clear();
            verdict.explanations.clear();
        }
        self.reply(verdict, request.is_sweep)
    }

    /// Whether the request passes whatever its `spec` holds.
    fn is_way_out(&self) -> bool {
        json::read::<Payload<Resource, Settings>>(self.payload).is_ok_and(|Payload { request, .. }| {
            !request.is_write() || request.typed(self.kind, None).is_some_and(|write| write.is_being_deleted())
        })
    }

    fn reply(&self, verdict: Verdict, is_sweep: bool) -> Result<Reply> {
        let Verdict { denial, mut warnings, edits, explanations } = verdict;
        let mut mutated_object = None;
        if denial.is_none() && (is_sweep || !edits.is_empty()) {
            let part = |name| json::find(self.payload, &["request", name]).map(Tree::Text);
            let mut object = part("object").ok_or_else(|| Failure::new("the request has no object"))?;
            if let Some(annotation) = self.sweep_annotation.filter(|_| is_sweep) {
                sweep::erase(annotation, &mut object, part("oldObject"));
            }
            edits.iter().try_for_each(|edit| edit.apply(&mut object))?;
            let written = RawValue::from_string(object.text());
            mutated_object = Some(written.map_err(|error| Failure::new(error.to_string()))?);
        }
        warnings.extend(explanations);
        Ok(Reply {
            accepted: denial.is_none(),
            code: denial.as_ref().map(|_| 403),
            message: denial,
            warnings: Some(warnings).filter(|warnings| !warnings.is_empty()),
            mutated_object,
        })
    }
}
