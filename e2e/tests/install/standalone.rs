use plimsoll_e2e::process::optional_program;
use plimsoll_e2e::release::LONGEST_NAME;
use plimsoll_e2e::{ApiServer, Release};
use serde_json::json;

use crate::{CONFLICT, admits_a_conflict, team, values};

#[test]
#[ignore = "make e2e"]
fn a_standalone_release_from_install_to_uninstall() {
    let (server, kubelet) = ApiServer::start_with_pods("standalone", &["policies"]);
    let release = Release { host: server.admin.within("policies"), name: LONGEST_NAME, kubelet: &kubelet };
    release.host.call("label namespace/policies pod-security.kubernetes.io/enforce=restricted").ok();
    let team = team(&server.admin);

    let installed = release.upgrade(&values("standalone", "protect"));
    assert!(!installed.stdout.contains("protect"), "the notes name a mode: {}", installed.stdout);
    assert!(!admits_a_conflict(&team));
    release.helm("test", "");

    let mut mistaken = values("standalone", "protect");
    mistaken["policies"]["hpa-replicas"]["settings"] = json!({"onConflct": "warn"});
    assert!(!release.try_upgrade(&mistaken, "").succeeded);
    assert!(kubelet.log("prepare").contains("onConflct"), "{}", kubelet.log("prepare"));
    assert!(!admits_a_conflict(&team));

    if optional_program("POLICY_SERVER", "monitor mode, and the server's log").is_some() {
        release.await_logged(&[CONFLICT]);
        release.upgrade(&values("standalone", "monitor"));
        let denials = || kubelet.log("policy-server").matches(CONFLICT).count();
        let before = denials();
        assert!(admits_a_conflict(&team));
        assert_eq!(denials(), before + 1);
    }
    release.helm("rollback", "1");
    assert!(!admits_a_conflict(&team));

    release.renew_an_expiring_certificate();
    assert!(!admits_a_conflict(&team));

    // The emergency removal, which `helm test` must notice and the next upgrade undoes.
    server.admin.call("delete mutatingwebhookconfigurations --selector app.kubernetes.io/name=plimsoll").ok();
    assert!(!release.try_helm("test", "").succeeded);
    release.upgrade(&values("standalone", "protect"));
    assert!(!admits_a_conflict(&team));

    release.helm("uninstall", "");
    release.await_gone_from(&server.admin);
    assert!(admits_a_conflict(&team));
}

#[test]
#[ignore = "make e2e"]
fn an_install_that_the_api_server_cannot_reach_fails_and_leaves_no_webhook() {
    let (server, kubelet) = ApiServer::start_with_pods("unreachable", &["policies"]);
    let release = Release { host: server.admin.within("policies"), name: "plimsoll", kubelet: &kubelet };
    let mut values = values("standalone", "protect");
    values["policies"]["hpa-replicas"]["sweep"] = json!({"enabled": false});
    values["server"] = json!({"replicas": 1, "url": kubelet.network.expose("no-such-service")});
    values["install"] = json!({"timeoutSeconds": 5});

    assert!(!release.try_upgrade(&values, "--wait").succeeded);
    assert!(kubelet.log("activate").contains("failed calling webhook"), "{}", kubelet.log("activate"));
    assert!(server.admin.list("mutatingwebhookconfigurations").is_empty());
}
