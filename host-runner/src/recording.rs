//! A file of requests for `replay`: one line for each write, without the values of Secrets.

use std::collections::VecDeque;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use plimsoll_simulator::{Decision, Evaluator, Request, secrets};
use serde_json::{Value, json};

use crate::policies::Policies;

/// More than an API server has in admission at once.
const REMEMBERED_WRITES: usize = 1024;

/// An open recording.
pub struct Recording {
    file: File,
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
        let mut options = File::options();
        // Even without its Secrets' values, a recording shows a cluster's workloads and users.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.create(true).append(true).open(path).with_context(|| path.display().to_string())?;
        Ok(Self { file, recent: VecDeque::new() })
    }

    /// Adds a review that was sent to `only` one policy, or to all, unless another policy had the same write.
    pub fn add(&mut self, mut review: Value, only: Option<&str>, decision: &Decision, all: &Policies) -> Result<()> {
        if only.is_some_and(|policy| !self.is_new_write(&review, policy, &decision.request)) {
            return Ok(());
        }
        let uses: Vec<_> = all.all().iter().map(|policy| policy.metadata().secret_use()).collect();
        secrets::strip(&mut review, &uses);
        self.file.write_all(format!("{review}\n").as_bytes()).context("cannot write the recording")
    }

    /// A write that comes to one policy twice is a retry, and so new.
    fn is_new_write(&mut self, review: &Value, policy: &str, judged: &Request) -> bool {
        let sent = fingerprint(judged, &review.get("request").unwrap_or(review)["object"]);
        let passed_on = fingerprint(judged, &judged.object);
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
