//! The policy's settings.

use serde::Deserialize;

/// An HPA's counts are int32.
pub(crate) const MAX_REPLICAS: u32 = i32::MAX as u32;
pub(crate) const MAX_PERCENT: u32 = 100;

/// See the README.
#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Settings {
    pub(crate) require_external_databases: bool,
    shared_redis: SharedRedis,
    pub(crate) min_pods: UpTo<MAX_REPLICAS>,
    pub(crate) cpu_percent: UpTo<MAX_PERCENT>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            require_external_databases: true,
            shared_redis: SharedRedis::Allow,
            min_pods: UpTo(1),
            cpu_percent: UpTo(85),
        }
    }
}

impl Settings {
    pub(crate) fn denies_shared_redis(&self) -> bool {
        self.shared_redis == SharedRedis::Deny
    }
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum SharedRedis {
    Allow,
    Deny,
}

/// A whole number from 1 to `MAX`.
#[derive(Debug, Deserialize)]
#[serde(try_from = "u32")]
pub(crate) struct UpTo<const MAX: u32>(pub u32);

impl<const MAX: u32> TryFrom<u32> for UpTo<MAX> {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        if (1..=MAX).contains(&number) { Ok(Self(number)) } else { Err(format!("must be from 1 to {MAX}")) }
    }
}
