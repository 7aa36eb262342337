//! A throw-away OCI registry on loopback.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::process::{ProcessGuard, command, free_port, run, scratch};

/// Debian's docker-registry, without TLS.
pub struct Registry {
    /// Its address and port.
    pub host: String,
    /// Its scratch folder.
    pub folder: PathBuf,
    _process: ProcessGuard,
}

impl Registry {
    /// Starts one in the scratch folder `name`. If there is no such program, says that `purpose` is skipped.
    pub fn start_in(name: &str, purpose: &str) -> Option<Self> {
        if command("docker-registry --version").output().is_err() {
            eprintln!("skipped, as docker-registry is not on PATH: {purpose}");
            return None;
        }
        let (folder, port) = (scratch(name), free_port());
        let (host, file) = (format!("127.0.0.1:{port}"), folder.join("config.yml"));
        let storage = json!({"filesystem": {"rootdirectory": folder.join("storage")}});
        fs::write(&file, json!({"version": 0.1, "storage": storage, "http": {"addr": host}}).to_string()).unwrap();
        let _process = ProcessGuard::serve(command("docker-registry serve").arg(file), &folder.join("log"), port);
        Some(Self { host, folder, _process })
    }

    /// The chart's value `registry`.
    pub fn prefix(&self) -> String {
        format!("{}/plimsoll", self.host)
    }

    /// Pushes a module from the folder `dist`, to where `make push` would.
    pub fn push_module(&self, dist: &Path, policy: &str, version: &str) {
        let config = self.folder.join("module-config.json");
        fs::write(&config, "{}").unwrap();
        let mut push = command(&format!("oras push --plain-http {}/{policy}:v{version} --config", self.prefix()));
        push.arg(format!("{}:application/vnd.wasm.config.v1+json", config.display()));
        run(push.arg(format!("{policy}.wasm:application/vnd.wasm.content.layer.v1+wasm")).current_dir(dist));
    }
}
