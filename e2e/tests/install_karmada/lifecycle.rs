use std::thread;

use plimsoll_e2e::Release;
use plimsoll_e2e::objects::secret;
use plimsoll_e2e::process::optional_program;
use plimsoll_e2e::release::LONGEST_NAME;
use serde_json::{Value, json};

use crate::fleet::Fleet;
use crate::overspender::never_gets_through;

#[test]
#[ignore = "make e2e-karmada"]
fn one_release_from_install_to_uninstall() {
    let has_monitor_mode = optional_program("POLICY_SERVER", "monitor mode").is_some();
    let fleet = Fleet::new("lifecycle");
    let release = fleet.release(LONGEST_NAME);
    let url = release.kubelet.network.expose(release.name);
    let values = |policies: Value| json!({"setup": "karmada", "registry": "registry.example/plimsoll", "server": {"url": url}, "policies": policies});
    let denial = format!("federated-quota: deny UPDATE {}/deployments/web/scale by ", fleet.team.namespace);

    release.upgrade(&values(json!({"federated-quota": {"mode": if has_monitor_mode { "monitor" } else { "off" }}})));
    fleet.assert_unprotected();
    if has_monitor_mode {
        release.helm("test", "");
        release.await_logged(&[&denial, "does not fit"]);
    }

    release.upgrade(&values(json!({"federated-quota": {"mode": "protect"}})));
    let webhooks = || fleet.team.field(&format!("mutatingwebhookconfiguration/{}-policies", release.name), "/webhooks");
    let protecting = webhooks();
    never_gets_through(&fleet, || {
        release.helm("test", "");
        let quota = json!({"mode": "protect", "settings": {"missingRequests": "warn"}});
        release.upgrade(&values(json!({"federated-quota": quota, "hpa-replicas": {"mode": "protect"}})));
        assert!(webhooks().to_string().contains("hpa-replicas"));
        release.helm("rollback", "2");
    });
    assert_eq!(webhooks(), protecting);
    let roles = fleet.team.call("get clusterroles --output name").ok();
    assert!(!roles.contains(&format!("{}-server-hpa-replicas", release.name)), "{roles}");

    release.renew_an_expiring_certificate();
    fleet.team.call("scale deployment/web --replicas 9").fails(&["does not fit"]);

    release.helm("rollback", "1");
    fleet.assert_unprotected();

    uninstall_webhooks_first(&fleet, &release);
    release.await_gone_from(&fleet.team);
    release.await_gone_from(&fleet.host);
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_release_with_a_wrong_kubeconfig_says_so_and_can_be_uninstalled() {
    let fleet = Fleet::new("mistaken");
    let release = fleet.release("mistaken");
    fleet.host.apply(&[secret("hosts-own", "kubeconfig", &fleet.host.flat_kubeconfig())]).ok();
    for (secret, complaint) in
        [("hosts-own", "FederatedResourceQuota is not installed"), ("missing", "there is no Secret")]
    {
        let values = json!({
            "setup": "karmada",
            "registry": "registry.example/plimsoll",
            "karmada": {"kubeconfigSecret": secret},
            "policies": {"federated-quota": {"mode": "protect"}},
        });
        assert!(!release.try_upgrade(&values, "").succeeded);
        assert!(release.kubelet.log("prepare").contains(complaint), "{}", release.kubelet.log("prepare"));
    }
    release.helm("uninstall", "");
}

fn uninstall_webhooks_first(fleet: &Fleet, release: &Release) {
    thread::scope(|scope| {
        let uninstall = scope.spawn(|| release.helm("uninstall", ""));
        while !uninstall.is_finished() {
            let has_server = !fleet.host.get(&format!("deployment/{}", release.name)).is_null();
            let webhooks = fleet.team.get(&format!("mutatingwebhookconfiguration/{}-policies", release.name));
            assert!(has_server || webhooks.is_null(), "the webhooks outlived their server");
        }
    });
}
