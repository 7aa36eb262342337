//! A file of settings: a map from policy names, or the chart's values.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use plimsoll_simulator::{Evaluator, GrantedKind, Rule};
use serde::Deserialize;
use serde_json::Value;

use super::policy::{Policy, Scope, position};
use crate::input::{self, Source};
use crate::output::print_warning;

/// Keys that only the chart's values have. The others are not read.
const CHART_KEYS: [&str; 4] = ["policies", "setup", "registry", "excludedNamespaces"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ChartValues {
    policies: Option<BTreeMap<String, ChartPolicy>>,
    excluded_namespaces: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ChartPolicy {
    /// YAML reads an unquoted `off` as false.
    mode: Value,
    #[serde(default)]
    settings: Value,
    namespaces: Option<Vec<String>>,
    extra_rules: Option<Vec<Rule>>,
    extra_lookups: Option<Vec<GrantedKind>>,
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

pub fn apply(file: &Path, policies: &mut [Policy]) -> Result<()> {
    let has_text = input::read(file, &mut |document| {
        let by_policy = document.value.as_object().context("expected a map from policy names to settings")?;
        if CHART_KEYS.iter().any(|key| by_policy.contains_key(*key)) {
            let values = ChartValues::deserialize(&document.value).context("not valid as the chart's values")?;
            return apply_values(values, policies, document.source);
        }
        by_policy.iter().try_for_each(|(name, settings)| configure(policies, name, settings, document.source).map(drop))
    })?;
    if !has_text {
        print_warning(&format!("{} is empty, so every setting has its default", input::name_of(file)));
    }
    Ok(())
}

fn apply_values(values: ChartValues, policies: &mut [Policy], source: Source) -> Result<()> {
    let excluded_namespaces = values.excluded_namespaces.unwrap_or_else(|| vec!["kube-system".to_owned()]);
    for policy in policies.iter_mut() {
        let namespaces = policy.metadata().deploy_spec().unwrap_or_default().namespaces;
        // A module that the command line adds is none of the chart's business.
        policy.scope =
            Scope { is_off: !policy.may_need_settings, namespaces, excluded_namespaces: excluded_namespaces.clone() };
    }
    for (name, chosen) in values.policies.unwrap_or_default() {
        if let Some(key) =
            chosen.others.keys().find(|key| !matches!(key.as_str(), "module" | "failurePolicy" | "sweep"))
        {
            return Err(source.blame(&[key], anyhow!("policies.{name} has the unknown key {key}")));
        }
        let is_off = chosen.mode == false || chosen.mode == "off";
        ensure!(
            is_off || chosen.mode == "monitor" || chosen.mode == "protect",
            "policies.{name}.mode must be off, monitor or protect"
        );
        let policy = configure(policies, &name, &chosen.settings, source)?;
        policy.scope.is_off = is_off;
        if let Some(namespaces) = chosen.namespaces {
            policy.scope.namespaces = namespaces;
        }
        let metadata = Arc::make_mut(&mut policy.metadata);
        metadata.rules.extend(chosen.extra_rules.unwrap_or_default());
        metadata.context_aware_resources.extend(chosen.extra_lookups.unwrap_or_default());
    }
    Ok(())
}

fn configure<'a>(policies: &'a mut [Policy], name: &str, settings: &Value, source: Source) -> Result<&'a mut Policy> {
    let index = position(policies, name).map_err(|error| source.blame(&[name], error))?;
    let given = || settings.as_object().into_iter().flatten();
    if let Some((key, _)) = given().find(|(key, value)| key.contains(':') && value.is_null()) {
        return Err(source
            .blame(&[key], anyhow!("settings of {name}: unknown key `{key}`; YAML needs a space after the colon")));
    }
    policies[index] = policies[index].with_settings(settings.clone()).map_err(|error| {
        let message = error.root_cause().to_string();
        // Before any list of the keys that were expected.
        let at_fault = message.split(", expected").next().unwrap_or_default();
        let key = given().find(|(key, _)| at_fault.contains(*key)).map_or(name, |(key, _)| key);
        source.blame(&[key], error)
    })?;
    for (key, _) in given().filter(|(_, value)| value.is_null()) {
        print_warning(&format!("the setting {key} of {name} is blank, so it has its default"));
    }
    Ok(&mut policies[index])
}
