//! Generates one catalog entry for each folder of `policies/`, from its `metadata.yml`.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use serde_json::{Value, json};

fn main() -> Result<()> {
    let policies = Path::new("../policies");
    // A new policy is also a new dependency. Watching the folder would rebuild for a README.
    println!("cargo::rerun-if-changed=Cargo.toml");
    let mut names = Vec::new();
    for folder in fs::read_dir(policies)? {
        let folder = folder?;
        if folder.path().join("metadata.yml").exists() {
            names.push(folder.file_name().to_string_lossy().into_owned());
        }
    }
    names.sort();

    let mut entries = String::new();
    for name in &names {
        let path = policies.join(name).join("metadata.yml");
        println!("cargo::rerun-if-changed={}", path.display());
        let mut metadata = read_metadata(&path, name).with_context(|| format!("in {}", path.display()))?;
        let path = path.with_file_name("deploy.yml");
        println!("cargo::rerun-if-changed={}", path.display());
        let deploy_spec = read_deploy_spec(&path).with_context(|| format!("in {}", path.display()))?;
        metadata["annotations"]["plimsoll/deploy"] = json!(deploy_spec.to_string());
        let sweep = (metadata["mutating"] == true).then(|| format!("{}{name}", plimsoll_kit::sweep::ANNOTATION_PREFIX));
        let (metadata, module) = (metadata.to_string(), name.replace('-', "_"));
        let report = match deploy_spec.get("report") {
            Some(_) => format!("|payload, cluster| plimsoll_kit::report::run(payload, cluster, {module}::report)"),
            None => "|_, _| Ok(Default::default())".to_owned(),
        };
        writeln!(
            entries,
            "CatalogEntry {{ name: {name:?}, metadata: {metadata:?}, \
             validate: |payload, cluster| Review::run(payload, cluster, {sweep:?}, {module}::admit), \
             report: {report}, validate_settings: check_settings::<{module}::Settings> }},"
        )?;
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("policies.rs"), format!("&[{entries}]"))?)
}

fn read_deploy_spec(path: &Path) -> Result<Value> {
    println!("cargo::rerun-if-changed={}", path.display());
    Ok(serde_saphyr::from_str(&fs::read_to_string(path)?)?)
}

/// Adds what is the same for every policy, or follows from its folder.
fn read_metadata(path: &Path, name: &str) -> Result<Value> {
    let mut metadata: Value = serde_saphyr::from_str(&fs::read_to_string(path)?)?;
    metadata["protocolVersion"] = json!("v1");
    metadata["executionMode"] = json!("kubewarden-wapc");
    let annotations = &mut metadata["annotations"];
    annotations["io.kubewarden.policy.title"] = json!(name);
    annotations["io.kubewarden.policy.version"] = json!(env!("CARGO_PKG_VERSION"));
    annotations["io.kubewarden.policy.license"] = json!(env!("CARGO_PKG_LICENSE"));
    annotations["plimsoll/audit-operation"] = json!("audit");
    Ok(metadata)
}
