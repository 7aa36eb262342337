use std::fs;
use std::path::Path;
use std::process::Command;

use plimsoll_e2e::Registry;
use plimsoll_e2e::chart::{self, admission_policy};
use plimsoll_e2e::objects::object;
use plimsoll_e2e::process::{command, in_checkout, optional_program, run};
use serde_json::{Value, json};

#[test]
#[ignore = "make e2e"]
fn the_chart_finds_each_pushed_module_and_the_image() {
    let Some(registry) = Registry::start_in("registry", "pushing") else { return };
    let Registry { host, folder, .. } = &registry;
    // Building again would replace dist/ under the other tests.
    let push = format!("make push --old-file=runner --old-file=opa REGISTRY={host}/plimsoll ORAS_FLAGS=--plain-http");
    run(command(&push).current_dir(in_checkout(".")));

    for policy in chart::policies() {
        let values = json!({"registry": format!("{host}/plimsoll"), "policies": {&policy: {"mode": "protect"}}});
        let objects = chart::render("p", "kubewarden", &values);
        let module = admission_policy(&objects, &policy)["spec"]["module"].as_str().unwrap();
        let manifest = run(command("oras manifest fetch --plain-http").arg(module.trim_start_matches("registry://")));
        let manifest: Value = serde_json::from_str(&manifest).unwrap();

        let built = run(command("sha256sum").arg(in_checkout("dist").join(format!("{policy}.wasm"))));
        assert_eq!(manifest["layers"][0]["digest"], format!("sha256:{}", &built[..64]));
        assert_eq!(manifest["layers"][0]["mediaType"], "application/vnd.wasm.content.layer.v1+wasm");
        assert_eq!(manifest["config"]["mediaType"], "application/vnd.wasm.config.v1+json");
        assert_eq!(manifest["annotations"]["io.kubewarden.policy.title"], policy);
        if policy == "federated-quota" {
            kwctl_pulls_and_runs(module, host, folder);
        }
    }
    crate::image::pull_and_sweep(&format!("{host}/plimsoll"), folder);
}

fn kwctl_pulls_and_runs(module: &str, host: &str, folder: &Path) {
    let Some(kwctl) = optional_program("KWCTL", "pulling with kwctl") else { return };
    let (group, version, kind) = ("work.karmada.io", "v1alpha1", "Work");
    let request = json!({
        "uid": "1",
        "kind": {"group": group, "version": version, "kind": kind},
        "resource": {"group": group, "version": version, "resource": "works"},
        "operation": "CREATE",
        "userInfo": {},
        "object": object(&format!("{group}/{version}"), kind, "web", json!({})),
    });
    let mut pull_and_run = Command::new(kwctl);
    pull_and_run.arg("run").env("XDG_CACHE_HOME", folder).env("XDG_CONFIG_HOME", folder);
    for (flag, content) in [
        ("request-path", request),
        ("sources-path", json!({"insecure_sources": [host]})),
        ("sigstore-trust-config", json!({})),
    ] {
        let file = folder.join(format!("{flag}.json"));
        fs::write(&file, content.to_string()).unwrap();
        pull_and_run.arg(format!("--{flag}")).arg(file);
    }
    let answer: Value = serde_json::from_str(&run(pull_and_run.arg(module))).unwrap();
    // The quota labels every Work.
    assert_eq!((&answer["allowed"], &answer["patchType"]), (&json!(true), &json!("JSONPatch")), "{answer}");
}
