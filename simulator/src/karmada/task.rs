//! One controller's look at one template.

use super::objects::Template;
use super::scheduler::Choice;
use super::step::Step;
use super::{dependencies, detector, eviction, scheduler, works};
use crate::Store;

/// One of Karmada's controllers. They are listed in the order in which a change passes through them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Controller {
    /// Claims a template for a policy and keeps its binding in step, or removes the binding of a deleted one.
    Detector {
        /// Whether a user has written the template. A Lazy policy waits for that.
        by_user: bool,
    },
    /// Deletes the Works of a cluster that is leaving the fleet, whatever the binding says.
    Unjoin,
    /// Gives the binding its clusters and replicas.
    Scheduler,
    /// Sends the ConfigMaps, Secrets, ServiceAccounts and claims that the template's pods use after it.
    Dependencies,
    /// The binding controller: makes a Work for each cluster from the template as it is now, and deletes the others.
    Works,
    /// Ends the binding's eviction tasks once it runs in its new clusters.
    GracefulEviction,
}

/// A controller's turn to look at a template. Running one needlessly does no harm, as with the real controllers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Task {
    /// What it looks at, with its binding and Works.
    pub template: Template,
    /// Who looks.
    pub controller: Controller,
}

impl Task {
    /// What the controller would do on seeing `store`, which may be a cache that lags. Where only the real scheduler
    /// knows the clusters, `rank` names those to assume, best first; it may name none.
    ///
    /// An error names a policy, cluster or template that cannot be read.
    pub fn run(&self, store: &Store, rank: impl FnOnce(&Choice) -> Vec<String>) -> Result<Step, String> {
        let template = &self.template;
        match self.controller {
            Controller::Detector { by_user } => detector::detect(store, template, by_user),
            Controller::Unjoin => works::leave_unjoined(store, template),
            Controller::Scheduler => scheduler::schedule(store, template, rank),
            Controller::Dependencies => dependencies::distribute(store, template),
            Controller::Works => works::sync(store, template),
            Controller::GracefulEviction => eviction::finish(store, template),
        }
    }
}
