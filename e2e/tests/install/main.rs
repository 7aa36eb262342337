//! The chart through real helm, with its steps, its rollouts and its Services. `make e2e` runs this.

mod argo_cd;
mod kubewarden;
mod standalone;

use plimsoll_e2e::Kubectl;
use plimsoll_e2e::objects::{deployment, hpa};
use serde_json::{Value, json};

/// What hpa-replicas says of [`second_autoscaler`].
const CONFLICT: &str = "hpa-replicas: deny CREATE team/horizontalpodautoscalers/second by admin";

/// A namespace with an autoscaled Deployment.
fn team(cluster: &Kubectl) -> Kubectl {
    let team = cluster.create_namespace("team");
    team.apply(&[deployment("web", 1), hpa("web", "web", 4)]).ok();
    team
}

/// Whether a second autoscaler of that Deployment gets through.
fn admits_a_conflict(team: &Kubectl) -> bool {
    let outcome = team.create(&[second_autoscaler()]).with("--dry-run=server").attempt();
    assert!(outcome.succeeded || outcome.stderr.contains("denied the request"), "{outcome:?}");
    outcome.succeeded
}

fn second_autoscaler() -> Value {
    hpa("second", "web", 2)
}

/// Values with hpa-replicas in `mode`, denying conflicts.
fn values(setup: &str, mode: &str) -> Value {
    let policy = json!({"mode": mode, "settings": {"onConflict": "deny"}});
    json!({"setup": setup, "registry": "registry.example/plimsoll", "policies": {"hpa-replicas": policy}})
}
