//! A readable account of one sequence.

use std::cell::RefCell;
use std::fmt::{Debug, Display, Write};
use std::rc::Rc;

use plimsoll_kit::kinds;
use plimsoll_simulator::karmada::Change;
use plimsoll_simulator::naming::{key_of, text};
use plimsoll_simulator::{Denial, Request, Store};
use serde_json::Value;

/// It is off until a seed has failed, and that seed is then run again.
#[derive(Clone)]
pub struct Trace(Option<Rc<RefCell<String>>>);

impl Trace {
    pub fn off() -> Self {
        Self(None)
    }

    pub fn on() -> Self {
        Self(Some(Rc::default()))
    }

    pub fn text(&self) -> String {
        self.0.as_ref().map(|text| text.borrow().clone()).unwrap_or_default()
    }

    fn write(&self, line: impl FnOnce() -> Option<String>) {
        if let Some(text) = &self.0
            && let Some(line) = line()
        {
            // Karmada repeats a denied write many times.
            if !(line.contains("DENIED") && text.borrow().contains(&line)) {
                writeln!(text.borrow_mut(), "{line}").unwrap();
            }
        }
    }

    pub fn note(&self, note: impl Display) {
        self.write(|| Some(format!("> {note}")));
    }

    pub fn opening(&self, action: &impl Debug) {
        self.write(|| Some(format!("opening: {action:?}")).filter(|line| !line.contains("Join")));
    }

    pub fn state(&self, store: &Store) {
        for binding in store.of_kind(kinds::BINDING, None) {
            self.write(|| Some(format!("    {}: {}", label(binding), summary(binding)?)));
        }
    }

    /// Leaves out changes that do not show in a summary.
    pub fn change(&self, change: &Change) {
        self.write(|| match (&change.old, &change.new) {
            (old, Some(new)) if old.as_ref().and_then(summary) != summary(new) => {
                Some(format!("    {}: {}", label(new), summary(new)?))
            }
            (Some(old), None) => Some(format!("    {}: deleted", label(old))),
            _ => None,
        });
    }

    pub fn denial(&self, request: &Request, denial: &Denial) {
        self.write(|| {
            let asked = summary(&request.object).unwrap_or_default();
            Some(format!("    DENIED {} {:.30}: {:.150}", label(&request.object), asked, denial.message))
        });
    }
}

fn label(object: &Value) -> String {
    let (namespace, name) = key_of(object);
    match namespace.strip_prefix("karmada-es-") {
        Some(cluster) => format!("Work in {cluster} of {}", label(&object["spec"]["workload"]["manifests"][0])),
        None => format!("{} {name}", text(object, &["kind"])).replace("HorizontalPodAutoscaler", "HPA"),
    }
}

fn summary(object: &Value) -> Option<String> {
    let spec = &object["spec"];
    let flag = |is_set: bool, word| if is_set { word } else { "" };
    let summary = match text(object, &["kind"]) {
        "Deployment" => {
            format!(
                "{} x {} cpu",
                spec["replicas"], spec["template"]["spec"]["containers"][0]["resources"]["requests"]["cpu"]
            )
        }
        "HorizontalPodAutoscaler" => format!("up to {}", spec["maxReplicas"]),
        "Work" => summary(&spec["workload"]["manifests"][0])? + flag(spec["suspendDispatching"] == true, ", suspended"),
        "ResourceBinding" => {
            let each = |field: &str, describe: fn(&Value) -> String| {
                Vec::from_iter(spec[field].as_array().into_iter().flatten().map(describe)).join(" ")
            };
            let clusters =
                each("clusters", |target| format!("{}={}", target["name"], target["replicas"].as_u64().unwrap_or(0)));
            let evictions = each("gracefulEvictionTasks", |task| format!(" leaving {}", task["fromCluster"]));
            let annotations = object["metadata"]["annotations"].as_object().into_iter().flatten();
            let ours = annotations.filter_map(|(key, value)| {
                Some(format!(" {}={}", key.strip_prefix("plimsoll/")?, cpu_only(value.as_str()?)))
            });
            let suspended = flag(spec["suspension"]["dispatching"] == true, " suspended");
            format!(
                "[{clusters}] of {}{evictions}{suspended}{}",
                spec["replicas"].as_u64().unwrap_or(0),
                String::from_iter(ours)
            )
        }
        "OverridePolicy" | "PropagationPolicy" | "FederatedResourceQuota" => {
            format!("generation {}", object["metadata"]["generation"])
        }
        _ => return None,
    };
    Some(summary.replace('"', ""))
}

/// Shortens the prices in an annotation to their cpu.
fn cpu_only(annotation: &str) -> String {
    fn shorten(value: &mut Value) {
        match value {
            Value::Object(fields) if fields.values().all(Value::is_string) => {
                *value = fields.remove("cpu").unwrap_or(0.into())
            }
            Value::Object(fields) => fields.values_mut().for_each(shorten),
            _ => {}
        }
    }
    let Ok(mut value) = serde_json::from_str(annotation) else { return annotation.to_owned() };
    shorten(&mut value);
    value.to_string()
}
