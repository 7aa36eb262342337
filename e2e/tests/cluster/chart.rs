//! What the chart renders and grants, apart from what the policies then do.

use plimsoll_e2e::chart::{self, admission_policy, find};
use plimsoll_e2e::objects::text;
use plimsoll_e2e::process::{attempt, in_checkout};
use serde_json::{Map, Value, json};

use crate::API_SERVER;

fn all_in(mode: &str) -> Value {
    let policies = Map::from_iter(chart::policies().into_iter().map(|policy| (policy, json!({"mode": mode}))));
    json!({"registry": "registry.example/plimsoll", "policies": policies})
}

fn count(objects: &[Value], kind: &str) -> usize {
    objects.iter().filter(|object| object["kind"] == kind).count()
}

#[test]
#[ignore = "make e2e"]
fn a_policy_is_off_until_asked_for() {
    assert_eq!(chart::render("p", "kubewarden", &json!({})), [Value::Null; 0]);
    let unquoted_off = json!({"policies": {"hpa-replicas": {"mode": false}}});
    assert_eq!(chart::render("p", "kubewarden", &unquoted_off), [Value::Null; 0]);
}

#[test]
#[ignore = "make e2e"]
fn mistaken_values_are_refused_by_name() {
    for (values, mistake) in [
        (json!({"policies": {"hpa-replica": {"mode": "protect"}}}), "hpa-replica: no such policy"),
        (json!({"policies": {"hpa-replicas": {"mode": "enforce"}}}), "mode"),
        (json!({"policies": {"hpa-replicas": {"mode": "protect"}}}), "registry"),
        (json!({"registy": "a"}), "registy"),
    ] {
        let outcome = chart::try_render("p", "kubewarden", &values);
        assert!(!outcome.succeeded && outcome.stderr.contains(mistake), "{outcome:?}");
    }
}

#[test]
#[ignore = "make e2e"]
fn values_that_are_gone_are_refused_with_their_upgrade_step() {
    let with_sweep =
        |sweep| json!({"registry": "a", "policies": {"hpa-replicas": {"mode": "protect", "sweep": sweep}}});
    let rollouts = |key: &str| json!({"extraTargets": [{"resource": "rollouts.argoproj.io", key: "Rollout"}]});
    for (values, step) in [
        (json!({"sweeps": {"image": "kubectl"}}), "Remove `sweeps`"),
        (with_sweep(json!({"schedule": "* * * * *"})), "Remove it"),
        (with_sweep(rollouts("where")), "keep `resource: rollouts.argoproj.io`"),
        (with_sweep(rollouts("claimedHpaTarget")), "keep `resource: rollouts.argoproj.io`"),
    ] {
        let outcome = chart::try_render("p", "karmada", &values);
        assert!(!outcome.succeeded && outcome.stderr.contains(step), "{outcome:?}");
    }
    chart::render("p", "karmada", &with_sweep(rollouts("labelled")));

    for (setup, values, step) in [
        ("karmada-host", json!({}), "--set setup=karmada"),
        ("karmada-apiserver", json!({}), "uninstall the karmada-apiserver release"),
        ("kubewarden", json!({"kubewarden": {"policyServer": "default"}}), "Remove `policyServer`"),
    ] {
        let outcome = chart::try_render("p", setup, &values);
        assert!(!outcome.succeeded && outcome.stderr.contains(step), "{outcome:?}");
    }
}

#[test]
#[ignore = "make e2e"]
fn the_quota_runs_last_and_gets_the_kinds_of_its_settings() {
    let mut values = all_in("protect");
    let kinds =
        json!({"Battery.a.example": {"version": "v2"}, "Goose.a.example": {"version": "v1", "resource": "geese"}});
    values["policies"]["federated-quota"]["settings"] = json!({"workloadKinds": kinds});
    let objects = chart::render("p", "kubewarden", &values);
    let policies = objects.iter().filter(|object| object["kind"] == "ClusterAdmissionPolicy");
    let last = policies.filter_map(|policy| policy["metadata"]["name"].as_str()).max().unwrap();
    assert!(last.contains("federated-quota"), "{last}");

    let has = |list: &Value, item: Value| assert!(list.as_array().unwrap().contains(&item), "{list} lacks {item}");
    let quota = &admission_policy(&objects, "federated-quota")["spec"];
    for (kind, version, resource) in [("Battery", "v2", "batteries"), ("Goose", "v1", "geese")] {
        let (groups, resources, operations) = (["a.example"], [resource], ["CREATE", "UPDATE"]);
        has(&quota["contextAwareResources"], json!({"apiVersion": format!("a.example/{version}"), "kind": kind}));
        has(
            &quota["rules"],
            json!({"apiGroups": groups, "apiVersions": [version], "resources": resources, "operations": operations}),
        );
        for role in ["p-server-federated-quota", "p-sweep-federated-quota"] {
            let rule = json!({"apiGroups": groups, "resources": resources, "verbs": ["get", "list", "watch"]});
            has(&find(&objects, "ClusterRole", role)["rules"], rule);
        }
    }
}

#[test]
#[ignore = "make e2e"]
fn each_sweeper_is_scraped_and_has_an_alert() {
    let mut values = all_in("protect");
    values["metrics"] = json!({"serviceMonitor": true, "alerts": true, "labels": {"release": "prometheus"}});
    let objects = chart::render("p", "karmada", &values);
    let selects =
        |selector: &Value, labels: &Value| selector.as_object().unwrap().iter().all(|(key, it)| labels[key] == *it);
    let (service, monitor) = (find(&objects, "Service", "p-metrics"), find(&objects, "ServiceMonitor", "p"));
    assert!(selects(&monitor["spec"]["selector"]["matchLabels"], &service["metadata"]["labels"]));
    assert_eq!(monitor["metadata"]["labels"]["release"], "prometheus");
    let alerts = find(&objects, "PrometheusRule", "p")["spec"]["groups"][0]["rules"].as_array().unwrap();
    for policy in chart::policies() {
        let pod = &find(&objects, "Deployment", &format!("p-sweep-{policy}"))["spec"]["template"];
        assert!(selects(&service["spec"]["selector"], &pod["metadata"]["labels"]));
        assert!(alerts.iter().any(|alert| alert["labels"]["policy"] == policy));
    }
}

#[test]
#[ignore = "make e2e"]
fn monitor_mode_never_sweeps_and_never_fails_closed() {
    let objects = chart::render("p", "kubewarden", &all_in("monitor"));
    assert_eq!(count(&objects, "Deployment"), 0);
    for policy in chart::policies() {
        let spec = &admission_policy(&objects, &format!("{policy}-monitor"))["spec"];
        assert_eq!([&spec["mode"], &spec["failurePolicy"]], ["monitor", "Ignore"]);
    }
}

/// Kubewarden's audit goes by the selector alone.
#[test]
#[ignore = "make e2e"]
fn the_selector_holds_a_policy_to_its_namespaces_unless_it_sees_works() {
    let mut values = all_in("protect");
    values["policies"]["federated-quota"]["namespaces"] = json!(["shop"]);
    let objects = chart::render("p", "kubewarden", &values);
    let limit = |name| &admission_policy(&objects, name)["spec"]["namespaceSelector"]["matchExpressions"][1];
    let argocd = json!({"key": "kubernetes.io/metadata.name", "operator": "In", "values": ["argocd"]});
    assert_eq!(["shard-balance", "federated-quota", "hpa-replicas"].map(limit), [&argocd, &Value::Null, &Value::Null]);
}

#[test]
#[ignore = "make e2e"]
fn a_quota_of_some_namespaces_watches_each_unless_told_otherwise() {
    let settings = |policy: Value| {
        let values = json!({"registry": "a.example", "policies": {"federated-quota": policy}});
        admission_policy(&chart::render("p", "kubewarden", &values), "federated-quota")["spec"]["settings"].clone()
    };
    let (each, shared) = (json!({"watchEachNamespace": true}), json!({"watchEachNamespace": false}));
    assert_eq!(settings(json!({"mode": "protect"})), json!({}));
    assert_eq!(settings(json!({"mode": "protect", "namespaces": ["shop"]})), each);
    assert_eq!(settings(json!({"mode": "protect", "namespaces": ["shop"], "settings": shared})), shared);
}

/// `new_watches` shows why, but only with policy-server, and only on most runs.
#[test]
#[ignore = "make e2e"]
fn the_server_has_one_io_thread_whatever_else_is_in_its_environment() {
    let objects = chart::render(
        "p",
        "karmada",
        &json!({"registry": "a.example", "server": {"env": [{"name": "TZ", "value": "UTC"}]}}),
    );
    let env = &find(&objects, "Deployment", "p")["spec"]["template"]["spec"]["containers"][0]["env"];
    assert!(env.as_array().unwrap().contains(&json!({"name": "TOKIO_WORKER_THREADS", "value": "1"})), "{env}");
}

/// The other tests drive the webhooks, so this makes them hold for an existing Kubewarden too.
#[test]
#[ignore = "make e2e"]
fn cluster_admission_policies_match_the_webhooks() {
    let mut values = all_in("protect");
    values["kubewarden"] = json!({"namespace": "plimsoll"});
    let policies = chart::render("p", "kubewarden", &values);
    let webhooks = chart::webhooks(&chart::render("p", "karmada", &values), "p");
    assert_eq!(webhooks.len(), count(&policies, "ClusterAdmissionPolicy"));
    for webhook in webhooks {
        let name = webhook["name"].as_str().unwrap().split('.').next().unwrap();
        let spec = &admission_policy(&policies, name)["spec"];
        for field in ["rules", "failurePolicy", "matchConditions", "namespaceSelector"] {
            assert_eq!(spec[field], webhook[field], "{field} of {name}");
        }
    }
}

#[test]
#[ignore = "make e2e"]
fn an_existing_kubewarden_gets_its_look_ups_and_no_more() {
    let release = API_SERVER.admin.create_namespace("existing");
    release.create_namespace("argocd");
    release.create_namespace("kubewarden");
    let may = |account: &str, action: &str| {
        let mut ask =
            release.within("default").command(&format!("kubectl auth can-i --as system:serviceaccount:{account}"));
        ask.args(action.split(' ')).output().unwrap().status.success()
    };
    let (server, sweeper) = ("kubewarden:existing-policy-server", "existing:existing-sweep-shard-balance");
    let mut values = all_in("protect");
    chart::install_objects(&release, "existing", "kubewarden", &values);
    for action in ["watch hpa -A", "list works -A", "list resourcequotas", "watch secrets -n argocd"] {
        assert!(may(server, action), "the server may not {action}");
    }
    for action in ["list secrets", "get secrets/backend-redis", "list configmaps", "patch deployments"] {
        assert!(!may(server, action), "the server may {action}");
    }
    assert!(may(sweeper, "patch secrets -n argocd") && may(sweeper, "create secrets/plimsoll-probe -n argocd"));
    for action in ["get secrets", "patch deployments", "create secrets -n argocd", "patch hpa"] {
        assert!(!may(sweeper, action), "the sweeper of shard-balance may {action}");
    }
    for policy in chart::policies().into_iter().filter(|policy| policy != "shard-balance") {
        assert!(!may(&format!("existing:existing-sweep-{policy}"), "get secrets -n argocd"), "{policy}");
    }

    values["policies"]["apimanager-hpa"]["settings"] = json!({"sharedRedis": "deny"});
    chart::install_objects(&release, "existing", "kubewarden", &values);
    assert!(may(server, "get secrets/backend-redis") && !may(server, "get secrets/other"));

    values["policies"] = json!({"shard-balance": {"mode": "protect"}});
    chart::install_objects(&release, "existing", "kubewarden", &values);
    for action in ["watch deployments -n argocd", "watch statefulsets -n argocd", "watch applications -A"] {
        assert!(may(server, action), "the server may not {action}");
    }
    assert!(!may(server, "get deployments") && !may(server, "list statefulsets"));
}

#[test]
#[ignore = "make e2e"]
fn on_kubewarden_the_rules_name_only_what_the_cluster_has() {
    let release = API_SERVER.admin.create_namespace("served");
    release.create_namespace("kubewarden");
    let values = json!({"registry": "a.example", "policies": {"hpa-replicas": {"mode": "protect"}}});
    chart::install_objects(&release, "served", "kubewarden", &values);
    let rules = release.field("clusteradmissionpolicy/served-hpa-replicas", "/spec/rules").to_string();
    assert!(rules.contains("scaledobjects") && rules.contains("horizontalpodautoscalers"), "{rules}");
    assert!(!rules.contains("federatedhpas"), "{rules}");
}

#[test]
#[ignore = "make e2e"]
fn a_release_on_a_shared_policy_server_is_not_upgraded() {
    let release = API_SERVER.admin.create_namespace("shared");
    release.create_namespace("kubewarden");
    let values = json!({"registry": "a.example", "policies": {"hpa-replicas": {"mode": "monitor"}}});
    chart::install_objects(&release, "shared", "kubewarden", &values);
    // As 0.2.0 left it.
    release
        .patch("clusteradmissionpolicy/shared-hpa-replicas-monitor", json!({"spec": {"policyServer": "default"}}))
        .ok();
    let outcome = attempt(release.command("helm upgrade shared --reuse-values").arg(in_checkout("deploy/chart")), "");
    assert!(!outcome.succeeded && outcome.stderr.contains("Install under another release name"), "{outcome:?}");
}

#[test]
#[ignore = "make e2e"]
fn a_policy_server_that_is_too_old_is_refused() {
    let mut values = all_in("protect");
    values["server"] = json!({"image": "ghcr.io/kubewarden/policy-server:v1.32.1"});
    for setup in ["karmada", "kubewarden", "standalone"] {
        let outcome = chart::try_render("p", setup, &values);
        assert!(!outcome.succeeded && outcome.stderr.contains("1.33 or later"), "{outcome:?}");
    }
}

#[test]
#[ignore = "make e2e"]
fn only_the_steps_mount_the_administrators_kubeconfig() {
    let objects = chart::render("p", "karmada", &all_in("protect"));
    let mounts_it = |object: &&Value| object["spec"].to_string().contains("\"karmada-kubeconfig\"");
    let mut holders = Vec::from_iter(objects.iter().filter(mounts_it).map(|object| text(&object["metadata"]["name"])));
    holders.sort_unstable();
    assert_eq!(holders, ["p-activate", "p-prepare", "p-remove", "p-withdraw"]);
}
