//! One pod's files and commands, without the container.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use crate::objects::{items, text};
use crate::process::{in_checkout, run};

/// Where the API server asks for an account's token. A process outside a pod takes a kubeconfig instead.
const TOKEN_MOUNT: &str = "/var/run/secrets/kubernetes.io/serviceaccount";

/// A pod of one container, whose volumes are folders under `root`.
pub struct Pod {
    root: PathBuf,
    container: Value,
}

impl Pod {
    /// Writes the volumes of the pod `spec`, and runs its init containers. `find` gives a ConfigMap or a Secret by
    /// kind and name, or null. Fails with the name of one that is missing.
    pub fn mount(spec: &Value, find: &dyn Fn(&str, &str) -> Value, root: PathBuf) -> Result<Self, String> {
        let pod = Self { root, container: spec["containers"][0].clone() };
        fs::create_dir_all(pod.path("/tmp")).unwrap();
        for mount in items(&pod.container["volumeMounts"]).filter(|mount| mount["mountPath"] != TOKEN_MOUNT) {
            let folder = pod.path(text(&mount["mountPath"]));
            fs::create_dir_all(&folder).unwrap();
            let volume = items(&spec["volumes"]).find(|volume| volume["name"] == mount["name"]).unwrap();
            for source in items(&volume["projected"]["sources"]).chain([volume]) {
                for (name, content) in files(source, find)? {
                    fs::write(folder.join(name), pod.relocate(&content)).unwrap();
                }
            }
        }
        for container in items(&spec["initContainers"]) {
            run(&mut Self { root: pod.root.clone(), container: container.clone() }.plimsoll());
        }
        Ok(pod)
    }

    /// The image of its container.
    pub fn image(&self) -> &str {
        text(&self.container["image"])
    }

    /// Where a path inside the container is.
    pub fn path(&self, inside: &str) -> PathBuf {
        self.root.join(inside.trim_start_matches('/'))
    }

    /// Where it finds its account, unless its environment names another kubeconfig.
    pub fn kubeconfig(&self) -> PathBuf {
        self.path("kubeconfig")
    }

    /// The command of a container of Plimsoll's own image.
    pub fn plimsoll(&self) -> Command {
        self.command(&in_checkout("dist/plimsoll"))
    }

    /// The container's arguments and environment, for an `entrypoint` that stands for the image's.
    pub fn command(&self, entrypoint: &Path) -> Command {
        let mut command = Command::new(entrypoint);
        command.env("KUBECONFIG", self.kubeconfig()).env("TMPDIR", self.path("/tmp"));
        let variables = items(&self.container["env"]);
        command.envs(variables.map(|variable| (text(&variable["name"]), self.relocate(text(&variable["value"])))));
        command.args(items(&self.container["args"]).map(|word| self.relocate(text(word))));
        command
    }

    /// Moves each path in `content` that is in a volume.
    fn relocate(&self, content: &str) -> String {
        let mounts = Vec::from_iter(items(&self.container["volumeMounts"]).map(|mount| text(&mount["mountPath"])));
        let relocate_word = |word: &str| {
            let (scheme, path) = word.strip_prefix("file://").map_or(("", word), |path| ("file://", path));
            match mounts.iter().any(|mount| path.starts_with(mount)) {
                true => format!("{scheme}{}{path}", self.root.display()),
                false => word.to_owned(),
            }
        };
        content.split_inclusive([' ', '=', '"', '\n']).map(relocate_word).collect()
    }
}

/// The names and contents of the files of a ConfigMap or Secret volume.
fn files(source: &Value, find: &dyn Fn(&str, &str) -> Value) -> Result<Vec<(String, String)>, String> {
    let (kind, reference) = match (source.get("configMap"), source.get("secret")) {
        (Some(reference), _) => ("ConfigMap", reference),
        (_, Some(reference)) => ("Secret", reference),
        _ => return Ok(Vec::new()),
    };
    let name = text(reference.get("secretName").unwrap_or(&reference["name"]));
    let object = find(kind, name);
    if object.is_null() && reference["optional"] != true {
        return Err(format!("{kind} {name}"));
    }
    let file = |(key, value): (&String, &Value)| {
        let path = match reference.get("items") {
            Some(chosen) => text(&items(chosen).find(|item| item["key"] == *key)?["path"]),
            None => key,
        };
        let content = if kind == "Secret" { STANDARD.decode(text(value)).unwrap() } else { text(value).into() };
        Some((path.to_owned(), String::from_utf8(content).unwrap()))
    };
    Ok(object["data"].as_object().into_iter().flatten().filter_map(file).collect())
}
