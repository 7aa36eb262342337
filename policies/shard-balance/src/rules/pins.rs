//! A cluster Secret keeps its pin, and asks for none that cannot work.

use plimsoll_kit::Verdict;

use super::advice::or_warn;
use super::secret_write::SecretWrite;
use crate::cluster_secret::{Pin, unreadable_weight};
use crate::registry::Registry;
use crate::shards::Shards;

pub fn warn_of_unreadable_weight(write: &mut SecretWrite) {
    let SecretWrite { request, own, verdict, .. } = write;
    let Some(weight) = unreadable_weight(request.object) else { return };
    if request.is_sweep || request.old.and_then(unreadable_weight) != Some(weight) {
        verdict.warn(format!("plimsoll/weight of cluster {own} is not a whole number, and is ignored."));
    }
}

/// `argocd cluster add --upsert` and `kubectl replace` drop what they did not send. An immutable Secret gets
/// its pin back too, as the API server refuses the write without it.
pub fn restore_dropped_pin(write: &mut SecretWrite) {
    let &Pin::Ours(shard) = write.stored_pin() else { return };
    if write.own.pin == Pin::Absent && write.own.is_editable {
        write.pin(shard);
        write.verdict.explain(format!("Cluster {} keeps shard {shard}, which this update left out.", write.own));
    }
}

pub fn deny_invalid_pin(write: &SecretWrite) -> Option<Verdict> {
    let (Pin::Negative(text) | Pin::Unreadable(text)) = &write.own.pin else { return None };
    if !write.changes_pin() {
        return None;
    }
    Some(Verdict::deny(format!(
        "The shard of cluster {} must be a whole number of 0 or more, not \"{}\". Correct it, or leave it out to have \
         one chosen.",
        write.own,
        text.chars().take(20).collect::<String>().escape_debug()
    )))
}

/// It passes, since Helm writes Secrets before it scales the controller.
pub fn warn_of_pin_beyond_last_shard(write: &mut SecretWrite) {
    let Some(shard) = write.own.pin.shard() else { return };
    let shards = Shards::find(write.cluster, write.namespace());
    let Some(shards) = or_warn(shards, &mut write.verdict).flatten() else { return };
    if shard >= shards.count {
        write.verdict.warn(format!(
            "Cluster {} is pinned to shard {shard}, but the last shard is {}, so shard 0 serves it. Scale the \
             controller up, or lower the pin.",
            write.own,
            shards.count - 1
        ));
    }
}

/// It passes, since the Secrets of one server can only be re-pinned one at a time.
pub fn warn_of_split_server(write: &mut SecretWrite) {
    let Some(asked) = write.own.pin.shard() else { return };
    let registry = Registry::read(write.cluster, write.namespace());
    let Some(registry) = or_warn(registry, &mut write.verdict) else { return };
    if let Some((other, shard)) = registry.pinned_siblings(&write.own).into_iter().find(|(_, shard)| *shard != asked) {
        write.verdict.warn(format!(
            "Cluster {} has the same server as {other} on shard {shard}, and Argo CD follows whichever was written \
             last. Pin both to shard {asked}.",
            write.own
        ));
    }
}
