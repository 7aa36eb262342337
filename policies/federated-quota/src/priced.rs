//! A manifest's price in one member after another. Most members of a workload have the same beside it.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use k8s_openapi::api::core::v1::LimitRangeSpec;
use plimsoll_kit::karmada::MemberCluster;
use plimsoll_kit::{Kind, Reference, Result, json};
use serde_json::Value;

use crate::member::{self, is_only_counted};
use crate::model::companions::Companions;
use crate::model::manifest::Manifest;
use crate::namespace::Namespace;
use crate::price::Member;
use crate::usage::Usage;

const RETAIN_LABEL: &str = "resourcetemplate.karmada.io/retain-replicas";

/// A manifest that remembers its last price.
pub struct Priced {
    tree: Value,
    workload: Reference,
    /// Whether a member that has no autoscaler would run nothing of it.
    is_stopped: bool,
    reads_status: bool,
    manifest: OnceCell<Rc<Manifest>>,
    last: RefCell<Option<LastPrice>>,
}

/// A price, and the [`Member`] that it is for.
struct LastPrice {
    limit_ranges: Vec<LimitRangeSpec>,
    status: Option<Value>,
    nodes: u32,
    ceiling: Option<u32>,
    price: Usage,
}

impl LastPrice {
    fn holds_in(&self, member: &Member) -> bool {
        let Self { limit_ranges, status, nodes, ceiling, .. } = self;
        *member == Member { limit_ranges, status: status.as_ref(), nodes: *nodes, ceiling: *ceiling }
    }
}

impl Priced {
    pub fn new(namespace: &Namespace, tree: Value) -> Self {
        let kinds = &namespace.settings.workload_kinds;
        let [api_version, kind, name] =
            [&tree["apiVersion"], &tree["kind"], &tree["metadata"]["name"]].map(|it| it.as_str().unwrap_or_default());
        let workload = Reference::of(Kind { api_version, name: kind }, name);
        // A member keeps its own count of a retained workload, whatever the manifest says.
        let is_stopped = kinds.replicas(&tree) == Some(0) && tree["metadata"]["labels"][RETAIN_LABEL] != "true";
        let reads_status = kinds.reads_status(workload.group_kind());
        Self { tree, workload, is_stopped, reads_status, manifest: OnceCell::new(), last: RefCell::default() }
    }

    /// As a Work would carry it.
    pub fn manifest(&self) -> Result<Rc<Manifest>> {
        if let Some(known) = self.manifest.get() {
            return Ok(known.clone());
        }
        let read = json::read_value(self.tree.clone())?;
        Ok(self.manifest.get_or_init(|| Rc::new(read)).clone())
    }

    /// Its price in `cluster`, beside `companions`, where that member reports `status` of it.
    pub fn price_in(
        &self,
        namespace: &Namespace,
        cluster: &str,
        companions: &Companions,
        status: Option<&Value>,
    ) -> Result<Usage> {
        let (kinds, status) = (&namespace.settings.workload_kinds, status.filter(|_| self.reads_status));
        let mut nodes = 0;
        if kinds.needs_nodes(self.workload.group_kind(), status) {
            // A cluster that has not said how many it has still has one.
            nodes = namespace.members()?.get(cluster).map_or(0, MemberCluster::nodes).max(1);
        }
        let ceiling = companions.ceiling(&self.workload, self.is_stopped);
        let member = Member { limit_ranges: &companions.limit_ranges, status, nodes, ceiling };
        if let Some(completed) = self.with_borrowed_template(namespace, cluster)? {
            return kinds.price(&completed, &member);
        }
        if let Some(last) = self.last.borrow().as_ref().filter(|last| last.holds_in(&member)) {
            return Ok(last.price.clone());
        }
        let price = kinds.price(&self.tree, &member)?;
        let (limit_ranges, status) = (companions.limit_ranges.clone(), status.cloned());
        self.last.replace(Some(LastPrice { limit_ranges, status, nodes, ceiling, price: price.clone() }));
        Ok(price)
    }

    /// An Argo Rollout may take its pod template from the workload that `spec.workloadRef` names.
    fn with_borrowed_template(&self, namespace: &Namespace, cluster: &str) -> Result<Option<Value>> {
        let Some(lender) = self.tree["spec"].get("workloadRef") else { return Ok(None) };
        let Ok(lender) = json::read_value::<Reference>(lender.clone()) else { return Ok(None) };
        if is_only_counted(lender.group_kind()) {
            return Ok(None);
        }
        let Some(lender) = namespace.template_among(&lender, 1)? else { return Ok(None) };
        let lent = member::overridden(namespace, cluster, lender.tree()?)?;
        let mut completed = self.tree.clone();
        completed["spec"]["template"] = lent["spec"]["template"].clone();
        Ok(Some(completed))
    }
}
