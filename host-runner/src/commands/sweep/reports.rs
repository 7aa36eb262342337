//! Turning a policy's reports into metrics and Events.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use plimsoll_kit::report::{Event, InvolvedObject, Report};
use plimsoll_simulator::Evaluator;

use super::assignment::{Assignment, Batch, Duty, Evaluated};
use super::events::{self, Occurrence};
use super::inbox::{Key, Wake};
use super::mirror::Stored;

const RETRY: Duration = Duration::from_secs(10);

/// The message on each object, by reason.
type Messages = BTreeMap<(InvolvedObject, String), String>;

pub struct Reports {
    assignment: Assignment,
    /// What is known to be written, for each object reported on.
    written: HashMap<Key, Messages>,
}

impl Duty for Reports {
    const REST: Duration = Duration::from_secs(1);

    fn new(assignment: Assignment) -> Self {
        Self { assignment, written: HashMap::new() }
    }

    async fn pass(&mut self, wakes: &[Wake]) {
        for key in self.assignment.gone(wakes) {
            self.written.remove(key);
            self.withdraw_metrics(key);
        }
        for Evaluated { key, result, .. } in self.assignment.evaluate(wakes, report_on).await {
            match result {
                Ok(Report { metrics, events, .. }) => {
                    self.assignment.sweeper.metrics.set_reported(self.source(&key), metrics);
                    self.write_events(key, events).await;
                }
                Err(cause) => {
                    // No figure is better than a stale one.
                    self.withdraw_metrics(&key);
                    self.assignment.fail("report", &key, cause);
                }
            }
        }
    }
}

impl Reports {
    fn source(&self, key: &Key) -> String {
        format!("{} {}", self.assignment.sweeper.plan.policy, self.assignment.describe(key))
    }

    fn withdraw_metrics(&self, key: &Key) {
        self.assignment.sweeper.metrics.set_reported(self.source(key), Vec::new());
    }

    async fn write_events(&mut self, key: Key, events: Vec<Event>) {
        let is_first_report = !self.written.contains_key(&key);
        let (source, current) = (self.source(&key), by_object_and_reason(events));
        let (assignment, written) = (&self.assignment, self.written.entry(key.clone()).or_default());
        written.retain(|subject, _| current.contains_key(subject));
        for (subject, message) in current {
            if written.get(&subject) == Some(&message) {
                continue;
            }
            let occurrence = if is_first_report { Occurrence::MayBeWritten } else { Occurrence::New };
            let event = Event { object: subject.0.clone(), reason: subject.1.clone(), message };
            let _turn = assignment.lane.writes.acquire().await;
            match events::write(&assignment.sweeper, &source, &event, occurrence).await {
                Ok(()) => drop(written.insert(subject, event.message)),
                Err(error) => {
                    assignment.fail("event", &key, format!("{} {}: {error:#}", subject.0.kind, subject.0.name));
                    assignment.inbox.post(Wake::Retry(key.clone()), RETRY);
                }
            }
        }
    }
}

impl Drop for Reports {
    fn drop(&mut self) {
        self.written.keys().for_each(|key| self.withdraw_metrics(key));
    }
}

fn report_on(batch: &mut Batch, object: &Stored) -> Result<Report, String> {
    let payload = format!(r#"{{"object":{},"settings":{}}}"#, object.json, batch.policy.settings());
    batch.call("report", &payload).map_err(|crash| crash.to_string())?
}

fn by_object_and_reason(events: Vec<Event>) -> Messages {
    let mut messages = Messages::new();
    for Event { object, reason, message } in events {
        messages.entry((object, reason)).and_modify(|first| *first += &format!(" {message}")).or_insert(message);
    }
    messages
}
