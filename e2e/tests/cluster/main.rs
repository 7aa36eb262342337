//! Every policy behind a real API server, as the chart registers it. `make e2e` runs this.

mod apimanager_hpa;
mod chart;
mod federated_quota;
mod helm;
mod hpa_replicas;
mod karmada;
mod new_watches;
mod operations;
mod prices;
mod promotion_defaults;
mod quantities;
mod recording;
mod runner;
mod shard_balance;

use std::sync::LazyLock;

use plimsoll_e2e::objects::crd;
use plimsoll_e2e::{ApiServer, Installation, Kubectl};
use serde_json::json;

/// FederatedHPA's is left out, as on a cluster that does not have it.
const CRDS: [(&str, &str, &str); 13] = [
    ("apps.3scale.net/v1alpha1", "APIcast", "apicasts"),
    ("apps.3scale.net/v1alpha1", "APIManager", "apimanagers"),
    ("argoproj.io/v1alpha1", "Application", "applications"),
    ("argoproj.io/v1alpha1", "Rollout", "rollouts"),
    ("keda.sh/v1alpha1", "ScaledObject", "scaledobjects"),
    ("policies.kubewarden.io/v1", "ClusterAdmissionPolicy", "clusteradmissionpolicies"),
    ("policies.kubewarden.io/v1", "PolicyServer", "policyservers"),
    ("policy.karmada.io/v1alpha1", "ClusterPropagationPolicy", "clusterpropagationpolicies"),
    ("policy.karmada.io/v1alpha1", "FederatedResourceQuota", "federatedresourcequotas"),
    ("policy.karmada.io/v1alpha1", "OverridePolicy", "overridepolicies"),
    ("policy.karmada.io/v1alpha1", "PropagationPolicy", "propagationpolicies"),
    ("work.karmada.io/v1alpha1", "Work", "works"),
    ("work.karmada.io/v1alpha2", "ResourceBinding", "resourcebindings"),
];

static API_SERVER: LazyLock<ApiServer> = LazyLock::new(|| {
    let server = ApiServer::start_in("api-server");
    server.admin.apply(&CRDS.map(|(api_version, kind, plural)| crd(api_version, kind, plural))).ok();
    server.admin.call("wait crd --all --for condition=Established --timeout 3m").ok();
    server.admin.create_namespace(karmada::MEMBER_NAMESPACE);
    server
});

/// All five policies in protect mode.
static PLIMSOLL: LazyLock<Installation> = LazyLock::new(|| {
    for namespace in shard_balance::NAMESPACES {
        API_SERVER.admin.create_namespace(namespace);
    }
    let rollouts = json!({"apiGroups": ["argoproj.io"], "apiVersions": ["*"], "resources": ["rollouts"], "operations": ["UPDATE"]});
    let values = json!({
        // The last three belong to releases of their own.
        "excludedNamespaces": ["kube-system", helm::WITHOUT_PLIMSOLL, "outage", "monitored", "recorded"],
        "policies": {
            "apimanager-hpa": {"mode": "protect", "settings": {"sharedRedis": "deny"}},
            "federated-quota": {"mode": "protect"},
            "hpa-replicas": {"mode": "protect", "extraRules": [rollouts]},
            "promotion-defaults": {"mode": "protect"},
            "shard-balance": {"mode": "protect", "namespaces": shard_balance::NAMESPACES},
        },
    });
    Installation::start(&API_SERVER.admin, "plimsoll", values)
});

/// A namespace for one test, with the policies in force.
fn namespace(name: &str) -> Kubectl {
    LazyLock::force(&PLIMSOLL);
    API_SERVER.admin.create_namespace(name)
}
