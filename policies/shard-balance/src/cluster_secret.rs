//! What one cluster Secret says.

use std::fmt;

use plimsoll_kit::{GroupKind, Result, Secret, Source, Verdict};

use crate::go;

/// Stands for the name of the local cluster's Secret while it has none.
pub const NO_SECRET: &str = "(none)";
const LOCAL_SERVER: &str = "https://kubernetes.default.svc";
const SKIP_RECONCILE: &str = "argocd.argoproj.io/skip-reconcile";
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
    /// No shard serves the cluster.
    Negative(String),
    /// Argo CD ignores it.
    Unreadable(String),
}

impl Pin {
    fn of(secret: &Secret) -> Result<Self> {
        let text = secret.text("shard")?.unwrap_or_default();
        let ours = secret.metadata.annotations.get(OUR_PIN).and_then(shard_number);
        Ok(match shard_number(&text) {
            Some(shard) if ours == Some(shard) => Self::Ours(shard),
            Some(shard) => Self::Users(shard),
            // As a template renders a value that is not set.
            None if text.trim().is_empty() => Self::Absent,
            None if go::number(&text).is_some() => Self::Negative(text),
            None => Self::Unreadable(text),
        })
    }

    pub fn shard(&self) -> Option<usize> {
        match *self {
            Self::Ours(shard) | Self::Users(shard) => Some(shard),
            Self::Absent | Self::Negative(_) | Self::Unreadable(_) => None,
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
    /// What Argo CD's own methods shard by. A manifest has none.
    pub uid: Option<String>,
    pub pin: Pin,
    pub declared_weight: Option<u64>,
    /// Whether no shard reconciles the cluster.
    pub is_parked: bool,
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
            uid: (!metadata.uid.is_empty()).then(|| metadata.uid.clone()),
            pin: Pin::of(secret)?,
            declared_weight: metadata.annotations.get(WEIGHT).and_then(weight),
            is_parked: metadata.annotations.get(SKIP_RECONCILE).is_some_and(go::is_true),
            is_editable: !(is_external || metadata.is_skipped() || metadata.is_being_deleted()),
            is_immutable: secret.immutable,
        }))
    }

    /// The cluster that Argo CD runs in, which it serves even without a Secret.
    pub fn implicit_local() -> Self {
        Self {
            server: LOCAL_SERVER.to_owned(),
            secret: NO_SECRET.to_owned(),
            alias: String::new(),
            uid: Some(String::new()),
            pin: Pin::Absent,
            declared_weight: None,
            is_parked: false,
            is_editable: false,
            is_immutable: false,
        }
    }

    pub fn is_local(&self) -> bool {
        self.server == LOCAL_SERVER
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

fn shard_number(text: &str) -> Option<usize> {
    let shard = u64::try_from(go::number(text)?).ok()?;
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
