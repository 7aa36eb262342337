//! Seeded properties of federated-quota.

use std::collections::BTreeMap;

use fastrand::Rng;
use plimsoll_testing::{NativePolicy, Spy, admit, cluster, create, update};
use serde_json::{Value, json};

const CLUSTERS: [&str; 3] = ["east", "north", "west"];

fn policy() -> NativePolicy {
    NativePolicy::new(env!("CARGO_MANIFEST_DIR"), federated_quota::admit)
}

/// A Deployment with its placement.
#[derive(Clone, Debug)]
struct App {
    id: usize,
    created: u32,
    millicores: u64,
    is_divided: bool,
    /// By position in `CLUSTERS`; 0 where it does not run.
    shares: [u64; 3],
}

impl App {
    fn random(id: usize, rng: &mut Rng) -> Self {
        let (is_divided, each) = (rng.bool(), rng.u64(1..5));
        let mut shares = [0; 3].map(|_| if is_divided { rng.u64(0..5) } else { each * rng.u64(0..2) });
        shares[rng.usize(..3)] = each;
        Self { id, created: rng.u32(..6), millicores: 250 * rng.u64(1..9), is_divided, shares }
    }

    fn placed(&self) -> impl Iterator<Item = (usize, u64)> {
        self.shares.into_iter().enumerate().filter(|(_, share)| *share > 0)
    }

    fn replicas(&self) -> u64 {
        if self.is_divided { self.shares.iter().sum() } else { self.shares.into_iter().max().unwrap() }
    }

    fn template(&self, replicas: u64) -> Value {
        let container =
            json!({ "name": "app", "resources": { "requests": { "cpu": format!("{}m", self.millicores) } } });
        json!({
            "apiVersion": "apps/v1", "kind": "Deployment", "metadata": { "name": format!("app{}", self.id), "namespace": "n" },
            "spec": { "replicas": replicas, "template": { "spec": { "containers": [container] } } },
        })
    }

    fn binding(&self) -> Value {
        let clusters: Vec<_> =
            self.placed().map(|(at, share)| json!({ "name": CLUSTERS[at], "replicas": share })).collect();
        let scheduling = json!({ "replicaSchedulingType": if self.is_divided { "Divided" } else { "Duplicated" } });
        json!({
            "apiVersion": "work.karmada.io/v1alpha2", "kind": "ResourceBinding",
            "metadata": { "name": format!("app{}-deployment", self.id), "namespace": "n", "creationTimestamp": format!("2026-03-02T09:00:0{}Z", self.created) },
            "spec": {
                "resource": { "apiVersion": "apps/v1", "kind": "Deployment", "name": format!("app{}", self.id) },
                "replicas": self.replicas(), "clusters": clusters, "placement": { "replicaScheduling": scheduling },
                "replicaRequirements": { "resourceRequest": { "cpu": format!("{}m", self.millicores) } },
            },
        })
    }

    fn work(&self, at: usize) -> Value {
        let link = json!({ "resourcebinding.karmada.io/namespace": "n", "resourcebinding.karmada.io/name": format!("app{}-deployment", self.id) });
        json!({
            "apiVersion": "work.karmada.io/v1alpha1", "kind": "Work",
            "metadata": { "name": format!("app{}", self.id), "namespace": format!("karmada-es-{}", CLUSTERS[at]), "annotations": link },
            "spec": { "workload": { "manifests": [self.template(self.shares[at])] } },
        })
    }
}

/// In millicores.
#[derive(Debug)]
struct Quota {
    overall: u64,
    east: u64,
}

impl Quota {
    fn random(rng: &mut Rng) -> Self {
        let overall = 250 * rng.u64(0..120);
        Self { overall, east: if rng.bool() { overall } else { overall / 3 } }
    }

    fn object(&self) -> Value {
        let east = json!({ "clusterName": "east", "hard": { "cpu": format!("{}m", self.east) } });
        json!({
            "apiVersion": "policy.karmada.io/v1alpha1", "kind": "FederatedResourceQuota", "metadata": { "name": "q", "namespace": "n" },
            "spec": { "overall": { "cpu": format!("{}m", self.overall) }, "staticAssignments": [east] },
        })
    }

    fn holds(&self, usage: [u64; 3]) -> bool {
        usage.iter().sum::<u64>() <= self.overall && usage[0] <= self.east
    }
}

#[test]
fn a_reduction_is_never_denied() {
    let module = policy();
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let apps: Vec<_> = (0..4).map(|id| App::random(id, rng)).collect();
        let old = &apps[0];
        let (mut new, cap) = (App { millicores: rng.u64(1..=old.millicores), ..old.clone() }, rng.u64(0..5));
        new.shares = old.shares.map(|share| if old.is_divided { rng.u64(0..=share) } else { share.min(cap) });
        let mut unscheduled = new.binding();
        unscheduled["spec"]["clusters"] = old.binding()["spec"]["clusters"].take();
        let scale = |app: &App| json!({ "apiVersion": "autoscaling/v1", "kind": "Scale", "metadata": app.template(0)["metadata"], "spec": { "replicas": app.replicas() } });
        let mut scaled = update(&scale(old), &scale(&new));
        (scaled["resource"], scaled["subResource"]) =
            (json!({ "group": "apps", "version": "v1", "resource": "deployments" }), json!("scale"));

        let mut requests = vec![update(&old.template(old.replicas()), &new.template(new.replicas())), scaled];
        requests.extend([
            update(&old.binding(), &unscheduled),
            update(&unscheduled, &new.binding()),
            update(&old.binding(), &new.binding()),
        ]);
        requests.extend(old.placed().map(|(at, _)| update(&old.work(at), &new.work(at))));
        // Not even a failing cluster may stand in its way.
        let (_, lookups) =
            Spy::new(cluster(apps.iter().map(App::binding).chain([Quota::random(rng).object()])), Some(0));
        for request in requests {
            let decision = admit(&module, &lookups, request);
            assert!(decision.denial.is_none(), "seed {seed}: {decision:?}");
        }
    }
}

#[test]
fn a_grant_is_denied_exactly_when_it_does_not_fit() {
    let module = policy();
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let (quota, apps): (_, Vec<_>) = (Quota::random(rng), (0..3).map(|id| App::random(id, rng)).collect());
        let mut usage = [0, 1, 2].map(|at| apps.iter().map(|app| app.shares[at] * app.millicores).sum::<u64>());
        if apps[0].shares[0] == 0 {
            // It does not grow in east, so that assignment is not judged.
            usage = [0, usage[0] + usage[1], usage[2]];
        }
        let decision =
            admit(&module, &cluster(apps.iter().map(App::binding).chain([quota.object()])), create(&apps[0].binding()));
        assert_eq!(decision.denial.is_none(), quota.holds(usage), "seed {seed}: {decision:?}");
    }
}

/// A control plane in which a grant is judged at one step and stored at a later one.
struct Race {
    quota: Quota,
    granted: BTreeMap<usize, App>,
    /// By app and cluster, the version of the app that the Work was made of.
    works: BTreeMap<(usize, usize), App>,
}

impl Race {
    fn admits(&self, old: Option<Value>, new: &Value) -> bool {
        thread_local!(static MODULE: NativePolicy = policy());
        let works = self.works.iter().map(|(&(_, at), app)| app.work(at));
        let stored = cluster(self.granted.values().map(App::binding).chain(works).chain([self.quota.object()]));
        let request = old.map_or_else(|| create(new), |old| update(&old, new));
        MODULE.with(|module| admit(module, &stored, request)).denial.is_none()
    }

    /// The Works that do not yet match their binding.
    fn pending(&self) -> Vec<(usize, usize)> {
        let wanted = self.granted.values().flat_map(|app| app.placed().map(|(at, share)| ((app.id, at), share)));
        wanted
            .filter(|(key, share)| self.works.get(key).is_none_or(|sent| sent.shares[key.1] != *share))
            .map(|(key, _)| key)
            .collect()
    }

    fn dispatch(&mut self, (id, at): (usize, usize)) {
        let app = self.granted[&id].clone();
        if self.admits(self.works.get(&(id, at)).map(|sent| sent.work(at)), &app.work(at)) {
            self.works.insert((id, at), app);
        }
        assert!(self.quota.holds(self.usage(None)), "{:?} is breached by {:?}", self.quota, self.works);
    }

    /// What the Works ask, were all of `released` dispatched too.
    fn usage(&self, released: Option<&App>) -> [u64; 3] {
        let mut usage = released.map_or([0; 3], |app| app.shares.map(|share| share * app.millicores));
        for (&(_, at), app) in self.works.iter().filter(|(key, _)| released.is_none_or(|app| app.id != key.0)) {
            usage[at] += app.shares[at] * app.millicores;
        }
        usage
    }
}

#[test]
fn no_interleaving_dispatches_more_than_the_quota_and_what_fits_gets_out() {
    let mut held = 0;
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let mut race = Race { quota: Quota::random(rng), granted: BTreeMap::new(), works: BTreeMap::new() };
        let mut in_flight: Vec<App> = Vec::new();
        for _ in 0..60 {
            let id = rng.usize(..8);
            match rng.u8(..6) {
                0..3 if in_flight.iter().all(|app| app.id != id) => {
                    let old = race.granted.get(&id);
                    let grown = |old: &App| App { shares: old.shares.map(|share| share + share.min(1)), ..old.clone() };
                    let app = old.map_or_else(|| App::random(id, rng), grown);
                    in_flight.extend(race.admits(old.map(App::binding), &app.binding()).then_some(app));
                }
                3 if !in_flight.is_empty() => {
                    let app = in_flight.swap_remove(rng.usize(..in_flight.len()));
                    race.granted.insert(app.id, app);
                }
                _ => rng.choice(race.pending()).into_iter().for_each(|work| race.dispatch(work)),
            }
        }
        race.granted.extend(in_flight.into_iter().map(|app| (app.id, app)));
        let mut pending = race.pending();
        rng.shuffle(&mut pending);
        pending.into_iter().for_each(|work| race.dispatch(work));
        for (id, _) in race.pending() {
            assert!(!race.quota.holds(race.usage(Some(&race.granted[&id]))), "seed {seed}: app {id} fits but is held");
            held += 1;
        }
    }
    assert!(held > 40, "the seeds hardly race");
}
