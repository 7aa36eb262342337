//! What a team really has in the members, as their own quota controllers count it.

use std::thread::sleep;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use plimsoll_e2e::objects::{crd, karmada_policy, object};
use plimsoll_e2e::process::eventually;
use plimsoll_kit::Quantity;
use serde_json::{Map, Value, json};

use crate::manifests::quota_of;
use crate::team::Team;

/// What a denial by the quota names.
pub const QUOTA: &str = "federated-quota";

impl Team {
    /// A team with a quota of these `limits`, and in each member a ResourceQuota that only counts.
    pub fn metered(name: &str, limits: Value) -> Self {
        let team = Self::new(name);
        team.start_metering(&limits);
        team
    }

    pub fn start_metering(&self, limits: &Value) {
        let boundless: Map<_, _> = limits.as_object().unwrap().keys().map(|key| (key.clone(), json!("1P"))).collect();
        self.apply(&[quota_of(limits)]).ok();
        for member in &self.members {
            member.apply(&[object("v1", "ResourceQuota", "meter", json!({"hard": boundless}))]).ok();
        }
        for member in &self.members {
            let counted = || member.field("resourcequota/meter", "/status/used").as_object().map(Map::len);
            eventually(counted, |keys| *keys == Some(boundless.len()));
        }
    }

    /// Installs a custom kind with no operator, and waits until the scheduler knows that the members have it.
    pub fn define(&self, like: &Value) {
        let (api_version, kind) = (like["apiVersion"].as_str().unwrap(), like["kind"].as_str().unwrap());
        let definition = crd(api_version, kind, &format!("{}s", kind.to_lowercase()));
        for cluster in self.members.iter().chain([&**self]) {
            cluster.apply(std::slice::from_ref(&definition)).ok();
        }
        let served = || self.call("get clusters --output jsonpath={..apiEnablements..kind}").ok();
        eventually(|| served().split(' ').filter(|served| *served == kind).count(), |members| *members == 2);
    }

    /// What both members count under `key`.
    pub fn used(&self, key: &str) -> Quantity {
        let meters = self.in_members("resourcequota/meter", "/status/used");
        meters.as_array().unwrap().iter().map(|used| quantity(&used[key])).sum()
    }

    #[track_caller]
    pub fn await_usage(&self, key: &str, expected: &str) {
        eventually(|| self.used(key), |used| *used == quantity(&json!(expected)));
    }

    /// How many objects each member has that are neither finished nor on their way out.
    pub fn count(&self, resource: &str) -> [usize; 2] {
        let is_live =
            |it: &&Value| it["metadata"]["deletionTimestamp"].is_null() && it["status"]["phase"] != "Succeeded";
        self.members.each_ref().map(|member| member.list(resource).iter().filter(is_live).count())
    }

    #[track_caller]
    pub fn await_count(&self, resource: &str, expected: [usize; 2]) {
        eventually(|| self.count(resource), |seen| *seen == expected);
    }

    /// Applies `template`, which passes with a warning, and then never reaches a member.
    #[track_caller]
    pub fn assert_waits(&self, template: Value) {
        let (kind, name) = (template["kind"].as_str().unwrap(), template["metadata"]["name"].as_str().unwrap());
        self.apply(std::slice::from_ref(&template)).warns(&["does not fit"]);
        self.await_refusal(name, QUOTA);
        self.assert_stays(|| self.in_members(&format!("{kind}/{name}"), "/kind"), json!([null, null]));
    }

    /// Has Karmada rebuild every Work from its template, as a restart would, and watches that nothing comes of it.
    #[track_caller]
    pub fn assert_stays<T: PartialEq + std::fmt::Debug>(&self, observe: impl Fn() -> T, expected: T) {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_millis().to_string();
        let overriders = json!({"labelsOverrider": [{"operator": "add", "value": {"rebuilt": now}}]});
        self.apply(&[karmada_policy(
            "OverridePolicy",
            "rebuild",
            json!({"overrideRules": [{"overriders": overriders}]}),
        )])
        .ok();
        for _ in 0..3 {
            sleep(Duration::from_secs(2));
            assert_eq!(observe(), expected);
        }
    }

    #[track_caller]
    pub fn assert_pods_stay(&self, expected: [usize; 2]) {
        self.assert_stays(|| self.count("pods"), expected);
    }
}

/// An absent amount is zero.
pub fn quantity(written: &Value) -> Quantity {
    serde_json::from_value::<Option<Quantity>>(written.clone()).unwrap().unwrap_or_default()
}
