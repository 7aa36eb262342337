//! `data.plimsoll.settings`: each policy's settings under its name, and two lists for the adapter.

use plimsoll_catalog::POLICIES;
use plimsoll_kit::{CatalogEntry, GroupKind};
use serde::Deserialize;
use serde_json::Value;

pub const PATH: &str = "data.plimsoll.settings";
pub const ABSENT_KINDS: &str = "absentKinds";
const ENABLED: &str = "enabled";

pub struct Settings<'a> {
    all: &'a Value,
    /// `None` enables every policy.
    enabled: Option<Vec<&'a str>>,
    absent_kinds: Vec<&'a str>,
}

impl<'a> Settings<'a> {
    pub const NONE_ENABLED: Self = Self { all: &Value::Null, enabled: Some(Vec::new()), absent_kinds: Vec::new() };

    /// Checks all but each policy's own, which the policy checks once it needs them. `None` if there are none.
    pub fn read(data: &'a Value) -> Result<Option<Self>, String> {
        let names = || POLICIES.iter().map(|policy| policy.name);
        let all = &data["plimsoll"]["settings"];
        check_known("data.plimsoll", keys("data.plimsoll", &data["plimsoll"])?, ["settings"])?;
        if all.is_null() {
            return Ok(None);
        }
        check_known(PATH, keys(PATH, all)?, names().chain([ABSENT_KINDS, ENABLED]))?;
        let list = |key| Option::<Vec<&str>>::deserialize(&all[key]).map_err(|error| format!("{PATH}.{key}: {error}"));
        let enabled = list(ENABLED)?;
        check_known(&format!("{PATH}.{ENABLED}"), enabled.iter().flatten().copied(), names())?;
        Ok(Some(Self { all, enabled, absent_kinds: list(ABSENT_KINDS)?.unwrap_or_default() }))
    }

    pub fn of(&self, policy: &CatalogEntry) -> &'a Value {
        &self.all[policy.name]
    }

    pub fn enables(&self, policy: &CatalogEntry) -> bool {
        self.enabled.as_ref().is_none_or(|enabled| enabled.contains(&policy.name))
    }

    /// A misspelt entry matches nothing, and the denial for the missing kind then gives the spelling.
    pub fn declares_absent(&self, kind: GroupKind) -> bool {
        self.absent_kinds.contains(&&*kind.to_string())
    }
}

fn keys<'a>(path: &str, map: &'a Value) -> Result<impl Iterator<Item = &'a str>, String> {
    if !map.is_object() && !map.is_null() {
        return Err(format!("{path} must be a map"));
    }
    Ok(map.as_object().into_iter().flatten().map(|(key, _)| &**key))
}

fn check_known<'a>(
    path: &str,
    mut found: impl Iterator<Item = &'a str>,
    known: impl IntoIterator<Item = &'a str>,
) -> Result<(), String> {
    let known: Vec<_> = known.into_iter().collect();
    match found.find(|name| !known.contains(name)) {
        Some(unknown) => Err(format!("{path} has the unknown name {unknown:?}, expected {}", known.join(", "))),
        None => Ok(()),
    }
}
