//! The objects or requests in a file, out of any lists that wrap them.

use std::path::Path;

use anyhow::{Context, Error, Result, anyhow};
use plimsoll_kit::GroupKind;
use plimsoll_simulator::{kubectl, naming};
use serde_json::Value;

use super::{Document, RepeatedKeys, quantities};

/// Visits each object of the file. As an API server would, it refuses a malformed kind or quantity.
pub fn read_objects(path: &Path, visit: &mut dyn FnMut(Value) -> Result<()>) -> Result<()> {
    super::read_with(path, RepeatedKeys::KeepLast, &mut |Document { value, source }| {
        unwrap(value, &mut |object| {
            let kind = naming::kind_of(&object);
            if is_mistyped(kind) {
                let error = anyhow!("no API server has the kind \"{}\"; check its spelling and case", kind.kind);
                return Err(source.blame(&["kind", kind.kind], error));
            }
            if let Some(fault) = quantities::first_malformed(&object) {
                return Err(source.blame(&[&fault.key, &fault.text], Error::msg(fault.message)));
            }
            visit(object)
        })
    })
}

/// No policy would see such an object, so it would pass, or count for nothing.
fn is_mistyped(kind: GroupKind) -> bool {
    let name = kind.kind;
    let has_wrong_case = name.starts_with(char::is_lowercase) || name.len() > 1 && !name.contains(char::is_lowercase);
    name.contains(|c: char| !c.is_ascii_alphanumeric() && c != '-') || kind.is_built_in() && has_wrong_case
}

fn unwrap(mut value: Value, visit: &mut dyn FnMut(Value) -> Result<()>) -> Result<()> {
    let Some(items) = kubectl::take_items(&mut value).map_err(Error::msg)? else { return visit(value) };
    (1..).zip(items).try_for_each(|(number, item)| unwrap(item, visit).with_context(|| format!("item {number}")))
}
