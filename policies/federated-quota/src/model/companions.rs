//! Autoscalers and LimitRanges: objects that cost nothing themselves, but change what the
//! workloads beside them cost.

use std::collections::BTreeMap;
use std::fmt;

use k8s_openapi::api::core::v1::LimitRangeSpec;
use plimsoll_kit::autoscaler::AutoscalerSpec;
use plimsoll_kit::{GroupKind, Raw, Reference, Result, kinds};

/// The label of a companion's binding.
pub const LABEL: &str = "plimsoll/companion";

/// What one companion does to prices.
#[derive(Clone)]
pub enum Effect {
    /// An HPA. It leaves a workload at 0 replicas alone.
    Hpa(AutoscalerSpec),
    /// A KEDA ScaledObject. It also wakes a workload from 0.
    ScaledObject(AutoscalerSpec),
    /// A LimitRange.
    Defaults(LimitRangeSpec),
}

/// Whether objects of `kind` are companions.
pub fn is_companion(kind: GroupKind) -> bool {
    matches!(kind, kinds::HPA | kinds::SCALED_OBJECT | kinds::LIMIT_RANGE)
}

impl Effect {
    /// Reads the `spec` of an object of a kind that [is a companion](is_companion).
    pub fn read(kind: GroupKind, spec: &Raw) -> Result<Self> {
        Ok(match kind {
            kinds::HPA => Self::Hpa(spec.read()?),
            kinds::SCALED_OBJECT => Self::ScaledObject(spec.read()?),
            _ => Self::Defaults(spec.read()?),
        })
    }

    pub fn autoscaler(&self) -> Option<&AutoscalerSpec> {
        match self {
            Self::Hpa(autoscaler) | Self::ScaledObject(autoscaler) => Some(autoscaler),
            Self::Defaults(_) => None,
        }
    }

    /// Whether it can change the price of `workload`.
    pub fn concerns(&self, workload: &Reference) -> bool {
        self.autoscaler().is_none_or(|autoscaler| autoscaler.scales(workload))
    }

    /// Whether some workload can cost more with this effect than with `old`.
    pub fn may_exceed(&self, old: &Self) -> bool {
        match (self, old, self.autoscaler().zip(old.autoscaler())) {
            (Self::Defaults(new), Self::Defaults(old), _) => new != old,
            (_, _, Some((new, old))) => new.target != old.target || new.ceiling() > old.ceiling(),
            _ => true,
        }
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Hpa(autoscaler) => write!(f, "maxReplicas {}", autoscaler.ceiling()),
            Self::ScaledObject(autoscaler) => write!(f, "maxReplicaCount {}", autoscaler.ceiling()),
            Self::Defaults(_) => f.write_str("this LimitRange's defaults"),
        }
    }
}

/// The companions in one cluster.
#[derive(Default)]
pub struct Companions {
    pub limit_ranges: Vec<LimitRangeSpec>,
    /// By the name of their target.
    autoscalers: BTreeMap<String, Vec<Effect>>,
}

impl Companions {
    pub fn add(&mut self, effect: Effect) {
        match effect {
            Effect::Defaults(limit_range) => self.limit_ranges.push(limit_range),
            Effect::Hpa(ref spec) | Effect::ScaledObject(ref spec) => {
                self.autoscalers.entry(spec.target.name.clone()).or_default().push(effect);
            }
        }
    }

    /// The most replicas that an autoscaler here may give `workload`.
    pub fn ceiling(&self, workload: &Reference, is_stopped: bool) -> Option<u32> {
        let acts = |effect: &&Effect| effect.concerns(workload) && !(is_stopped && matches!(effect, Effect::Hpa(_)));
        let acting = self.autoscalers.get(&workload.name)?.iter().filter(acts);
        acting.filter_map(Effect::autoscaler).map(AutoscalerSpec::ceiling).max()
    }
}
