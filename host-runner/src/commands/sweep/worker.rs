//! Giving each namespace of each target a worker.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use futures::StreamExt;
use kube::ResourceExt;
use kube::api::DynamicObject;
use plimsoll_simulator::deploy::Target;
use tokio::sync::mpsc::{self, UnboundedSender};
use tokio::task::{AbortHandle, JoinSet};

use super::api::ResourceName;
use super::assignment::{Assignment, Duty, Lane};
use super::inbox::{DEBOUNCE, Inbox, Wake};
use super::mirror::{Collection, Key, Mirror};
use super::reports::Reports;
use super::sweeper::Sweeper;
use super::sweeps::Sweeps;

/// Enough to fill a lane's turns.
const NAMESPACES_AT_ONCE: usize = 8;

/// Adds a task to `tasks` for each collection that the policy sweeps or reports on. None ends.
pub fn follow_targets(sweeper: &Arc<Sweeper>, tasks: &mut JoinSet<()>) {
    for target in &sweeper.plan.sweep.targets {
        sweeper.metrics.expect_sweeps(&sweeper.plan.policy, &target.resource);
        follow::<Sweeps>(sweeper, target, tasks);
    }
    for target in &sweeper.plan.report {
        follow::<Reports>(sweeper, target, tasks);
    }
}

/// Looks at every object once, target after target.
pub async fn pass_once(sweeper: &Arc<Sweeper>) {
    for target in &sweeper.plan.sweep.targets {
        pass::<Sweeps>(sweeper, target).await;
    }
    for target in &sweeper.plan.report {
        pass::<Reports>(sweeper, target).await;
    }
}

async fn pass<D: Duty>(sweeper: &Arc<Sweeper>, target: &Target) {
    let lane = Lane::new(target);
    for collection in collections(sweeper, target) {
        let mirror = start_mirror(sweeper, target, collection, None);
        mirror.loaded().await;
        let namespaces = BTreeSet::from_iter(mirror.list(None, usize::MAX, |key, _| key.0.clone()));
        let visit = |namespace| {
            let mut duty = D::new(assign(sweeper, &lane, &mirror, namespace));
            async move { duty.pass(&[Wake::Lookup]).await }
        };
        futures::stream::iter(namespaces).for_each_concurrent(NAMESPACES_AT_ONCE, visit).await;
    }
}

fn follow<D: Duty>(sweeper: &Arc<Sweeper>, target: &Target, tasks: &mut JoinSet<()>) {
    let lane = Lane::new(target);
    for collection in collections(sweeper, target) {
        tasks.spawn(dispatch::<D>(sweeper.clone(), lane.clone(), collection));
    }
}

/// Tells each change to the worker of its namespace, which lives as long as there is an object there.
async fn dispatch<D: Duty>(sweeper: Arc<Sweeper>, lane: Arc<Lane>, collection: Collection) {
    let (sender, mut changes) = mpsc::unbounded_channel();
    let mirror = start_mirror(&sweeper, &lane.target, collection, Some(sender));
    let mut tasks = JoinSet::new();
    let mut workers: HashMap<String, (Arc<Inbox>, AbortHandle)> = HashMap::new();
    loop {
        let (namespace, name) = tokio::select! {
            Some(key) = changes.recv() => key,
            Some(Err(ended)) = tasks.join_next() => match ended.try_into_panic() {
                Ok(panic) => std::panic::resume_unwind(panic),
                Err(_aborted) => continue,
            },
        };
        if mirror.list(Some(&namespace), 1, |_, _| ()).is_empty() {
            workers.remove(&namespace).inspect(|(_, worker)| worker.abort());
            continue;
        }
        let (inbox, _) = workers.entry(namespace).or_insert_with_key(|namespace| {
            let assignment = assign(&sweeper, &lane, &mirror, namespace.clone());
            (assignment.inbox.clone(), tasks.spawn(work::<D>(assignment)))
        });
        inbox.post(Wake::Object(name), DEBOUNCE);
    }
}

async fn work<D: Duty>(assignment: Assignment) {
    let (inbox, mut duty) = (assignment.inbox.clone(), D::new(assignment));
    loop {
        duty.pass(&inbox.next().await).await;
        tokio::time::sleep(D::REST).await;
    }
}

fn assign(sweeper: &Arc<Sweeper>, lane: &Arc<Lane>, mirror: &Arc<Mirror>, namespace: String) -> Assignment {
    Assignment {
        sweeper: sweeper.clone(),
        lane: lane.clone(),
        mirror: mirror.clone(),
        namespace,
        inbox: Arc::default(),
    }
}

fn collections(sweeper: &Sweeper, target: &Target) -> Vec<Collection> {
    let within = |namespace| Collection {
        resource: ResourceName::Plural(target.resource.clone()),
        namespace,
        label_selector: target.labelled.clone(),
        field_selector: None,
    };
    if sweeper.plan.namespaces.is_empty() || target.namespace_annotation.is_some() {
        return vec![within(None)];
    }
    sweeper.plan.namespaces.iter().cloned().map(Some).map(within).collect()
}

/// A mirror of the objects whose writes the policy is sent.
fn start_mirror(
    sweeper: &Sweeper,
    target: &Target,
    collection: Collection,
    changes: Option<UnboundedSender<Key>>,
) -> Arc<Mirror> {
    let (plan, annotation) = (sweeper.plan.clone(), target.namespace_annotation.clone());
    let is_sent = move |object: &DynamicObject| {
        let namespace = match &annotation {
            Some(key) => object.annotations().get(key),
            None => object.metadata.namespace.as_ref(),
        };
        object.metadata.deletion_timestamp.is_none() && plan.covers(namespace.map_or("", String::as_str))
    };
    let mirror = Mirror::new(collection, changes);
    sweeper.cache.start(mirror.clone(), Vec::new(), is_sent);
    mirror
}
