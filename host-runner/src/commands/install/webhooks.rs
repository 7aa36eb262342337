//! The webhooks of the chart's own policy server.

use std::time::Duration;

use anyhow::Result;
use hyper::Uri;
use serde::Deserialize;
use serde_json::{Value, json};

use super::objects::{Kind, Objects, decode, encode, items, name_of};
use crate::commands::sweep::probe;

const MUTATING: Kind = Kind::cluster_wide("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration");
const VALIDATING: Kind = Kind::cluster_wide("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration");

/// API servers follow the configurations through a watch, and do not tell when they have caught up.
const PROPAGATION: Duration = Duration::from_secs(1);

/// Begins the name of a webhook that is being tried.
const TRIAL: &str = "trial.";

/// All the webhooks of a release.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Webhooks {
    /// Of both configurations.
    name: String,
    mutating: Vec<Value>,
    validating: Vec<Value>,
}

impl Webhooks {
    /// The release's registered webhooks whose policies stay on. A new pod would answer the others with a 404.
    pub async fn registered_that_stay(&self, guarded: &Objects) -> Result<Self> {
        let has_policy = |webhooks: &[Value], of: &Value| webhooks.iter().any(|it| policy_of(it) == policy_of(of));
        let mut kept = Self { name: self.name.clone(), ..Self::default() };
        for (kind, is_mutating) in [(MUTATING, true), (VALIDATING, false)] {
            let configurations = guarded.list(kind, &guarded.of_release()).await?;
            for webhook in configurations.iter().flat_map(|configuration| items(&configuration["webhooks"])) {
                let will_mutate = has_policy(&self.mutating, webhook);
                let stays = will_mutate || has_policy(&self.validating, webhook);
                if !stays || is_trial(webhook) || kept.all().any(|other| other["name"] == webhook["name"]) {
                    continue;
                }
                // A validating webhook may return no patch, so if either pod may return one, it must mutate.
                let list = if is_mutating || will_mutate { &mut kept.mutating } else { &mut kept.validating };
                list.push(webhook.clone());
            }
        }
        Ok(kept)
    }

    /// These, and a copy of each of `planned` that sees only the dry runs, and fails them if it gets no answer.
    pub fn with_trials_of(&self, planned: &Self) -> Self {
        let mut trials = planned.clone();
        let is_dry_run = format!("request.?name.orValue('') == '{}' && request.?dryRun.orValue(false)", probe::NAME);
        for webhook in trials.all_mut() {
            webhook["name"] = format!("{TRIAL}{}", webhook["name"].as_str().unwrap_or_default()).into();
            webhook["failurePolicy"] = "Fail".into();
            let only_dry_runs = json!({"name": "trial", "expression": is_dry_run});
            webhook["matchConditions"] = [&[only_dry_runs], items(&webhook["matchConditions"])].concat().into();
        }
        trials.mutating.extend_from_slice(&self.mutating);
        trials.validating.extend_from_slice(&self.validating);
        trials
    }

    pub fn fail_closed(&mut self, is_chosen: impl Fn(&str) -> bool) {
        for webhook in self.all_mut().filter(|webhook| policy_of(webhook).is_some_and(&is_chosen)) {
            webhook["failurePolicy"] = "Fail".into();
        }
    }

    /// The hosts of those that go by URL.
    pub fn hosts(&self) -> Vec<String> {
        let urls = self.all().filter_map(|webhook| webhook["clientConfig"]["url"].as_str()?.parse::<Uri>().ok());
        urls.filter_map(|url| Some(url.host()?.trim_matches(['[', ']']).to_owned())).collect()
    }

    /// The same webhooks, which trust `authority` as well as what they did.
    pub fn trusting(&self, authority: &str) -> Self {
        let mut trusting = self.clone();
        for webhook in trusting.all_mut() {
            let field = &mut webhook["clientConfig"]["caBundle"];
            let bundle = decode(field).unwrap_or_default();
            if !bundle.contains(authority) {
                *field = encode(format!("{}\n{bundle}", authority.trim_end())).into();
            }
        }
        trusting
    }

    /// Makes these the release's only webhooks. The others go last, so that no write passes between the two.
    pub async fn register(&self, guarded: &Objects) -> Result<()> {
        let kinds = [(MUTATING, &self.mutating), (VALIDATING, &self.validating)];
        let mut others = Vec::new();
        for (kind, webhooks) in kinds {
            let stored = guarded.list(kind, &guarded.of_release()).await?;
            let names = stored.iter().map(name_of).filter(|name| webhooks.is_empty() || *name != self.name);
            others.extend(names.map(|name| (kind, name.to_owned())));
        }
        for (kind, webhooks) in kinds.into_iter().filter(|(_, webhooks)| !webhooks.is_empty()) {
            guarded.apply(kind, &self.name, json!({"webhooks": webhooks})).await?;
            tokio::time::sleep(PROPAGATION).await;
        }
        for (kind, name) in others {
            guarded.delete(kind, &name).await?;
            tokio::time::sleep(PROPAGATION).await;
        }
        Ok(())
    }

    fn all(&self) -> impl Iterator<Item = &Value> {
        self.mutating.iter().chain(&self.validating)
    }

    fn all_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.mutating.iter_mut().chain(&mut self.validating)
    }
}

fn is_trial(webhook: &Value) -> bool {
    webhook["name"].as_str().is_some_and(|name| name.starts_with(TRIAL))
}

/// The end of its path, `/validate/<policy>`.
fn policy_of(webhook: &Value) -> Option<&str> {
    let client = &webhook["clientConfig"];
    client["url"].as_str().or(client["service"]["path"].as_str())?.rsplit('/').next()
}
