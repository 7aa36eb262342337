//! Telling, with no look-up, that a write cannot be growth. Most are not, and they must not depend
//! on the cluster being readable.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::{LimitRangeItem, LimitRangeSpec};
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use plimsoll_kit::Result;

use crate::model::companions::{Effect, is_companion};
use crate::model::manifest::Manifest;
use crate::price::{Member, WorkloadKinds, count_of, is_only_counted};

/// More replicas than any workload has, and more nodes than any cluster.
const HIGH_CEILING: u32 = 1 << 30;

/// How one manifest can cost more than the one that it replaces.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Growth {
    None,
    /// It has more replicas of the same size.
    Count,
    /// Each replica is larger, or something else is. For a companion, others may cost more.
    Size,
}

/// The growth from `old` to `new`, whatever autoscalers and LimitRanges are beside them.
pub fn between(kinds: &WorkloadKinds, old: &Manifest, new: &Manifest) -> Result<Growth> {
    let kind = new.group_kind();
    if old.group_kind() != kind {
        return Ok(Growth::Size);
    }
    if old.spec.text() == new.spec.text() {
        return Ok(Growth::None);
    }
    if is_companion(kind) {
        let exceeds = Effect::read(kind, &new.spec)?.may_exceed(&Effect::read(kind, &old.spec)?);
        return Ok(if exceeds { Growth::Size } else { Growth::None });
    }
    if is_only_counted(kind) {
        return Ok(Growth::None);
    }
    if kinds.reruns_on_update(kind) {
        return Ok(Growth::Size);
    }

    // A price lies between those with no defaults and with huge ones, and likewise for a ceiling.
    let (old, new) = (old.tree()?, new.tree()?);
    let huge_defaults = [huge_defaults()];
    for (ceiling, growth) in [(Some(HIGH_CEILING), Growth::Size), (None, Growth::Count)] {
        for limit_ranges in [&[][..], &huge_defaults] {
            let member = Member { limit_ranges, status: None, nodes: HIGH_CEILING, ceiling };
            if !kinds.price(&new, &member)?.above(&kinds.price(&old, &member)?).is_empty() {
                return Ok(growth);
            }
        }
    }
    Ok(Growth::None)
}

/// Whether `manifest` costs more than its count, or would under an autoscaler.
pub fn has_pods(kinds: &WorkloadKinds, manifest: &Manifest) -> Result<bool> {
    let price = kinds.price(&manifest.tree()?, &Member { nodes: 1, ceiling: Some(1), ..Member::default() })?;
    Ok(price != count_of(manifest.group_kind()))
}

fn huge_defaults() -> LimitRangeSpec {
    let amounts = ["cpu", "memory", "ephemeral-storage"].map(|name| (name.to_owned(), Quantity("1P".to_owned())));
    let item =
        LimitRangeItem { type_: "Container".to_owned(), default: Some(BTreeMap::from(amounts)), ..Default::default() };
    LimitRangeSpec { limits: vec![item] }
}
