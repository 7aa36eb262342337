//! What Argo CD and a kubelet would write.

use serde_json::{Value, json};

use crate::Kubectl;
use crate::objects::{deployment, labelled};

/// The application controller.
pub const CONTROLLER: &str = "statefulset/controller";

/// Creates a controller of two shards, rolled out and ready.
pub fn install(argo: &Kubectl) {
    let mut controller = labelled(deployment("controller", 2), "app.kubernetes.io/component", "application-controller");
    controller["kind"] = json!("StatefulSet");
    let variables = json!([{"name": "ARGOCD_CONTROLLER_REPLICAS", "value": "2"}]);
    controller["spec"]["template"]["spec"]["containers"][0]["env"] = variables;
    argo.apply(&[controller]).ok();
    finish_rollout(argo);
}

/// Makes every pod of the controller current and ready.
pub fn finish_rollout(argo: &Kubectl) {
    let controller = argo.get(CONTROLLER);
    let (count, generation) = (&controller["spec"]["replicas"], &controller["metadata"]["generation"]);
    let status =
        json!({"observedGeneration": generation, "replicas": count, "readyReplicas": count, "updatedReplicas": count});
    argo.patch(CONTROLLER, json!({"status": status})).with("--subresource=status").ok();
}

/// The Secret of a cluster.
pub fn cluster(name: &str) -> Value {
    let data = json!({"name": name, "server": format!("https://{name}.example"), "config": "{}"});
    let secret = json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}, "stringData": data});
    labelled(secret, "argocd.argoproj.io/secret-type", "cluster")
}
