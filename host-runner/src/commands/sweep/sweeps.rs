//! Finding the objects that a sweep would change, and sweeping them.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use kube::api::{Patch, PatchParams};
use plimsoll_kit::{Reply, Returns, sweep};
use plimsoll_simulator::{Evaluator, Request};
use serde_json::{Value, json};

use super::api::{self, FIELD_MANAGER, Served};
use super::assignment::{Assignment, Batch, Duty, Evaluated};
use super::inbox::{Key, Wake};
use super::mirror::{Status, Stored};
use super::pace::Pace;

/// Keeps an outage from turning a long queue into a flood.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(200);

pub struct Sweeps {
    assignment: Assignment,
    /// Of the objects that have asked lately.
    paces: HashMap<Key, Pace>,
}

impl Duty for Sweeps {
    const REST: Duration = Duration::ZERO;

    fn new(assignment: Assignment) -> Self {
        Self { assignment, paces: HashMap::new() }
    }

    async fn pass(&mut self, wakes: &[Wake]) {
        let Status::Ready(served) = self.assignment.mirror.status() else { return };
        for key in self.assignment.gone(wakes) {
            self.paces.remove(key);
        }
        self.paces.retain(|_, pace| !pace.is_forgotten(Instant::now()));

        let (plural, subresource) = (served.resource.plural.clone(), self.assignment.lane.target.subresource.clone());
        let evaluate =
            move |batch: &mut Batch, object: &Stored| edit_of(batch, object, &plural, subresource.as_deref());
        for Evaluated { key, object, result } in self.assignment.evaluate(wakes, evaluate).await {
            match result {
                Ok(Some(edit)) => {
                    let settle = self.settling_time(&key, wakes);
                    self.sweep_in_turn(&served, key, &object, edit, settle).await;
                }
                Ok(None) => self.paces.get_mut(&key).into_iter().for_each(|pace| pace.rest(Instant::now())),
                Err(cause) => self.assignment.fail("evaluate", &key, cause),
            }
        }
    }
}

impl Sweeps {
    /// None, unless only churn can have made the object ask.
    fn settling_time(&self, key: &Key, wakes: &[Wake]) -> Duration {
        let has = |wake| wakes.binary_search(&wake).is_ok();
        match &self.assignment.sweeper.plan.sweep.churn {
            Some(churn) if !has(Wake::Lookup) && !has(Wake::Object(key.clone())) => {
                Duration::from_secs(churn.settle_seconds.into())
            }
            _ => Duration::ZERO,
        }
    }

    async fn sweep_in_turn(&mut self, served: &Served, key: Key, object: &Stored, edit: Edit, settle: Duration) {
        let assignment = &self.assignment;
        let pace = self.paces.entry(key.clone()).or_insert_with(|| Pace::new(Instant::now()));
        let mut wait = pace.ask(edit.fingerprint, settle, Instant::now());
        if wait.is_zero() {
            let _turn = assignment.lane.writes.acquire().await;
            let outcome = annotate(assignment, served, &key, object, &edit).await;
            wait = pace.swept(edit.fingerprint, outcome.is_err(), Instant::now());
            if let Err(error) = outcome {
                assignment.fail("sweep", &key, format!("{error:#}"));
                tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
            }
        }
        // Also after a success: an engine whose own cache lags makes no edit, and then no change follows.
        assignment.inbox.post(Wake::Retry(key), wait);
    }
}

/// What a sweep would do.
struct Edit {
    fingerprint: u64,
    /// What the policy wants the real sweep to carry.
    note: Option<String>,
}

/// The edit that a sweep would make, if any.
fn edit_of(
    batch: &mut Batch,
    object: &Stored,
    plural: &str,
    subresource: Option<&str>,
) -> Result<Option<Edit>, String> {
    let stored: Value = serde_json::from_str(&object.json).map_err(|error| error.to_string())?;
    let mut annotated = stored.clone();
    annotated["metadata"]["annotations"][format!("{}{}", sweep::ANNOTATION_PREFIX, batch.policy.name())] =
        "true".into();
    let mut request = Request::write(annotated, Some(stored))?;
    request.resource.resource = plural.to_owned();
    request.sub_resource = subresource.unwrap_or_default().to_owned();
    request.user_info = json!({ "username": FIELD_MANAGER });

    let text = serde_json::to_string(&request).map_err(|error| error.to_string())?;
    let (settings, returns) = (batch.policy.settings(), json!(Returns::IfEdited));
    let payload = format!(r#"{{"request":{text},"settings":{settings},"returns":{returns}}}"#);
    let reply: Reply = batch.call("audit", &payload).map_err(|crash| crash.to_string())?;
    if reply.code == Some(Reply::FAILED) {
        return Err(reply.message.unwrap_or_default());
    }
    // A denial has no edit either.
    let Some(edited) = reply.mutated_object else { return Ok(None) };
    let edited: Value = serde_json::from_str(edited.get()).map_err(|error| error.to_string())?;
    let patch = match subresource {
        // The API server drops the rest.
        Some(field) => json_patch::diff(&request.old_object[field], &edited[field]),
        None => json_patch::diff(&request.old_object, &edited),
    };
    let mut hasher = DefaultHasher::new();
    patch.to_string().hash(&mut hasher);
    Ok((!patch.is_empty()).then(|| Edit { fingerprint: hasher.finish(), note: reply.sweep_note }))
}

async fn annotate(assignment: &Assignment, served: &Served, key: &Key, object: &Stored, edit: &Edit) -> Result<()> {
    let (sweeper, target) = (&assignment.sweeper, &assignment.lane.target);
    let policy = &sweeper.plan.policy;
    let api = served.api(&sweeper.client, Some(&key.0));
    let patch =
        Patch::Merge(json!({ "metadata": { "annotations": api::sweep_annotations(policy, edit.note.as_deref()) } }));
    let params = PatchParams { field_manager: Some(FIELD_MANAGER.to_owned()), ..Default::default() };
    if let Some(subresource) = &target.subresource {
        // A subresource drops the annotations before they can fail the write, but keeps its record of who set them.
        let dry_run = params.clone().dry_run();
        let tried = api::if_found(api.patch_subresource(subresource, &key.1, &dry_run, &patch)).await?;
        let Some(tried) = tried else { return Ok(()) };
        let stored: Value = serde_json::from_str(&object.json)?;
        if tried.data[subresource] == stored[subresource]
            && api::names_guard(&json!(tried.metadata).to_string(), policy)
        {
            return Err(anyhow!(api::UNANSWERED));
        }
    }
    let write = async {
        match &target.subresource {
            Some(subresource) => {
                api.patch_subresource(subresource, &key.1, &params, &patch).await.map(|it| it.metadata)
            }
            None => api.patch_metadata(&key.1, &params, &patch).await.map(|it| it.metadata),
        }
    };
    let written = match api::if_found(write).await {
        Ok(Some(written)) => written,
        Ok(None) => return Ok(()),
        Err(error) if api::names_guard(&error.to_string(), policy) => return Err(anyhow!(api::UNANSWERED)),
        Err(error) => return Err(error),
    };
    let is_changed = written.resource_version.as_ref() != Some(&object.resource_version);
    sweeper.metrics.count_sweep(policy, &target.resource, is_changed);
    sweeper.log(format_args!("{} {}", if is_changed { "swept" } else { "left unchanged" }, assignment.describe(key)));
    Ok(())
}
