//! `preserveResourcesOnDeletion`, which Karmada copies from a policy to its bindings and their Works.

use plimsoll_kit::karmada::{BindingSpec, ConflictResolution};

/// The field, in all three.
pub const PRESERVE: &[&str] = &["spec", "preserveResourcesOnDeletion"];

/// Whether no propagation policy has had its say about takeover or preservation.
pub fn is_undecided(binding: &BindingSpec) -> bool {
    // Karmada writes `false` on a dependency's binding by itself.
    let is_chosen =
        binding.preserve_resources_on_deletion.is_some_and(|preserve| preserve || !binding.is_only_a_dependency());
    binding.conflict_resolution != ConflictResolution::Overwrite && !is_chosen
}
