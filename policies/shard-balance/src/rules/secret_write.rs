//! A write of a cluster Secret, and the verdict so far.

use plimsoll_kit::{Cluster, Request, Result, Secret, Verdict};

use crate::cluster_secret::{self, ClusterSecret, Pin};
use crate::settings::Settings;

pub struct SecretWrite<'a> {
    pub request: &'a Request<'a, Secret>,
    pub settings: &'a Settings,
    pub cluster: &'a Cluster<'a>,
    /// With the edits so far.
    pub own: ClusterSecret,
    stored: Option<ClusterSecret>,
    pub verdict: Verdict,
}

impl<'a> SecretWrite<'a> {
    /// `None` for any other Secret.
    pub fn of(request: &'a Request<Secret>, settings: &'a Settings, cluster: &'a Cluster<'a>) -> Result<Option<Self>> {
        let Some(mut own) = ClusterSecret::of(request.object)? else { return Ok(None) };
        request.name.clone_into(&mut own.secret);
        // It can still be edited in the write that makes it immutable.
        own.is_immutable = request.old.is_some_and(|old| old.immutable);
        let stored = request.old.map(ClusterSecret::of).transpose()?.flatten();
        Ok(Some(Self { request, settings, cluster, own, stored, verdict: Verdict::allow() }))
    }

    pub fn namespace(&self) -> &'a str {
        self.request.namespace
    }

    /// A Secret that gains the label, or another server, is as new to that cluster as one created.
    pub fn is_new_cluster(&self) -> bool {
        self.stored.as_ref().is_none_or(|stored| stored.server != self.own.server)
    }

    pub fn stored_pin(&self) -> &Pin {
        self.stored.as_ref().map_or(&Pin::Absent, |stored| &stored.pin)
    }

    pub fn changes_pin(&self) -> bool {
        !self.own.pin.means(self.stored_pin())
    }

    pub fn pin(&mut self, shard: usize) {
        cluster_secret::pin(&mut self.verdict, self.request.object, shard);
        self.own.pin = Pin::Ours(shard);
    }
}
