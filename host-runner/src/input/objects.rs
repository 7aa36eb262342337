//! The objects or requests in a file, out of any lists that wrap them.

use std::path::Path;

use anyhow::{Context, Result};
use plimsoll_admission::naming::text;
use serde_json::Value;

use super::{Document, quantities};

/// Visits each object of the file. As an API server would, it refuses a malformed quantity.
pub fn read_objects(path: &Path, visit: &mut dyn FnMut(Value) -> Result<()>) -> Result<()> {
    super::read(path, &mut |Document { value, source }| {
        unwrap(value, &mut |object| {
            if let Some(fault) = quantities::first_malformed(&object) {
                return Err(source.blame(&[&fault.key, &fault.text], anyhow::anyhow!(fault.message)));
            }
            visit(object)
        })
    })
}

fn unwrap(mut value: Value, visit: &mut dyn FnMut(Value) -> Result<()>) -> Result<()> {
    let item_kind =
        text(&value, &["kind"]).strip_suffix("List").filter(|_| value.get("items").is_some()).map(str::to_owned);
    let (api_version, items) = match &item_kind {
        Some(_) => (value["apiVersion"].take(), value["items"].take()),
        None if value.is_array() => (Value::Null, value),
        None => return visit(value),
    };
    let items = match items {
        Value::Array(items) => items,
        Value::Null => Vec::new(),
        _ => anyhow::bail!("the items of a list must be a sequence"),
    };
    for (index, mut item) in items.into_iter().enumerate() {
        // The API server names the kind only on the list, as in DeploymentList.
        if let (Some(kind), Some(fields)) = (item_kind.as_deref().filter(|kind| !kind.is_empty()), item.as_object_mut())
        {
            fields.entry("kind").or_insert_with(|| kind.into());
            fields.entry("apiVersion").or_insert_with(|| api_version.clone());
        }
        unwrap(item, visit).with_context(|| format!("item {}", index + 1))?;
    }
    Ok(())
}
