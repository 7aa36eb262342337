//! Pushing to a registry. `flags` go to `oras push`, which also finds the registry's credentials.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use plimsoll_simulator::deploy;

use crate::checkout::in_checkout;
use crate::image;
use crate::policy::Packaging;
use crate::release::Release;

/// Pushes each module as the artifact that `kwctl push` would make.
pub fn modules(release: &Release, flags: &[String]) -> Result<()> {
    const CONFIG: &str = "module-config.json";
    write_to_dist(CONFIG, "{}")?;
    for policy in Packaging::all()? {
        let mut flags = flags.to_vec();
        for (key, value) in &policy.metadata.annotations {
            if key != deploy::ANNOTATION && value.lines().count() <= 1 {
                flags.push(format!("--annotation={key}={}", value.trim()));
            }
        }
        let layer = format!("{}.wasm:application/vnd.wasm.content.layer.v1+wasm", policy.name);
        push(release, policy.name, &format!("{CONFIG}:application/vnd.wasm.config.v1+json"), &layer, &flags)?;
    }
    Ok(())
}

pub fn image(release: &Release, flags: &[String]) -> Result<()> {
    const CONFIG: &str = "image-config.json";
    const LAYER: &str = "image-layer.tar.gz";
    let image = image::build(release)?;
    write_to_dist(CONFIG, image.config.to_string())?;
    write_to_dist(LAYER, image.layer)?;
    let layer = format!("{LAYER}:application/vnd.oci.image.layer.v1.tar+gzip");
    push(release, "plimsoll", &format!("{CONFIG}:application/vnd.oci.image.config.v1+json"), &layer, flags)
}

fn write_to_dist(name: &str, content: impl AsRef<[u8]>) -> Result<()> {
    fs::write(in_checkout("dist").join(name), content).context("cannot write to dist/: run `make build` first")
}

/// `config` and `layer` are each a file of `dist/`, a colon and a media type.
fn push(release: &Release, repository: &str, config: &str, layer: &str, flags: &[String]) -> Result<()> {
    let reference = release.image(repository).context("no registry")?;
    let status = Command::new("oras")
        .current_dir(in_checkout("dist"))
        .args(["push", "--config", config])
        // Left to oras, it would be the time of the push, and each push would have a new digest.
        .arg(format!("--annotation=org.opencontainers.image.created={}", release.created_at))
        .args(flags)
        .args(["--", &reference, layer])
        .status()
        .context("cannot run oras")?;
    ensure!(status.success(), "oras could not push {reference}");
    Ok(())
}
