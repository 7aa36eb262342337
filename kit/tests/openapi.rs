//! k8s-openapi's types as a rule's view.

use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use plimsoll_kit::{Cluster, Host, Query, Request, Result, Review, Verdict, Whole};
use serde_json::json;

struct NoCluster;

impl Host for NoCluster {
    fn look_up(&self, _: &Query) -> Result<Vec<u8>, String> {
        Err("there is no cluster".to_owned())
    }
}

fn surge_is_denied(request: &Request<Whole<Deployment>>, _: &(), _: &Cluster) -> Result<Verdict> {
    let strategy = request.object.object.spec.clone().unwrap_or_default().strategy.unwrap_or_default();
    Ok(match strategy.rolling_update.unwrap_or_default().max_surge {
        Some(IntOrString::String(surge)) => Verdict::deny(surge),
        _ => Verdict::allow(),
    })
}

#[test]
fn a_rule_reads_a_deployment_as_an_api_server_sends_it() {
    let container = json!({ "name": "app", "resources": { "requests": { "cpu": "500m" } } });
    let object = json!({
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": { "name": "web", "creationTimestamp": "2026-03-02T10:00:00Z" },
        "spec": {
            "selector": {},
            "strategy": { "rollingUpdate": { "maxSurge": "25%", "maxUnavailable": 1 } },
            "template": { "metadata": { "creationTimestamp": null }, "spec": { "containers": [container] } },
        },
    });
    let request = json!({ "kind": { "group": "apps", "kind": "Deployment" }, "operation": "CREATE", "object": object });
    let payload = json!({ "request": request }).to_string();
    let reply = Review::run(&payload, &Cluster::new(&NoCluster), None, |review| review.enforce(surge_is_denied));
    assert_eq!((reply.code, reply.message.as_deref()), (Some(403), Some("25%")));
}
