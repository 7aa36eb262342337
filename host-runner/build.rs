//! Compiles each policy to a Kubewarden module, for the command to carry.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> Result<()> {
    for source in ["adapters/kubewarden", "catalog", "kit/src", "kit/Cargo.toml", "Cargo.lock", "Cargo.toml"] {
        println!("cargo::rerun-if-changed=../{source}");
    }
    if !has_target()? {
        println!("cargo::error=The policies need Rust's {TARGET} target: run `rustup target add {TARGET}`.");
        return Ok(());
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    // A folder of its own, which outlives this script's. Cargo's is locked while this runs.
    let target_dir = out.ancestors().nth(4).context("OUT_DIR is not inside a target folder")?.join("modules");
    let mut modules = String::new();
    for folder in fs::read_dir("../policies")? {
        let folder = folder?;
        if folder.path().join("metadata.yml").exists() {
            let name = folder.file_name().to_string_lossy().into_owned();
            // Not the whole folder, or an edit to its README or tests would link every module again.
            for source in ["src", "Cargo.toml", "metadata.yml", "deploy.yml"] {
                println!("cargo::rerun-if-changed=../policies/{name}/{source}");
            }
            let module = out.join(format!("{name}.wasm"));
            fs::copy(compile(&name, &target_dir)?, &module)?;
            writeln!(modules, "({name:?}, include_bytes!({module:?})),")?;
        }
    }
    Ok(fs::write(out.join("modules.rs"), format!("&[{modules}]"))?)
}

fn has_target() -> Result<bool> {
    let libdir = Command::new(env::var("RUSTC")?).args(["--print", "target-libdir", "--target", TARGET]).output()?;
    Ok(Path::new(String::from_utf8(libdir.stdout)?.trim()).is_dir())
}

fn compile(policy: &str, target_dir: &Path) -> Result<PathBuf> {
    // Panic messages hold source paths, which would publish the builder's home folder.
    let remap = env::var("CARGO_HOME").map(|home| format!("--remap-path-prefix={home}=cargo")).unwrap_or_default();
    let status = Command::new(env::var("CARGO")?)
        .args(["build", "--locked", "--package", "plimsoll-kubewarden", "--profile", "module"])
        .args(["--target", TARGET, "--target-dir"])
        .arg(target_dir)
        .env("PLIMSOLL_POLICY", policy)
        .env("CARGO_ENCODED_RUSTFLAGS", remap)
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status()?;
    ensure!(status.success(), "cannot compile {policy}");
    Ok(target_dir.join(TARGET).join("module/plimsoll_kubewarden.wasm"))
}
