//! The objects or requests in a file, out of any lists that wrap them.

use std::path::Path;

use anyhow::{Context, Error, Result};
use plimsoll_admission::manifest;
use serde_json::Value;

use super::{Document, RepeatedKeys, quantities};

/// Visits each object of the file. As an API server would, it refuses a malformed quantity.
pub fn read_objects(path: &Path, visit: &mut dyn FnMut(Value) -> Result<()>) -> Result<()> {
    super::read_with(path, RepeatedKeys::KeepLast, &mut |Document { value, source }| {
        unwrap(value, &mut |object| {
            if let Some(fault) = quantities::first_malformed(&object) {
                return Err(source.blame(&[&fault.key, &fault.text], Error::msg(fault.message)));
            }
            visit(object)
        })
    })
}

fn unwrap(mut value: Value, visit: &mut dyn FnMut(Value) -> Result<()>) -> Result<()> {
    let Some(items) = manifest::take_items(&mut value).map_err(Error::msg)? else { return visit(value) };
    (1..).zip(items).try_for_each(|(number, item)| unwrap(item, visit).with_context(|| format!("item {number}")))
}
