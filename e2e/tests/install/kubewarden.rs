//! `setup: kubewarden` under Kubewarden's own controller, installed by its own charts.

use std::path::Path;

use plimsoll_e2e::process::{in_checkout, optional_program, run};
use plimsoll_e2e::release::LONGEST_NAME;
use plimsoll_e2e::{ApiServer, Kubectl, Registry, Release};
use serde_json::json;

use crate::{CONFLICT, admits_a_conflict, team, values};

const PURPOSE: &str = "setup: kubewarden";

#[test]
#[ignore = "make e2e"]
fn a_release_on_kubewarden_from_install_to_uninstall() {
    let needs = ["POLICY_SERVER", "KUBEWARDEN_CONTROLLER", "KUBEWARDEN_CHARTS"];
    let [Some(_), Some(_), Some(charts)] = needs.map(|variable| optional_program(variable, PURPOSE)) else { return };
    let Some(registry) = Registry::start_in("kubewarden-registry", PURPOSE) else { return };
    registry.push_module(&in_checkout("dist"), "hpa-replicas", env!("CARGO_PKG_VERSION"));
    let (server, kubelet) = ApiServer::start_with_pods("kubewarden", &["kubewarden", "policies"]);
    let kubewarden = server.admin.within("kubewarden");
    install_kubewarden(&kubewarden, &charts);
    let release = Release { host: server.admin.within("policies"), name: LONGEST_NAME, kubelet: &kubelet };
    let team = team(&server.admin);
    let values = |mode| {
        let mut values = values("kubewarden", mode);
        values["registry"] = json!(registry.prefix());
        values["server"] = json!({"insecureRegistries": [registry.host]});
        values
    };

    release.upgrade(&values("monitor"));
    assert!(admits_a_conflict(&team));
    release.await_logged(&[CONFLICT]);
    let policy_server = &kubewarden.list("deployments --selector kubewarden/policy-server")[0];
    assert_eq!(policy_server["status"]["readyReplicas"], 2);
    assert!(policy_server["spec"].to_string().contains(r#"{"name":"TOKIO_WORKER_THREADS","value":"1"}"#));

    release.upgrade(&values("protect"));
    assert!(!admits_a_conflict(&team));
    release.helm("test", "");

    let mut unpullable = values("protect");
    unpullable["policies"]["hpa-replicas"]["module"] = json!(format!("registry://{}/missing:v1", registry.prefix()));
    unpullable["install"] = json!({"timeoutSeconds": 15});
    assert!(!release.try_upgrade(&unpullable, "").succeeded);
    assert!(kubelet.log("activate").contains("CrashLoopBackOff"), "{}", kubelet.log("activate"));
    assert!(!admits_a_conflict(&team));

    release.helm("rollback", "1");
    assert!(admits_a_conflict(&team));

    let set_version = |version: &str| {
        kubewarden
            .call(&format!("label deployment/kubewarden-controller --overwrite app.kubernetes.io/version={version}"))
            .ok()
    };
    set_version("v1.32.0");
    assert!(!release.try_upgrade(&values("protect"), "").succeeded);
    assert!(kubelet.log("prepare").contains("needs 1.33 or later"), "{}", kubelet.log("prepare"));

    release.helm("uninstall", "");
    let webhooks = server.admin.call("get mutatingwebhookconfigurations --output name").ok();
    assert!(!webhooks.contains("clusterwide"), "{webhooks}");
    assert!(server.admin.list("policyservers").is_empty());
    release.await_gone_from(&server.admin);
}

fn install_kubewarden(namespace: &Kubectl, charts: &Path) {
    for chart in ["kubewarden-crds", "kubewarden-controller"] {
        run(namespace.command(&format!("helm install {chart} --no-hooks --wait")).arg(charts.join(chart)));
    }
}
