//! A write to a workload, and the autoscalers that it meets.

use plimsoll_kit::autoscaler::{Autoscaler, CRON_FEDERATED_HPAS, FEDERATED_HPAS, HPAS, SCALED_OBJECTS};
use plimsoll_kit::karmada::{self, Binding};
use plimsoll_kit::{Cluster, GroupKind, Metadata, Request, Result, Source, kinds};

use crate::scaler::Scaler;
use crate::workload::{Workload, is_claimed_template, replicas};
use crate::{Settings, retention};

pub struct Write<'a> {
    pub request: &'a Request<'a, Workload>,
    pub settings: &'a Settings,
    pub cluster: &'a Cluster<'a>,
    /// The stored count. On a CREATE it is the one sent.
    pub stored: Option<i64>,
    pub sent: Option<i64>,
    /// Whether Karmada propagates the workload from here.
    pub is_template: bool,
    /// The autoscalers that Karmada propagates with it.
    pub member_scalers: Vec<Scaler>,
}

impl<'a> Write<'a> {
    /// `None` if the object is no workload that an autoscaler would scale.
    pub fn of(
        request: &'a Request<'a, Workload>,
        settings: &'a Settings,
        cluster: &'a Cluster<'a>,
    ) -> Result<Option<Self>> {
        let stored_version = request.old.unwrap_or(request.object);
        let (Ok(stored), Ok(sent)) = (replicas(stored_version), replicas(request.object)) else {
            return Ok(None);
        };
        let is_built_in = matches!(request.kind, kinds::DEPLOYMENT | kinds::STATEFUL_SET | kinds::REPLICA_SET);
        let has_count = is_built_in || sent.is_some() || stored.is_some();
        // Its Deployment resizes it in every rollout.
        let is_rolled =
            request.kind == kinds::REPLICA_SET && request.object.metadata.owner(kinds::DEPLOYMENT).is_some();
        if !has_count || is_rolled {
            return Ok(None);
        }

        let mut write =
            Self { request, settings, cluster, stored, sent, is_template: false, member_scalers: Vec::new() };
        // A replace drops the claim until Karmada renews it.
        write.is_template = is_claimed_template(&stored_version.metadata)
            || write.is_propagated(request.kind, request.name, write.metadata())?;
        if write.is_template {
            write.member_scalers = write.find_member_scalers()?;
        }
        Ok(Some(write))
    }

    /// The `metadata` that was sent.
    pub fn metadata(&self) -> &'a Metadata {
        &self.request.object.metadata
    }

    /// The workload as it is stored. On a CREATE it is the one sent.
    pub fn stored_version(&self) -> &'a Workload {
        self.request.old.unwrap_or(self.request.object)
    }

    pub fn changes_count(&self) -> bool {
        self.sent != self.stored
    }

    /// The workload's binding.
    pub fn binding(&self) -> Result<Option<Binding>> {
        karmada::binding_of_template(self.cluster, self.request.kind, self.request.namespace, self.request.name)
    }

    /// The first autoscaler that sets this workload's count, and that `is_wanted`.
    pub fn first_scaler(&self, is_wanted: impl Fn(&Scaler) -> bool) -> Result<Option<Scaler>> {
        if let Some(scaler) = self.member_scalers.iter().find(|scaler| is_wanted(scaler)) {
            return Ok(Some(scaler.clone()));
        }
        let sources = if self.is_template { [FEDERATED_HPAS, CRON_FEDERATED_HPAS] } else { [HPAS, SCALED_OBJECTS] };
        for source in &sources {
            let found = self.find(source)?.into_iter().find(|scaler| !scaler.is_suspended() && is_wanted(scaler));
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn find(&self, source: &Source<'static, Autoscaler>) -> Result<Vec<Scaler>> {
        Scaler::find(self.cluster, source, self.request.namespace, &self.request.reference())
    }

    /// On Karmada's control plane, an HPA or a ScaledObject does nothing until it is propagated.
    fn find_member_scalers(&self) -> Result<Vec<Scaler>> {
        let mut propagated = Vec::new();
        for scaler in [self.find(&HPAS)?, self.find(&SCALED_OBJECTS)?].into_iter().flatten() {
            // Kubernetes then looks in the core group, and Karmada does not pass the HPA's complaint on.
            let cannot_find_target = scaler.kind == kinds::HPA && scaler.object.spec.target.api_version.is_empty();
            if !cannot_find_target && self.is_propagated(scaler.kind, &scaler.name, &scaler.object.metadata)? {
                propagated.push(scaler);
            }
        }
        Ok(propagated)
    }

    fn is_propagated(&self, kind: GroupKind, name: &str, object: &Metadata) -> Result<bool> {
        if is_claimed_template(object) {
            return Ok(true);
        }
        // Deleting a propagation policy takes its claims, and leaves what it placed running. Only a
        // workload that we retain is worth the look-up.
        if !retention::is_ours(self.metadata()) {
            return Ok(false);
        }
        let binding = karmada::binding_of_template(self.cluster, kind, self.request.namespace, name)?;
        Ok(binding.is_some_and(|binding| !binding.spec.clusters.is_empty()))
    }
}
