//! The fields that an API server fills in, as far as override policies patch them: a patch fails on a missing path.

use serde_json::{Value, json};

use super::interpreter::pod_spec_path;
use crate::naming::kind_of;

pub(super) fn fill_defaults(object: &mut Value) {
    let kind = kind_of(object);
    let rolling = |settings| json!({ "type": "RollingUpdate", "rollingUpdate": settings });
    let spec = match (kind.group, kind.kind) {
        ("apps", "Deployment") => json!({
            "strategy": rolling(json!({ "maxSurge": "25%", "maxUnavailable": "25%" })),
            "progressDeadlineSeconds": 600,
            "revisionHistoryLimit": 10,
        }),
        ("apps", "StatefulSet") => json!({
            "updateStrategy": rolling(json!({ "partition": 0 })),
            "podManagementPolicy": "OrderedReady",
            "revisionHistoryLimit": 10,
        }),
        ("apps", "DaemonSet") => json!({
            "updateStrategy": rolling(json!({ "maxSurge": 0, "maxUnavailable": 1 })),
            "revisionHistoryLimit": 10,
        }),
        ("batch", "Job") => {
            let completions = object["spec"]["parallelism"].is_null().then_some(1);
            json!({ "parallelism": 1, "completions": completions, "backoffLimit": 6, "suspend": false })
        }
        ("batch", "CronJob") => json!({
            "concurrencyPolicy": "Allow",
            "failedJobsHistoryLimit": 1,
            "successfulJobsHistoryLimit": 3,
            "suspend": false,
        }),
        ("autoscaling", "HorizontalPodAutoscaler") => json!({ "minReplicas": 1 }),
        ("", "Service") => json!({ "type": "ClusterIP", "sessionAffinity": "None" }),
        _ => Value::Null,
    };
    let pod_path = pod_spec_path(kind);
    if let Some(written) = object.get_mut("spec") {
        fill(written, &spec);
    }
    if let Some(pod) = pod_path.and_then(|path| object.pointer_mut(path)) {
        fill_pod(pod);
    }
}

fn fill_pod(pod: &mut Value) {
    let defaults = json!({
        "dnsPolicy": "ClusterFirst",
        "restartPolicy": "Always",
        "schedulerName": "default-scheduler",
        "securityContext": {},
        "terminationGracePeriodSeconds": 30,
    });
    fill(pod, &defaults);
    for list in ["containers", "initContainers"] {
        for container in pod.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten() {
            fill(container, &json!({ "resources": {}, "imagePullPolicy": "IfNotPresent" }));
        }
    }
}

fn fill(written: &mut Value, defaults: &Value) {
    let (Value::Object(written), Value::Object(defaults)) = (written, defaults) else { return };
    for (key, default) in defaults.iter().filter(|(_, default)| !default.is_null()) {
        if written.get(key).is_none_or(Value::is_null) {
            written.insert(key.clone(), default.clone());
        }
    }
}
