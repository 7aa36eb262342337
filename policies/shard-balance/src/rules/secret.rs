//! A cluster Secret gets a pin, keeps it, and asks for none that cannot work.

use plimsoll_kit::{Cluster, Request, Result, Secret, Verdict};

use super::{advise, rebalance};
use crate::Settings;
use crate::controller::Shards;
use crate::fleet::Fleet;
use crate::planner::lightest;
use crate::registration::{Pin, Registration, pin, unreadable_weight};
use crate::registry::Registry;

pub fn judge(request: &Request<Secret>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let Some(mut own) = Registration::of(request.object)? else { return Ok(Verdict::allow()) };
    request.name.clone_into(&mut own.secret);
    // It can still be edited in the write that makes it immutable.
    own.is_immutable = request.old.is_some_and(|old| old.immutable);
    let old = request.old.map(Registration::of).transpose()?.flatten();
    let old_pin = old.as_ref().map_or(&Pin::Absent, |old| &old.pin);
    let mut write = Write { request, settings, cluster, own, verdict: Verdict::allow() };
    write.check_weight();
    if let (Pin::Absent, &Pin::Ours(shard), true) = (&write.own.pin, old_pin, write.own.is_editable) {
        write.restore(shard);
    }
    let own = &write.own;
    let is_repinned = !own.pin.means(old_pin);
    if let (Pin::Invalid(text), true) = (&own.pin, is_repinned) {
        return Ok(Verdict::deny(format!(
            "The shard of cluster {own} must be a whole number of 0 or more, not \"{}\". Correct it, or leave it out \
             to have one chosen.",
            text.chars().take(20).collect::<String>().escape_debug()
        )));
    }
    match &old {
        Some(old) if old.server == write.own.server => {
            if is_repinned {
                write.check_changed_pin();
            } else if request.is_sweep {
                rebalance::sweep(request, &write.own, settings, cluster, &mut write.verdict)?;
            }
        }
        // A Secret that gains the label, or another server, is as new to that cluster as one created.
        _ => write.register(is_repinned)?,
    }
    Ok(write.verdict)
}

/// A write of a cluster Secret, and the verdict so far.
struct Write<'a> {
    request: &'a Request<'a, Secret>,
    settings: &'a Settings,
    cluster: &'a Cluster<'a>,
    own: Registration,
    verdict: Verdict,
}

impl Write<'_> {
    fn check_weight(&mut self) {
        let weight = unreadable_weight(self.request.object);
        if weight.is_some() && (self.request.is_sweep || weight != self.request.old.and_then(unreadable_weight)) {
            let own = &self.own;
            self.verdict.warn(format!("plimsoll/weight of cluster {own} is not a whole number, and is ignored."));
        }
    }

    /// `argocd cluster add --upsert` and `kubectl replace` drop what they did not send. An immutable Secret gets
    /// its pin back too, as the API server refuses the write without it.
    fn restore(&mut self, shard: usize) {
        self.pin(shard);
        let own = &self.own;
        self.verdict.explain(format!("Cluster {own} keeps shard {shard}, which this update left out."));
    }

    fn register(&mut self, is_repinned: bool) -> Result<()> {
        if self.own.pin.shard().is_none() && !self.own.is_ours_to_pin() {
            return Ok(());
        }
        let namespace = self.request.namespace;
        let Some(shards) = Shards::find(self.cluster, namespace)? else { return Ok(()) };
        let registry = Registry::read(self.cluster, namespace)?;
        let sent = self.own.clone();
        match (sent.pin.shard(), rival(&registry, &sent, shards)) {
            (None, Some((_, shard))) => self.pin(shard),
            (None, None) => {
                let fleet = Fleet::listed(shards, namespace, self.settings, self.cluster)?;
                self.pin(lightest(&fleet.loads_without(&sent)));
            }
            (Some(_), Some((other, shard))) if self.request.old.is_some() && sent.is_ours_to_pin() => {
                self.pin(shard);
                self.verdict
                    .explain(format!("Cluster {sent} joins {other}, whose server it now has, on shard {shard}."));
            }
            (Some(asked), Some((other, shard))) => {
                let remedy = if awaits_placement(other, shards) {
                    "That shard is gone, so leave shard out, and the next sweep places both".to_owned()
                } else {
                    format!("Ask for {shard}, or leave shard out")
                };
                self.verdict = Verdict::deny(format!(
                    "Cluster {sent} asks for shard {asked}, but has the same server as {other} on shard {shard}, and \
                     Argo CD gives a server one shard. {remedy}."
                ));
            }
            (Some(_), None) if is_repinned => advise(&mut self.verdict, Ok(stranded(&sent, shards))),
            (Some(_), None) => {}
        }
        Ok(())
    }

    /// The Secrets of one server can only be re-pinned one at a time, so this never denies.
    fn check_changed_pin(&mut self) {
        let (own, namespace) = (&self.own, self.request.namespace);
        let Some(asked) = own.pin.shard() else { return };
        let shards = Shards::find(self.cluster, namespace);
        advise(&mut self.verdict, shards.map(|shards| stranded(own, shards?)));
        let disagreement = Registry::read(self.cluster, namespace).map(|registry| {
            let (other, shard) = pinned_siblings(&registry, own).find(|(_, shard)| *shard != asked)?;
            Some(format!(
                "Cluster {own} has the same server as {other} on shard {shard}, and Argo CD follows whichever was \
                 written last. Pin both to shard {asked}."
            ))
        });
        advise(&mut self.verdict, disagreement);
    }

    fn pin(&mut self, shard: usize) {
        pin(&mut self.verdict, self.request.object, shard);
        self.own.pin = Pin::Ours(shard);
    }
}

fn pinned_siblings<'a>(
    registry: &'a Registry,
    own: &'a Registration,
) -> impl Iterator<Item = (&'a Registration, usize)> {
    registry.siblings(own).filter_map(|other| Some((other, other.pin.shard()?)))
}

/// The Secret that has `own`'s server on another shard, a user's first, unless some Secret agrees with `own`.
fn rival<'a>(registry: &'a Registry, own: &'a Registration, shards: Shards) -> Option<(&'a Registration, usize)> {
    let has_ally = pinned_siblings(registry, own).any(|(_, shard)| Some(shard) == own.pin.shard());
    let rank = |other: &Registration| (other.is_ours_to_pin(), awaits_placement(other, shards));
    pinned_siblings(registry, own).min_by_key(|(other, _)| rank(other)).filter(|_| !has_ally)
}

/// Whether its pin is ours and beyond the last shard, so that the next sweep replaces it.
fn awaits_placement(secret: &Registration, shards: Shards) -> bool {
    secret.is_ours_to_pin() && secret.pin.shard() >= Some(shards.count)
}

/// A warning for a pin beyond the last shard. It passes, since Helm writes Secrets before it scales the controller.
fn stranded(own: &Registration, shards: Shards) -> Option<String> {
    let shard = own.pin.shard().filter(|&shard| shard >= shards.count)?;
    Some(format!(
        "Cluster {own} is pinned to shard {shard}, but the last shard is {}, so shard 0 serves it. Scale the \
         controller up, or lower the pin.",
        shards.count - 1
    ))
}
