//! What a kubelet would do for one of the chart's pods, without the container.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::chart::find;
use crate::process::{attempt, command, in_checkout, run};

/// A pod of one container, whose volumes are folders under `root`.
pub struct Pod {
    root: PathBuf,
    container: Value,
}

impl Pod {
    /// Writes the volumes of the pod `spec`, from the ConfigMaps and Secrets among `objects`, and runs its
    /// init containers.
    pub fn mount(spec: &Value, objects: &[Value], root: PathBuf) -> Self {
        let pod = Self { root, container: spec["containers"][0].clone() };
        for mount in items(&pod.container["volumeMounts"]) {
            let folder = pod.path(text(&mount["mountPath"]));
            fs::create_dir_all(&folder).unwrap();
            let volume = items(&spec["volumes"]).find(|volume| volume["name"] == mount["name"]).unwrap();
            let sources = items(&volume["projected"]["sources"]).chain([volume]);
            for (name, content) in sources.flat_map(|source| files(source, objects)) {
                fs::write(folder.join(name), pod.relocate(&content)).unwrap();
            }
        }
        for container in items(&spec["initContainers"]) {
            run(&mut Self { root: pod.root.clone(), container: container.clone() }.plimsoll());
        }
        pod
    }

    /// Where a path inside the container is.
    pub fn path(&self, inside: &str) -> PathBuf {
        self.root.join(inside.trim_start_matches('/'))
    }

    /// The command of a container of Plimsoll's own image.
    pub fn plimsoll(&self) -> Command {
        self.command(&in_checkout("dist/plimsoll"))
    }

    /// The container's arguments and environment, for an `entrypoint` that stands for the image's.
    pub fn command(&self, entrypoint: &Path) -> Command {
        let mut command = Command::new(entrypoint);
        let variables = items(&self.container["env"]);
        command.envs(variables.map(|variable| (text(&variable["name"]), self.relocate(text(&variable["value"])))));
        command.args(items(&self.container["args"]).map(|word| self.relocate(text(word))));
        command
    }

    fn relocate(&self, content: &str) -> String {
        let mounts = items(&self.container["volumeMounts"]).map(|mount| text(&mount["mountPath"]));
        mounts.fold(content.to_owned(), |content, mount| content.replace(mount, self.path(mount).to_str().unwrap()))
    }
}

/// The names and contents of the files of a ConfigMap or Secret volume.
fn files(source: &Value, objects: &[Value]) -> Vec<(String, String)> {
    let data = |kind, name: &Value| name.as_str().and_then(|name| find(objects, kind, name)["data"].as_object());
    let secret = source["secret"].get("secretName").unwrap_or(&source["secret"]["name"]);
    let plain = data("ConfigMap", &source["configMap"]["name"]).into_iter().flatten();
    let encoded = data("Secret", secret).into_iter().flatten();
    let decode = |value| attempt(&mut command("openssl base64 -d -A"), text(value)).stdout;
    let plain = plain.map(|(name, value)| (name.clone(), text(value).to_owned()));
    plain.chain(encoded.map(|(name, value)| (name.clone(), decode(value)))).collect()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}
