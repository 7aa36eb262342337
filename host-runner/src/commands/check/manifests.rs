//! Reading manifests, and writing them back with their edits.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use glob::Pattern;
use plimsoll_simulator::karmada::Template;
use plimsoll_simulator::naming::key_of;
use plimsoll_simulator::{Decision, kubectl};
use serde_json::Value;

use crate::input::{Content, Reader};
use crate::place::Place;

pub struct Manifest {
    /// With its namespace.
    pub object: Value,
    pub place: Place,
    names_namespace: bool,
}

/// `namespace` is for those that name none.
pub fn read(paths: &[PathBuf], excluded: &[Pattern], namespace: &str) -> Result<Vec<Manifest>> {
    let mut manifests = Vec::new();
    Reader { content: Content::Objects, excluded }.read_some(paths, &mut |mut object, place| {
        let names_namespace = !key_of(&object).0.is_empty();
        kubectl::default_namespace(&mut object, namespace);
        manifests.push(Manifest { object, place: place.clone(), names_namespace });
        Ok(())
    })?;
    Ok(manifests)
}

/// A warning for each manifest of an object that an earlier one describes.
pub fn repeated(manifests: &[Manifest]) -> Vec<String> {
    let (mut places, mut warnings) = (HashMap::new(), Vec::new());
    for Manifest { object, place, .. } in manifests {
        let template = Template::of(object);
        if let Some(earlier) = places.insert(template.clone(), place)
            && !template.name.is_empty()
        {
            warnings.push(format!(
                "{template} is given twice, at {earlier} and {place}; the second is applied over the first"
            ));
        }
    }
    warnings
}

/// Writes them all as YAML, to standard output for `-`.
pub fn write_edited(file: &Path, manifests: Vec<Manifest>, decisions: &[Decision]) -> Result<()> {
    let mut text = String::new();
    for (Manifest { object, names_namespace, .. }, decision) in manifests.into_iter().zip(decisions) {
        let mut edited = kubectl::with_edits(object, decision);
        if !names_namespace && let Some(Value::Object(metadata)) = edited.get_mut("metadata") {
            metadata.remove("namespace");
        }
        text.extend(["---\n", &serde_saphyr::to_string(&edited)?]);
    }
    if file == "-" {
        return Ok(io::stdout().write_all(text.as_bytes())?);
    }
    fs::write(file, text).with_context(|| file.display().to_string())
}
