//! Giving each namespace of each target a worker.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, Mutex};

use futures::StreamExt;
use kube::ResourceExt;
use kube::api::DynamicObject;
use plimsoll_simulator::deploy::Target;
use tokio::sync::mpsc::{self, UnboundedSender};
use tokio::task::JoinSet;

use super::api::ResourceName;
use super::assignment::{Assignment, Duty, Lane};
use super::inbox::{DEBOUNCE, Key, Wake};
use super::mirror::{Change, Collection, Mirror};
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
        let mut homes: BTreeMap<String, BTreeSet<Key>> = BTreeMap::new();
        for (home, key) in mirror.list(None, |key, object| (object.home.clone(), key.clone())) {
            homes.entry(home).or_default().insert(key);
        }
        let visit = |members| {
            let mut duty = D::new(assign(sweeper, &lane, &mirror, members));
            async move { duty.pass(&[Wake::Lookup]).await }
        };
        futures::stream::iter(homes.into_values()).for_each_concurrent(NAMESPACES_AT_ONCE, visit).await;
    }
}

fn follow<D: Duty>(sweeper: &Arc<Sweeper>, target: &Target, tasks: &mut JoinSet<()>) {
    let lane = Lane::new(target);
    for collection in collections(sweeper, target) {
        tasks.spawn(dispatch::<D>(sweeper.clone(), lane.clone(), collection));
    }
}

/// Tells each change to the worker of the object's home, which lives as long as it has an object.
async fn dispatch<D: Duty>(sweeper: Arc<Sweeper>, lane: Arc<Lane>, collection: Collection) {
    let (sender, mut changes) = mpsc::unbounded_channel();
    let mirror = start_mirror(&sweeper, &lane.target, collection, Some(sender));
    let mut workers = JoinSet::new();
    let mut assignments: HashMap<String, Assignment> = HashMap::new();
    loop {
        tokio::select! {
            Some(Change { key, homes: [old_home, new_home] }) = changes.recv() => {
                if old_home != new_home && let Some(home) = old_home {
                    assignments[&home].members.lock().unwrap().remove(&key);
                    assignments[&home].inbox.post(Wake::Object(key.clone()), DEBOUNCE);
                }
                let Some(home) = new_home else { continue };
                let assignment = assignments.entry(home).or_insert_with_key(|home| {
                    let assignment = assign(&sweeper, &lane, &mirror, BTreeSet::new());
                    workers.spawn(work::<D>(assignment.clone(), home.clone()));
                    assignment
                });
                assignment.members.lock().unwrap().insert(key.clone());
                assignment.inbox.post(Wake::Object(key), DEBOUNCE);
            }
            Some(ended) = workers.join_next() => {
                let home = ended.expect("a worker does not panic");
                if assignments[&home].is_empty() {
                    assignments.remove(&home);
                } else {
                    // An object came as the worker was leaving.
                    workers.spawn(work::<D>(assignments[&home].clone(), home));
                }
            }
        }
    }
}

/// Returns `home` once no object is left there.
async fn work<D: Duty>(assignment: Assignment, home: String) -> String {
    let mut duty = D::new(assignment.clone());
    loop {
        duty.pass(&assignment.inbox.next().await).await;
        if assignment.is_empty() {
            return home;
        }
        tokio::time::sleep(D::REST.max(assignment.rest_earned())).await;
    }
}

fn assign(sweeper: &Arc<Sweeper>, lane: &Arc<Lane>, mirror: &Arc<Mirror>, members: BTreeSet<Key>) -> Assignment {
    let (members, inbox, busy) = (Arc::new(Mutex::new(members)), Arc::default(), Arc::default());
    Assignment { sweeper: sweeper.clone(), lane: lane.clone(), mirror: mirror.clone(), members, inbox, busy }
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
    changes: Option<UnboundedSender<Change>>,
) -> Arc<Mirror> {
    let (plan, annotation) = (sweeper.plan.clone(), target.namespace_annotation.clone());
    let home_of = move |object: &DynamicObject| {
        let namespace = match &annotation {
            Some(key) => object.annotations().get(key),
            None => object.metadata.namespace.as_ref(),
        };
        let home = namespace.cloned().unwrap_or_default();
        (object.metadata.deletion_timestamp.is_none() && plan.covers(&home)).then_some(home)
    };
    let mirror = Mirror::new(collection, changes);
    sweeper.cache.start(mirror.clone(), Vec::new(), home_of);
    mirror
}
