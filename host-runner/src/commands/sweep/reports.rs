//! Turning a policy's reports into metrics and Events.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use plimsoll_kit::report::{Event, InvolvedObject, Report};
use plimsoll_simulator::Evaluator;

use super::assignment::{Assignment, Batch, Duty, Evaluated};
use super::events::{self, Occurrence};
use super::inbox::Wake;
use super::mirror::Stored;

const RETRY: Duration = Duration::from_secs(10);

/// The message on each object, by reason.
type Messages = BTreeMap<(InvolvedObject, String), String>;

pub struct Reports {
    assignment: Assignment,
    /// What is known to be written, for each object reported on.
    written: HashMap<String, Messages>,
}

impl Duty for Reports {
    const REST: Duration = Duration::from_secs(1);

    fn new(assignment: Assignment) -> Self {
        Self { assignment, written: HashMap::new() }
    }

    async fn pass(&mut self, wakes: &[Wake]) {
        for name in self.assignment.gone(wakes) {
            self.written.remove(name);
            self.withdraw_metrics(name);
        }
        for Evaluated { name, result, .. } in self.assignment.evaluate(wakes, report_on).await {
            match result {
                Ok(Report { metrics, events, .. }) => {
                    self.assignment.sweeper.metrics.set_reported(self.source(&name), metrics);
                    self.write_events(name, events).await;
                }
                Err(cause) => {
                    // No figure is better than a stale one.
                    self.withdraw_metrics(&name);
                    self.assignment.fail("report", &name, cause);
                }
            }
        }
    }
}

impl Reports {
    fn source(&self, name: &str) -> String {
        format!("{} {}", self.assignment.sweeper.plan.policy, self.assignment.describe(name))
    }

    fn withdraw_metrics(&self, name: &str) {
        self.assignment.sweeper.metrics.set_reported(self.source(name), Vec::new());
    }

    async fn write_events(&mut self, name: String, events: Vec<Event>) {
        let is_first_report = !self.written.contains_key(&name);
        let (source, current) = (self.source(&name), by_object_and_reason(events));
        let (assignment, written) = (&self.assignment, self.written.entry(name.clone()).or_default());
        written.retain(|key, _| current.contains_key(key));
        for (key, message) in current {
            if written.get(&key) == Some(&message) {
                continue;
            }
            let occurrence = if is_first_report { Occurrence::MayBeWritten } else { Occurrence::New };
            let event = Event { object: key.0.clone(), reason: key.1.clone(), message };
            let _turn = assignment.lane.writes.acquire().await;
            match events::write(&assignment.sweeper, &source, &event, occurrence).await {
                Ok(()) => drop(written.insert(key, event.message)),
                Err(error) => {
                    assignment.fail("event", &name, format!("{} {}: {error:#}", key.0.kind, key.0.name));
                    assignment.inbox.post(Wake::Retry(name.clone()), RETRY);
                }
            }
        }
    }
}

impl Drop for Reports {
    fn drop(&mut self) {
        self.written.keys().for_each(|name| self.withdraw_metrics(name));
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
