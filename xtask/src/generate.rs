//! The files that follow from the policies' metadata.

use std::fs;

use anyhow::Result;
use serde::Serialize;

use crate::checkout::in_checkout;
use crate::policy::Packaging;
use crate::release::{self, Release};
use crate::{chart, listing, opa_deploy};

pub fn write(release: &Release) -> Result<()> {
    for (path, text) in generated(release)? {
        let path = in_checkout(&path);
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, text)?;
    }
    Ok(())
}

/// The path and text of each generated file.
fn generated(release: &Release) -> Result<Vec<(String, String)>> {
    let policies = Packaging::all()?;
    let mut files = vec![
        yaml_file("deploy/chart/Chart.yaml", &chart::definition())?,
        yaml_file("deploy/chart/policies.yaml", &chart::facts(&policies))?,
        yaml_file(release::RECORD, &listing::of_suite(&policies, release))?,
    ];
    for policy in &policies {
        let path = format!("policies/{}/artifacthub-pkg.yml", policy.name);
        files.push(yaml_file(&path, &listing::of_policy(policy, release)?)?);
    }
    for policy in policies.iter().filter(|policy| opa_deploy::suits(policy)) {
        let folder = format!("deploy/opa/{}", policy.name);
        files.push(yaml_file(&format!("{folder}/values.yaml"), &opa_deploy::values(policy, release))?);
        files.push(yaml_file(&format!("{folder}/rbac.yaml"), &opa_deploy::rbac(policy))?);
    }
    Ok(files)
}

fn yaml_file(path: &str, content: &impl Serialize) -> Result<(String, String)> {
    let yaml = serde_saphyr::to_string(content)?;
    Ok((path.to_owned(), format!("# Written by `make generate`. Do not edit.\n{yaml}")))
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
