//! Pushes a module as the OCI artifact that `kwctl push` would make.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::in_checkout;
use crate::policy::Policy;
use crate::release::Release;

const CONFIG: &str = "oci-config.json";

/// `flags` go to `oras push`, which also finds the registry's credentials.
pub fn push(policy: &Policy, release: &Release, flags: &[&str]) -> Result<()> {
    let (dist, image) = (in_checkout("dist"), release.image(policy.name).context("no registry")?);
    fs::write(dist.join(CONFIG), "{}").context("cannot write to dist/: run `make build` first")?;
    let annotations = policy.metadata.annotations.iter().filter(|(_, value)| value.lines().count() <= 1);
    let status = Command::new("oras")
        .current_dir(dist)
        .args(["push", "--config", &format!("{CONFIG}:application/vnd.wasm.config.v1+json")])
        // Left to oras, it would be the time of the push, and each push would have a new digest.
        .arg(format!("--annotation=org.opencontainers.image.created={}", release.created_at))
        .args(annotations.map(|(key, value)| format!("--annotation={key}={}", value.trim())))
        .args(flags)
        .args(["--", &image, &format!("{}.wasm:application/vnd.wasm.content.layer.v1+wasm", policy.name)])
        .status()
        .context("cannot run oras")?;
    ensure!(status.success(), "oras could not push {image}");
    Ok(())
}
