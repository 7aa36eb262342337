//! What can be wrong with a custom resource, and how to say so.

use std::fmt;
use std::mem::discriminant;

use plimsoll_kit::Failure;

use crate::component::DISABLE_ASYNC;
use crate::redis;

/// A flaw at a field path.
#[derive(PartialEq)]
pub struct Fault {
    field: String,
    flaw: Flaw,
}

#[derive(Clone, PartialEq)]
pub enum Flaw {
    NeitherFlagNorObject,
    BesideReplicas,
    IgnoresReplicas,
    OnStaging,
    InternalDatabases(Vec<&'static str>),
    NoCpu,
    NoMemory,
    Unreadable(Failure),
    AsyncOff,
    SharedRedis,
    /// The Secret that the operator is yet to create will have the flaw above.
    DefaultRedis,
    NotAnObject,
    Unknown,
    OutOfRange {
        found: String,
        least: &'static str,
        max: u32,
    },
    BelowMin {
        max: u32,
        min: u32,
    },
    Overridden {
        by: String,
        value: u32,
    },
}

impl Fault {
    pub fn new(field: String, flaw: Flaw) -> Self {
        Self { field, flaw }
    }

    /// Whether a LimitRange could mend it.
    pub fn lacks_request(&self) -> bool {
        matches!(self.flaw, Flaw::NoCpu | Flaw::NoMemory)
    }

    pub fn only_warns(&self) -> bool {
        matches!(self.flaw, Flaw::IgnoresReplicas | Flaw::NoMemory | Flaw::DefaultRedis | Flaw::Overridden { .. })
    }

    /// Whether an object with the faults `stored` is to be refused for gaining this one.
    pub fn blocks(&self, stored: &[Self]) -> bool {
        !self.only_warns() && !stored.iter().any(|old| old.field == self.field && old.flaw.covers(&self.flaw))
    }
}

impl Flaw {
    /// Whether `new` is this flaw still, so that a partial repair passes.
    fn covers(&self, new: &Self) -> bool {
        match (self, new) {
            (Self::InternalDatabases(old), Self::InternalDatabases(new)) => new.iter().all(|name| old.contains(name)),
            (Self::OutOfRange { .. }, Self::BelowMin { .. }) => true,
            _ => discriminant(self) == discriminant(new),
        }
    }
}

/// One sentence for each flaw, after all the fields that have it.
pub fn sentences(faults: &[Fault]) -> Vec<String> {
    let mut groups: Vec<(&Flaw, String)> = Vec::new();
    for Fault { field, flaw } in faults {
        match groups.iter_mut().find(|group| group.0 == flaw) {
            Some((_, fields)) => fields.extend([", ", field]),
            None => groups.push((flaw, field.clone())),
        }
    }
    groups.iter().map(|(flaw, fields)| format!("{fields}: {flaw}.")).collect()
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NeitherFlagNorObject => f.write_str("must be true, false or {minPods, maxPods, cpuPercent}"),
            Self::BesideReplicas => {
                f.write_str("excludes replicas, as both set the number of pods; remove one of them")
            }
            Self::IgnoresReplicas => f.write_str("makes the operator ignore replicas; remove one of them"),
            Self::OnStaging => f.write_str("the staging gateway cannot autoscale; remove the field"),
            Self::InternalDatabases(names) => write!(
                f,
                "needs external databases; move them out of 3scale and set spec.externalComponents.{} to true",
                names.join(", ."),
            ),
            Self::NoCpu => f.write_str("needs a CPU request to measure against; set resources.requests.cpu beside it"),
            Self::NoMemory => f.write_str(
                "with no memory request the HPA's memory metric fails, and it never scales down; \
                 set resources.requests.memory beside it",
            ),
            Self::Unreadable(failure) => failure.fmt(f),
            Self::AsyncOff => write!(
                f,
                "needs async mode, or the operator deletes the HPA; remove hpa or the annotation {DISABLE_ASYNC}"
            ),
            Self::SharedRedis => write!(
                f,
                "needs a Redis instance each for storage and queues, but {} and {} in Secret {} name two logical \
                 databases of one; move one of them or remove hpa",
                redis::STORAGE.url,
                redis::QUEUES.url,
                redis::SECRET,
            ),
            Self::DefaultRedis => write!(
                f,
                "the operator's default Secret {} shares one Redis, so it will be denied and the install will stall; \
                 create it with a Redis instance each for storage and queues, or remove hpa",
                redis::SECRET,
            ),
            Self::NotAnObject => {
                f.write_str(r#"must be a JSON object, such as {"minPods": 2, "maxPods": 8, "cpuPercent": 75}"#)
            }
            Self::Unknown => f.write_str("unknown key; use minPods, maxPods or cpuPercent"),
            Self::OutOfRange { found, least, max } => {
                write!(f, "must be a whole number from {least} to {max}, not {found}")
            }
            Self::BelowMin { max, min } => {
                write!(f, "{max} is below minPods, which is {min}; raise it or lower minPods")
            }
            Self::Overridden { by, value } => write!(f, "has no effect, as {by} is {value}; change it there"),
        }
    }
}
