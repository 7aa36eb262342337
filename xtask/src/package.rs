//! The release tarball.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::archive::{Archive, gzip, sha256};
use crate::checkout::{in_checkout, output_of};
use crate::release::VERSION;

/// They keep their paths in the checkout, which the manual's links and commands use.
const SOURCES: [&str; 5] = ["CHANGELOG.md", "LICENSE", "README.md", "deploy", "docs"];
const COMPLETIONS: [(&str, &str); 3] = [("bash", "plimsoll.bash"), ("zsh", "_plimsoll"), ("fish", "plimsoll.fish")];

/// Writes the tarball and its checksum, and returns its path in the checkout.
pub fn write() -> Result<String> {
    let mut archive = Archive::of_build()?;
    let readmes = plimsoll_catalog::POLICIES.iter().map(|policy| format!("policies/{}/README.md", policy.name));
    for source in SOURCES.map(String::from).into_iter().chain(readmes) {
        for entry in WalkDir::new(in_checkout(&source)) {
            let entry = entry?;
            if entry.file_type().is_file() {
                let path = entry.path().strip_prefix(in_checkout(""))?;
                archive.add(path.to_str().context("a file's name is not UTF-8")?, fs::read(entry.path())?);
            }
        }
    }
    for (shell, file) in COMPLETIONS {
        let script = output_of(Command::new(in_checkout("dist/plimsoll")).args(["completions", shell]))?;
        archive.add(&format!("completions/{file}"), script.into());
    }
    archive.add("SHA256SUMS", archive.checksums().into());

    let name = format!("plimsoll-{VERSION}-{OS}-{ARCH}");
    let (tarball, path) = (gzip(&archive.to_tar(&name)?)?, format!("dist/{name}.tar.gz"));
    fs::write(in_checkout(&format!("{path}.sha256")), format!("{}  {name}.tar.gz\n", sha256(&tarball)))?;
    fs::write(in_checkout(&path), tarball)?;
    Ok(path)
}
