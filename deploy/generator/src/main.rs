//! Derives what ships with the modules from their metadata. `make generate` and `make push` run it.

mod chart;
mod listing;
mod policy;
mod push;
mod release;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::policy::Policy;
use crate::release::Release;

const USAGE: &str = "usage: plimsoll-deploy generate NOW [REGISTRY] | push REGISTRY [ORAS FLAG]...";

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments[..] {
        ["generate", now, ref registry @ ..] if registry.len() <= 1 => {
            let release = Release::recorded()?.updated(now, registry.first().copied());
            generated(&release)?.iter().try_for_each(|(path, text)| Ok(fs::write(in_checkout(path), text)?))
        }
        ["push", registry, ref flags @ ..] => {
            let release = Release::recorded()?.with_registry(registry);
            Policy::all()?.iter().try_for_each(|policy| push::push(policy, &release, flags))
        }
        _ => bail!(USAGE),
    }
}

/// The path and text of each generated file.
fn generated(release: &Release) -> Result<Vec<(String, String)>> {
    let policies = Policy::all()?;
    let mut files = vec![
        yaml_file("deploy/chart/Chart.yaml", &chart::definition())?,
        yaml_file("deploy/chart/policies.yaml", &chart::facts(&policies))?,
        yaml_file(release::RECORD, &listing::of_suite(&policies, release))?,
    ];
    for policy in &policies {
        let path = format!("policies/{}/artifacthub-pkg.yml", policy.name);
        files.push(yaml_file(&path, &listing::of_policy(policy, release)?)?);
    }
    Ok(files)
}

fn yaml_file(path: &str, content: &impl Serialize) -> Result<(String, String)> {
    let yaml = serde_saphyr::to_string(content)?;
    Ok((path.to_owned(), format!("# Written by `make generate`. Do not edit.\n{yaml}")))
}

fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// A YAML file of the checkout; the default if there is none.
fn read_yaml<T: DeserializeOwned + Default>(path: &str) -> Result<T> {
    if !in_checkout(path).exists() {
        return Ok(T::default());
    }
    serde_saphyr::from_str(&fs::read_to_string(in_checkout(path))?).with_context(|| format!("in {path}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generated_files_match_the_policies() -> Result<()> {
        let mut files = generated(&Release::recorded()?)?;
        files.retain(|(path, text)| fs::read_to_string(in_checkout(path)).ok().as_ref() != Some(text));
        let stale: Vec<_> = files.iter().map(|(path, _)| path).collect();
        assert!(stale.is_empty(), "run `make generate`: {stale:?} no longer match the policies");
        Ok(())
    }
}
