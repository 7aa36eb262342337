//! A release of `opa-kube-mgmt`, with the test as its kubelet.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use plimsoll_e2e::Kubectl;
use plimsoll_e2e::process::{ProcessGuard, attempt, command, free_port, in_checkout, optional_program, run, scratch};
use serde_json::{Value, json};

const NAMESPACE: &str = "plimsoll-opa";
/// The pod's port, for which a free one stands in.
const PORT: &str = "8181";

pub struct Programs {
    opa: PathBuf,
    kube_mgmt: PathBuf,
    chart: PathBuf,
}

impl Programs {
    pub fn given() -> Option<Self> {
        let given = |variable| optional_program(variable, "deploy/opa in its chart");
        Some(Self { opa: given("OPA")?, kube_mgmt: given("KUBE_MGMT")?, chart: given("KUBE_MGMT_CHART")? })
    }
}

pub struct Release {
    programs: Programs,
    pod: Value,
    folder: PathBuf,
    port: u16,
}

impl Release {
    /// Installs it as docs/opa.md says, but with the bundle from `dist`, and prepares its pod.
    pub fn install(admin: &Kubectl, programs: Programs, policy: &str, settings: &str) -> Self {
        let (admin, name, port) = (admin.create_namespace(NAMESPACE), format!("plimsoll-{policy}"), free_port());
        let files = in_checkout("deploy/opa").join(policy);
        run(admin.command("kubectl apply").arg("--filename").arg(files.join("rbac.yaml")));
        let bundle = format!("file://{}", in_checkout("dist/opa/bundle.tar.gz").display());
        let own_values = json!({
            "annotations": {"plimsoll/settings": settings},
            "opa": {"services": null, "bundles": {"plimsoll": {"service": null, "resource": bundle}}},
        });
        let mut helm = admin.command(&format!("helm install {name}"));
        helm.arg(&programs.chart).arg("--values").arg(files.join("values.yaml")).args(["--values", "-"]);
        let outcome = attempt(&mut helm, &own_values.to_string());
        assert!(outcome.succeeded, "{}", outcome.stderr);

        // With no network of pods, the Service leads here.
        admin.call(&format!("delete service/{name}")).ok();
        admin.call(&format!("create service externalname {name} --external-name localhost")).ok();
        let repoint = json!([{"op": "replace", "path": "/webhooks/0/clientConfig/service/port", "value": port}]);
        let patch = admin.call(&format!("patch mutatingwebhookconfiguration/{name} --type json --patch"));
        patch.with(&repoint.to_string()).ok();

        let pod = admin.field(&format!("deployment/{name}"), "/spec/template");
        let release = Self { programs, pod, folder: scratch(&name), port };
        release.mount_volumes(&admin);
        release.write_kubeconfig(&admin);
        let script = text(&release.pod["spec"]["initContainers"][0]["command"][2]);
        run(command("sh -c").arg(release.relocate(script)));
        release
    }

    /// Runs one of the pod's containers, until the result is dropped.
    pub fn start(&self, name: &str) -> ProcessGuard {
        let arguments = items(&self.container(name)["args"]).map(|argument| self.relocate(text(argument)));
        let kubeconfig = format!("--kubeconfig={}", self.folder.join("kubeconfig").display());
        // The last flag only gives it a port to be waited for.
        let port = if name == "opa" { self.port } else { free_port() };
        let (program, flags) = match name {
            "opa" => (self.programs.opa.clone(), vec!["--skip-version-check".to_owned()]),
            "mgmt" => {
                (self.programs.kube_mgmt.clone(), vec![kubeconfig, format!("--health-endpoint=127.0.0.1:{port}")])
            }
            _ => (in_checkout("dist/plimsoll"), vec![kubeconfig, format!("--metrics=127.0.0.1:{port}")]),
        };
        let log = self.folder.join(format!("{name}.log"));
        ProcessGuard::serve(Command::new(program).args(arguments).args(flags), &log, port)
    }

    /// Whether kube-mgmt's liveness probe passes.
    pub fn has_replicated(&self) -> bool {
        let probe = &self.container("mgmt")["livenessProbe"]["httpGet"];
        let url = self.relocate(&format!("https://127.0.0.1:{}{}", probe["port"], text(&probe["path"])));
        attempt(command("curl --silent --fail --insecure --noproxy *").arg(url), "").succeeded
    }

    fn container(&self, name: &str) -> &Value {
        items(&self.pod["spec"]["containers"]).find(|container| container["name"] == name).unwrap()
    }

    /// OPA's container mounts every volume.
    fn mounts(&self) -> impl Iterator<Item = &Value> {
        items(&self.container("opa")["volumeMounts"])
    }

    fn mount_volumes(&self, admin: &Kubectl) {
        for mount in self.mounts() {
            let folder = self.folder.join(text(&mount["name"]));
            fs::create_dir(&folder).unwrap();
            let volume = items(&self.pod["spec"]["volumes"]).find(|volume| volume["name"] == mount["name"]).unwrap();
            if let Some(secret) = volume["secret"]["secretName"].as_str() {
                for (file, encoded) in admin.field(&format!("secret/{secret}"), "/data").as_object().unwrap() {
                    let content = attempt(&mut command("openssl base64 -d -A"), text(encoded)).stdout;
                    fs::write(folder.join(file), content).unwrap();
                }
            }
            for item in items(&volume["downwardAPI"]["items"]) {
                let annotation = text(&item["fieldRef"]["fieldPath"]).split('\'').nth(1).unwrap();
                let content = text(&self.pod["metadata"]["annotations"][annotation]);
                fs::write(folder.join(text(&item["path"])), content).unwrap();
            }
        }
    }

    fn write_kubeconfig(&self, admin: &Kubectl) {
        let config = admin.call("config view --flatten --minify --output json").ok();
        let mut config: Value = serde_json::from_str(&config).unwrap();
        let token = admin.call(&format!("create token {}", text(&self.pod["spec"]["serviceAccountName"]))).ok();
        config["users"][0]["user"] = json!({"token": token.trim()});
        fs::write(self.folder.join("kubeconfig"), config.to_string()).unwrap();
    }

    /// Turns the pod's paths and addresses into this machine's.
    fn relocate(&self, inside: &str) -> String {
        let mut outside = inside.replace(PORT, &self.port.to_string()).replace("0.0.0.0", "127.0.0.1");
        for mount in self.mounts() {
            let (path, folder) = (text(&mount["mountPath"]), self.folder.join(text(&mount["name"])));
            if inside.contains(path) {
                outside = outside.replace(&format!("{path}/"), &format!("{}/", folder.display()));
            }
            if inside == path {
                outside = folder.display().to_string();
            }
        }
        outside
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}
