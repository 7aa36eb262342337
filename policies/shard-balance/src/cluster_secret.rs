//! What one cluster Secret says.

use std::fmt;

use plimsoll_kit::{GroupKind, Result, Secret, Source, Verdict};

const SECRET_TYPE: &str = "argocd.argoproj.io/secret-type";
const OUR_PIN: &str = "plimsoll/shard";
const WEIGHT: &str = "plimsoll/weight";
const EXTERNAL_SECRET: GroupKind = GroupKind::new("external-secrets.io", "ExternalSecret");
const EXTERNAL_SECRETS_HASH: &str = "reconcile.external-secrets.io/data-hash";

/// The mask keeps `config`, which holds the credentials, out of the module and of the engine's cache.
pub const CLUSTER_SECRETS: Source<Secret> =
    Source::new("v1", "Secret", &["data.name", "data.server", "data.shard", "immutable"])
        .labelled("argocd.argoproj.io/secret-type=cluster");

/// A Secret's `shard`.
#[derive(Clone, PartialEq, Eq)]
pub enum Pin {
    Absent,
    /// It agrees with our annotation.
    Ours(usize),
    Users(usize),
    /// Argo CD ignores what is not a whole number, and no shard serves a negative one.
    Invalid(String),
}

impl Pin {
    fn of(secret: &Secret) -> Result<Self> {
        let Some(text) = secret.text("shard")? else { return Ok(Self::Absent) };
        let ours = secret.metadata.annotations.get(OUR_PIN).and_then(shard_number);
        Ok(match shard_number(&text) {
            Some(shard) if ours == Some(shard) => Self::Ours(shard),
            Some(shard) => Self::Users(shard),
            None => Self::Invalid(text),
        })
    }

    pub fn shard(&self) -> Option<usize> {
        match *self {
            Self::Ours(shard) | Self::Users(shard) => Some(shard),
            Self::Absent | Self::Invalid(_) => None,
        }
    }

    /// Whether Argo CD reads both alike.
    pub fn means(&self, other: &Self) -> bool {
        self == other || self.shard().is_some() && self.shard() == other.shard()
    }
}

/// A cluster Secret. It displays as the cluster's name.
#[derive(Clone, PartialEq, Eq)]
pub struct ClusterSecret {
    /// What Argo CD keys its shards by. Never to be printed.
    pub server: String,
    /// The name of the Secret itself.
    pub secret: String,
    /// The name by which Applications may refer to the cluster.
    pub alias: String,
    pub pin: Pin,
    pub declared_weight: Option<u64>,
    pub is_editable: bool,
    /// Whether the API server refuses a change to its `data`.
    pub is_immutable: bool,
}

impl ClusterSecret {
    /// `None` for any other Secret.
    pub fn of(secret: &Secret) -> Result<Option<Self>> {
        let metadata = &secret.metadata;
        if !metadata.labels.is(SECRET_TYPE, "cluster") {
            return Ok(None);
        }
        // External Secrets hashes `data`, and after any edit asks its provider again at every reconcile.
        let is_external = metadata.annotations.has(EXTERNAL_SECRETS_HASH) || metadata.owner(EXTERNAL_SECRET).is_some();
        Ok(Some(Self {
            secret: metadata.name.clone(),
            alias: secret.text("name")?.unwrap_or_default(),
            server: secret.text("server")?.unwrap_or_default().trim_end_matches('/').to_owned(),
            pin: Pin::of(secret)?,
            declared_weight: metadata.annotations.get(WEIGHT).and_then(weight),
            is_editable: !(is_external || metadata.is_skipped() || metadata.is_being_deleted()),
            is_immutable: secret.immutable,
        }))
    }

    /// Whether the policy may choose this Secret's shard.
    pub fn is_ours_to_pin(&self) -> bool {
        self.is_editable && !self.is_immutable && matches!(self.pin, Pin::Absent | Pin::Ours(_))
    }

    /// Whether it is pinned beyond the last of `shards`.
    pub fn is_stranded(&self, shards: usize) -> bool {
        self.pin.shard().is_some_and(|shard| shard >= shards)
    }
}

impl fmt::Display for ClusterSecret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (alias, secret) = (self.alias.escape_debug(), &self.secret);
        if self.alias.is_empty() {
            f.write_str(secret)
        } else if secret.is_empty() || self.alias == *secret {
            write!(f, "{alias}")
        } else {
            write!(f, "{alias} (Secret {secret})")
        }
    }
}

/// Reads a pin as Go's `Atoi` does: `+1` and `01` are 1, and `1\n` is nothing.
fn shard_number(text: &str) -> Option<usize> {
    let shard = u64::try_from(text.parse::<i64>().ok()?).ok()?;
    Some(shard.min(u32::MAX.into()) as usize)
}

/// The cap keeps any sum of weights from overflowing.
fn weight(text: &str) -> Option<u64> {
    Some(text.trim().parse::<i64>().ok()?.clamp(1, 1 << 40).unsigned_abs())
}

/// The weight annotation, if it is there but not a whole number.
pub fn unreadable_weight(secret: &Secret) -> Option<&str> {
    secret.metadata.annotations.get(WEIGHT).filter(|text| weight(text).is_none())
}

/// Adds the edits that pin `secret` to `shard` and mark the pin as ours.
pub fn pin(verdict: &mut Verdict, secret: &Secret, shard: usize) {
    let number = shard.to_string();
    secret.set_text(verdict, "shard", &number);
    verdict.set(&["metadata", "annotations", OUR_PIN], number);
}
