//! The OCI image: the command, the libraries that it links, and the modules. It has no base.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::archive::{Archive, gzip, sha256};
use crate::checkout::{in_checkout, output_of};
use crate::release::{Release, VERSION};

/// The chart's default `runAsUser`.
const USER: &str = "65533:65533";
/// Before 2.34, glibc loads these to resolve a name, so `ldd` does not list them.
const RESOLVERS: [&str; 3] = ["libnss_dns.so.2", "libnss_files.so.2", "libresolv.so.2"];

pub struct Image {
    pub config: Value,
    /// Compressed.
    pub layer: Vec<u8>,
}

pub fn build(release: &Release) -> Result<Image> {
    ensure!(OS == "linux", "the image holds this machine's build of the command, so push it from Linux");
    let mut files = Archive::of_build()?;
    files.add("LICENSE", fs::read(in_checkout("LICENSE"))?);
    add_libraries(&mut files)?;
    let layer = files.to_tar("")?;
    let architecture = match ARCH {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        same => same,
    };
    let labels = json!({
        "org.opencontainers.image.title": "plimsoll",
        "org.opencontainers.image.version": VERSION,
    });
    let config = json!({
        "architecture": architecture,
        "os": OS,
        "created": release.created_at,
        "config": { "Entrypoint": ["/bin/plimsoll"], "Env": ["PATH=/bin"], "User": USER, "Labels": labels },
        "rootfs": { "type": "layers", "diff_ids": [format!("sha256:{}", sha256(&layer))] },
    });
    Ok(Image { config, layer: gzip(&layer)? })
}

/// Adds the loader at its own path, and each library beside the C library, where the loader looks by itself.
fn add_libraries(files: &mut Archive) -> Result<()> {
    let listing = output_of(Command::new("ldd").arg(in_checkout("dist/plimsoll")).env_remove("LD_LIBRARY_PATH"))?;
    let mut libraries = Vec::new();
    for line in listing.lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [loader, ..] if loader.starts_with('/') => files.add_executable(&loader[1..], fs::read(loader)?),
            [name, "=>", path, ..] => libraries.push((name, Path::new(path).to_owned())),
            _ => {}
        }
    }
    let (_, libc) = libraries.iter().find(|(name, _)| *name == "libc.so.6").context("the image needs a glibc build")?;
    let folder = libc.parent().context("libc has no folder")?.to_owned();
    libraries.extend(RESOLVERS.map(|name| (name, folder.join(name))));
    for (name, path) in libraries {
        let content = fs::read(&path).with_context(|| format!("cannot read {name} at {}", path.display()))?;
        files.add_executable(&folder.strip_prefix("/")?.join(name).to_string_lossy(), content);
    }
    Ok(())
}
