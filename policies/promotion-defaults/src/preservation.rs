//! `preserveResourcesOnDeletion`, which Karmada copies from a policy to its bindings and their Works.

use plimsoll_kit::karmada::{BindingSpec, ConflictResolution};
use plimsoll_kit::{GroupKind, kinds};

/// The field, in all three.
pub const PRESERVE: &[&str] = &["spec", "preserveResourcesOnDeletion"];

/// What a binding means for a Work that has taken over a member's object.
#[derive(Clone, Copy, PartialEq)]
pub enum Preservation {
    /// Its policy has set the field to this.
    Chosen(bool),
    /// Its policy is a takeover that goes without, and was warned or skipped when it was written.
    Waived,
    /// It would leave an evicted copy running beside the new one.
    ConflictsWithFailover,
    /// No policy has had its say.
    Open,
}

impl Preservation {
    pub fn of(binding: &BindingSpec) -> Self {
        match binding.preserve_resources_on_deletion {
            Some(true) => return Self::Chosen(true),
            // Karmada writes `false` on a dependency's binding by itself.
            Some(false) if !binding.is_only_a_dependency() => return Self::Chosen(false),
            _ => {}
        }
        let kind = binding.resource.group_kind();
        if binding.failover.is_on() {
            if may_run_pods(kind) { Self::ConflictsWithFailover } else { Self::Open }
        } else if binding.conflict_resolution == ConflictResolution::Overwrite && kind != kinds::NAMESPACE {
            Self::Waived
        } else {
            Self::Open
        }
    }
}

/// A second copy of a claim, a Secret or a Namespace does no harm, and the original may be all that there is.
fn may_run_pods(kind: GroupKind) -> bool {
    match kind.group {
        "" => matches!(kind.kind, "Pod" | "ReplicationController"),
        "policy" | "autoscaling" => false,
        group => !matches!(
            group,
            "apiextensions.k8s.io" | "networking.k8s.io" | "rbac.authorization.k8s.io" | "storage.k8s.io"
        ),
    }
}
