//! Views of Karmada's objects, and what its controllers make of them.
//!
//! A template goes to the members in three steps. A propagation policy takes it ([`claim`]), the scheduler turns that
//! policy's [`Placement`] into clusters and replicas on its binding ([`schedule`]), and each cluster's Work gets the
//! template with those replicas, after [`Overrides`]. The model follows Karmada 1.18.

mod binding;
mod binding_status;
mod division;
mod member;
mod names;
mod overriders;
mod overrides;
mod patch;
mod placement;
mod propagation;
mod schedule;
mod selector;
mod spread;

pub use binding::*;
pub use binding_status::{BindingStatus, Condition, MemberStatus, Report};
pub use division::{Division, Tiebreak, divide};
pub use member::{CLUSTERS, ClusterSpec, ClusterStatus, MemberCluster};
pub use names::{EXECUTION_SPACE_PREFIX, binding_name, fnv, work_name};
pub use overrides::{CLUSTER_OVERRIDE_POLICIES, OVERRIDE_POLICIES, OverridePolicy, OverrideSpec, Overrides};
pub use placement::Placement;
pub use propagation::{
    CLAIMED_BY, CLAIMED_CLUSTER_WIDE_BY, CLUSTER_PROPAGATION_POLICIES, PROPAGATION_POLICIES, PropagationPolicy,
    PropagationSpec, claim,
};
pub use schedule::{Demand, Obstacle, Schedule, schedule};
