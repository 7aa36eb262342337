//! `plimsoll check`.

use std::path::PathBuf;

use anyhow::{Error, Result};
use plimsoll_kit::Query;
use plimsoll_simulator::{Evaluator, Operation, Request, admit, errors, kubectl, naming};
use serde_json::Value;

use crate::cluster::Cluster;
use crate::input;
use crate::options::{ClusterArgs, Common};
use crate::outcome::Outcome;
use crate::output::verdicts::Verdicts;
use crate::policies::Policies;

pub fn run(
    common: &Common,
    manifests: &[PathBuf],
    namespace: Option<String>,
    cluster: &ClusterArgs,
) -> Result<Outcome> {
    let cluster = cluster.open(namespace.as_deref().unwrap_or("default"))?;
    let namespace =
        namespace.or(cluster.live().map(|live| live.default_namespace.clone())).unwrap_or("default".to_owned());
    let policies = common.policies(cluster.live().is_some())?;
    let lookups = cluster.lookups();
    let mut verdicts = Verdicts::new(common.output);
    for file in input::files_in(manifests)? {
        input::read_objects(&file, &mut |mut object| {
            kubectl::check_identity(&object).map_err(Error::msg)?;
            kubectl::default_namespace(&mut object, &namespace);
            if cluster.live().is_some() {
                fetch_stored(&cluster, &policies, &object).map_err(Error::msg)?;
            }
            let request = kubectl::apply(object, &cluster.store(), &namespace).map_err(Error::msg)?;
            let decision = admit(policies.all(), request, &lookups);
            verdicts.print(&decision)?;
            cluster.commit(decision);
            Ok(())
        })?;
    }
    Ok(verdicts.finish("manifest")?)
}

/// Reads the manifest's stored version, if it is of a kind that some policy would see.
fn fetch_stored(cluster: &Cluster, policies: &Policies, manifest: &Value) -> Result<(), String> {
    let mut request = Request::write(manifest.clone(), None)?;
    let is_seen = [Operation::Create, Operation::Update].into_iter().any(|operation| {
        request.operation = operation;
        policies.all().iter().any(|policy| policy.metadata().matches(&request))
    });
    if !is_seen || request.name.is_empty() {
        return Ok(());
    }
    let list = Query::all(naming::text(manifest, &["apiVersion"]), &request.kind.kind);
    let query = Query { namespace: Some(&request.namespace), name: Some(&request.name), ..list };
    match cluster.fetch(&query) {
        Err(error) if error != errors::not_installed(&query) => Err(errors::cause(&error).to_owned()),
        _ => Ok(()),
    }
}
