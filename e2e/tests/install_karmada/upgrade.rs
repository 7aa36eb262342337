//! From a running 0.2.0, by the steps of CHANGELOG.md.

use std::path::Path;

use plimsoll_e2e::objects::labelled;
use plimsoll_e2e::process::{attempt, eventually, optional_program, run};
use plimsoll_e2e::{Kubectl, Registry, Release};
use serde_json::{Value, json};

use crate::fleet::Fleet;
use crate::overspender::never_gets_through;

const PURPOSE: &str = "the upgrade from 0.2.0";
const POLICIES: [&str; 2] = ["federated-quota", "promotion-defaults"];

#[test]
#[ignore = "make e2e-karmada"]
fn the_quota_holds_throughout_an_upgrade_from_0_2_0() {
    let needs = ["POLICY_SERVER", "PLIMSOLL_0_2"].map(|variable| optional_program(variable, PURPOSE));
    let [Some(_), Some(old)] = needs else { return };
    let Some(registry) = Registry::start_in("upgrade-registry", PURPOSE) else { return };
    let fleet = Fleet::new("upgrade");
    let (release, karmada) = (fleet.release("plimsoll"), fleet.team.within(&fleet.host.namespace));
    install_0_2_0(&release, &karmada, &registry, &old);
    fleet.team.call("scale deployment/web --replicas 9").fails(&["denied the request"]);

    never_gets_through(&fleet, || {
        for (flags, step) in [
            ("--reset-then-reuse-values", "--set setup=karmada"),
            ("--reuse-values --set setup=karmada", "use --reset-then-reuse-values"),
        ] {
            let outcome = release.try_upgrade(&json!({}), flags);
            assert!(!outcome.succeeded && outcome.stderr.contains(step), "{outcome:?}");
        }
        let flags = "--reset-then-reuse-values --set setup=karmada --set karmada.kubeconfigSecret=karmada-kubeconfig";
        release.expect(release.try_upgrade(&json!({}), flags));
        run(&mut karmada.command("helm uninstall plimsoll"));
        release.host.call("delete secret plimsoll-server plimsoll-sweep").ok();
        release.helm("test", "");
    });
    // Only the new version gives grants.
    let annotations = || fleet.team.field("resourcebinding/web-deployment", "/metadata/annotations");
    eventually(annotations, |annotations| annotations["plimsoll/grant"].is_string());

    release.helm("uninstall", "");
    release.await_gone_from(&fleet.team);
    release.await_gone_from(&fleet.host);
}

/// By the steps of its own docs/install.md.
fn install_0_2_0(release: &Release, karmada: &Kubectl, registry: &Registry, checkout: &Path) {
    for policy in POLICIES {
        registry.push_module(&checkout.join("dist"), policy, "0.2.0");
    }
    let api_server = karmada.call("config view --minify --output jsonpath={.clusters[0].cluster.server}").ok();
    let mut values = json!({
        "registry": registry.prefix(),
        "server": {"insecureRegistries": [registry.host]},
        "karmada": {"apiServerURL": api_server, "serverURL": release.kubelet.network.expose("plimsoll")},
        "policies": {"federated-quota": {"mode": "protect"}, "promotion-defaults": {"mode": "protect"}},
    });
    let helm = |cluster: &Kubectl, setup: &str, values: &Value| {
        let mut helm =
            cluster.command(&format!("helm upgrade --install plimsoll --wait --values - --set setup={setup}"));
        release.expect(attempt(helm.arg(checkout.join("deploy/chart")), &values.to_string()));
    };

    let namespace = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": karmada.namespace}});
    karmada.apply(&[labelled(namespace, "namespace.karmada.io/skip-auto-propagation", "true")]).ok();
    helm(karmada, "karmada-apiserver", &values);
    for name in ["plimsoll-server", "plimsoll-sweep"] {
        let data = eventually(|| karmada.field(&format!("secret/{name}"), "/data"), |data| data["token"].is_string());
        release
            .host
            .create(&[json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}, "data": data})])
            .ok();
    }
    helm(&release.host, "karmada-host", &values);
    values["karmada"]["caBundle"] = json!(release.host.secret_value("plimsoll-tls", "ca.crt"));
    helm(karmada, "karmada-apiserver", &values);
}
