use std::path::Path;
use std::process::Command;
use std::{env, fs};

use plimsoll_e2e::chart::{self, find};
use plimsoll_e2e::objects::{annotated, crd, hpa, object};
use plimsoll_e2e::process::{attempt, command, eventually, in_checkout, run};
use plimsoll_e2e::{ApiServer, Installation};
use serde_json::{Value, json};

/// Unpacks the image that the chart names, and sweeps with nothing else in sight, as its user.
pub fn pull_and_sweep(registry: &str, folder: &Path) {
    let values = json!({"registry": registry, "policies": {"apimanager-hpa": {"mode": "protect"}}});
    let objects = chart::render("p", "karmada", &values);
    let pod = |name| &find(&objects, "Deployment", name)["spec"]["template"]["spec"];
    let image = &pod("p-sweep-apimanager-hpa")["containers"][0]["image"];
    assert_eq!(&pod("p")["initContainers"][0]["image"], image);

    let root = folder.join("root");
    let config = unpack(image.as_str().unwrap(), &root);
    for module in chart::policies().into_iter().map(|policy| format!("{policy}.wasm")) {
        let [packed, built] = [root.join("modules"), in_checkout("dist")].map(|it| fs::read(it.join(&module)).unwrap());
        assert!(packed == built, "{module} is not the one that was built");
    }
    if !attempt(&mut command("chroot / true"), "").succeeded {
        return eprintln!("skipped, as chroot is not allowed: running from the image");
    }

    let server = ApiServer::start_in("image-api-server");
    let team = server.admin.create_namespace("team");
    team.apply(&[crd("apps.3scale.net/v1alpha1", "APIcast", "apicasts")]).ok();
    team.call("wait crd --all --for condition=Established --timeout 3m").ok();
    let apicast = object("apps.3scale.net/v1alpha1", "APIcast", "edge", json!({"hpa": true}));
    team.apply(&[annotated(apicast, "plimsoll/hpa", r#"{"maxPods": 9}"#), hpa("edge", "apicast-edge", 5)]).ok();
    let _plimsoll = Installation::start(&server.admin, "image", values);

    // By name, so that the resolver runs too. A kubelet would mount both files.
    let kubeconfig = team.call("config view --flatten --raw --output json").ok().replace("127.0.0.1", "kubernetes");
    fs::create_dir(root.join("etc")).unwrap();
    fs::write(root.join("etc/kubeconfig"), kubeconfig).unwrap();
    fs::write(root.join("etc/hosts"), "127.0.0.1 kubernetes\n").unwrap();
    let mut sweep = command("chroot");
    sweep.env_clear().env("PATH", env::var_os("PATH").unwrap());
    sweep.arg(format!("--userspec={}", config["User"].as_str().unwrap())).arg(&root);
    sweep.arg(config["Entrypoint"][0].as_str().unwrap()).args(["sweep", "--once", "--kubeconfig=/etc/kubeconfig"]);
    let outcome = eventually(|| attempt(&mut sweep, ""), |outcome| outcome.succeeded);
    assert_eq!(outcome.stdout, "apimanager-hpa: swept horizontalpodautoscalers.autoscaling team/edge\n");
    assert_eq!(team.field("hpa/edge", "/spec/maxReplicas"), 9);
}

/// Returns how the image asks to be run.
fn unpack(image: &str, root: &Path) -> Value {
    let fetch = |what: &str| -> Value {
        serde_json::from_str(&run(&mut command(&format!("oras manifest {what} --plain-http {image}")))).unwrap()
    };
    let (manifest, config) = (fetch("fetch"), fetch("fetch-config"));
    assert_eq!(manifest["config"]["mediaType"], "application/vnd.oci.image.config.v1+json");
    assert!(manifest["artifactType"].is_null(), "a runtime would not take {manifest} for an image");

    let (repository, _) = image.rsplit_once(':').unwrap();
    let (digest, layer) = (manifest["layers"][0]["digest"].as_str().unwrap(), root.with_extension("tar"));
    let compressed = layer.with_extension("tar.gz");
    run(command(&format!("oras blob fetch --plain-http {repository}@{digest} --output")).arg(&compressed));
    run(Command::new("gunzip").arg(compressed));
    let diff_id = format!("sha256:{}", &run(command("sha256sum").arg(&layer))[..64]);
    assert_eq!(config["rootfs"]["diff_ids"], json!([diff_id]));
    fs::create_dir(root).unwrap();
    run(command("tar -xf").arg(&layer).current_dir(root));
    config["config"].clone()
}
