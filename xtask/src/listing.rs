//! Artifact Hub's package files.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use serde::Serialize;

use crate::policy::Packaging;
use crate::release::{Release, VERSION};

pub const DESCRIPTION: &str = "Admission policies that keep a multi-cluster fleet within its limits";

/// An artifacthub-pkg.yml. Artifact Hub takes the README from the same folder.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Package<'a> {
    name: &'a str,
    display_name: &'a str,
    description: &'a str,
    version: &'a str,
    created_at: &'a str,
    license: &'a str,
    keywords: BTreeSet<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    containers_images: Vec<Image<'a>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    annotations: BTreeMap<String, String>,
}

#[derive(Serialize)]
struct Image<'a> {
    name: &'a str,
    image: String,
}

pub fn of_suite<'a>(policies: &'a [Packaging], release: &'a Release) -> Package<'a> {
    let image = |policy: &Packaging| Some(Image { name: policy.name, image: release.image(policy.name)? });
    Package {
        name: "plimsoll",
        display_name: "Plimsoll",
        description: DESCRIPTION,
        version: VERSION,
        created_at: &release.created_at,
        license: env!("CARGO_PKG_LICENSE"),
        keywords: policies.iter().flat_map(keywords).collect(),
        containers_images: policies.iter().filter_map(image).collect(),
        annotations: release.annotations.clone(),
    }
}

pub fn of_policy<'a>(policy: &'a Packaging, release: &'a Release) -> Result<Package<'a>> {
    let required =
        |key| policy.annotation(key).with_context(|| format!("policies/{}/metadata.yml lacks {key}", policy.name));
    let metadata = &policy.metadata;
    let annotations = [
        ("kubewarden/mutation", metadata.mutating.to_string()),
        ("kubewarden/resources", required("io.artifacthub.resources")?.to_owned()),
        ("kubewarden/rules", serde_saphyr::to_string(&metadata.rules)?),
        ("kubewarden/contextAwareResources", serde_saphyr::to_string(&metadata.context_aware_resources)?),
    ];
    Ok(Package {
        name: policy.name,
        display_name: required("io.artifacthub.displayName")?,
        description: required("io.kubewarden.policy.description")?,
        keywords: keywords(policy).collect(),
        // Artifact Hub requires this name.
        containers_images: release
            .image(policy.name)
            .map(|image| Image { name: "policy", image })
            .into_iter()
            .collect(),
        annotations: annotations.into_iter().map(|(key, value)| (key.to_owned(), value)).collect(),
        ..of_suite(&[], release)
    })
}

fn keywords(policy: &Packaging) -> impl Iterator<Item = &str> {
    policy.annotation("io.artifacthub.keywords").into_iter().flat_map(|list| list.split(',')).map(str::trim)
}
