//! A file of requests for `replay`: one line for each write, without the values of Secrets.

mod line_file;

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::{Context, Result};
use plimsoll_simulator::{Decision, Evaluator, Request, secrets};
use serde_json::{Value, json};

use self::line_file::LineFile;
use crate::policies::Policies;

/// More than an API server has in admission at once.
const REMEMBERED_WRITES: usize = 1024;

/// An open recording.
pub struct Recording {
    file: LineFile,
    aliases: secrets::Aliases,
    /// The newest first.
    recent: VecDeque<RecordedWrite>,
}

/// An API server sends a write to each policy's webhook under a new uid, so only its content tells it again.
struct RecordedWrite {
    /// As the next webhook would get it.
    fingerprint: u64,
    seen_by: Vec<String>,
}

impl Recording {
    /// Appends to the file at `path`.
    pub fn open(path: &Path) -> Result<Self> {
        let file = LineFile::open(path).with_context(|| path.display().to_string())?;
        Ok(Self { file, aliases: secrets::Aliases::default(), recent: VecDeque::new() })
    }

    /// Adds a review that was sent to `only` one policy, or to all, unless another policy had the same write.
    pub fn add(&mut self, mut review: Value, only: Option<&str>, decision: &Decision, all: &Policies) -> Result<()> {
        if only.is_some_and(|policy| !self.is_new_write(&review, policy, &decision.request)) {
            return Ok(());
        }
        let uses: Vec<_> = all.all().iter().map(|policy| policy.metadata().secret_use()).collect();
        secrets::strip(&mut review, &uses, &self.aliases);
        self.file.append(&review.to_string()).context("cannot write the recording")
    }

    /// A write that comes to one policy twice is a retry, and so new.
    fn is_new_write(&mut self, review: &Value, policy: &str, admitted: &Request) -> bool {
        let sent = fingerprint(admitted, &review.get("request").unwrap_or(review)["object"]);
        let passed_on = fingerprint(admitted, &admitted.object);
        let awaits_policy =
            |write: &&mut RecordedWrite| write.fingerprint == sent && !write.seen_by.iter().any(|seen| seen == policy);
        if let Some(write) = self.recent.iter_mut().find(awaits_policy) {
            write.fingerprint = passed_on;
            write.seen_by.push(policy.to_owned());
            return false;
        }
        self.recent.push_front(RecordedWrite { fingerprint: passed_on, seen_by: vec![policy.to_owned()] });
        self.recent.truncate(REMEMBERED_WRITES);
        true
    }
}

/// Leaves out what the API server sets between mutation and validation: the status, and most metadata.
fn fingerprint(request: &Request, object: &Value) -> u64 {
    let mut hasher = DefaultHasher::new();
    json!(request.header_for(request.operation)).hash(&mut hasher);
    request.old_object["metadata"]["resourceVersion"].hash(&mut hasher);
    ["labels", "annotations"].map(|field| &object["metadata"][field]).hash(&mut hasher);
    let fields = object.as_object().into_iter().flatten();
    fields.filter(|(key, _)| !matches!(key.as_str(), "metadata" | "status")).for_each(|field| field.hash(&mut hasher));
    hasher.finish()
}
