//! A simulated Argo CD namespace, whose Secrets are written through the policy.

use std::f64::consts::TAU;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use fastrand::Rng;
use plimsoll_kit::Cluster;
use plimsoll_simulator::{Request, Store};
use plimsoll_testing::{NativePolicy, create, update};
use serde_json::{Value, json};

pub fn policy() -> NativePolicy {
    NativePolicy::new(env!("CARGO_MANIFEST_DIR"), shard_balance::admit)
}

pub fn controller(shards: usize) -> Value {
    let env = json!([{ "name": "ARGOCD_CONTROLLER_REPLICAS", "value": shards.to_string() }]);
    let labels = json!({ "app.kubernetes.io/component": "application-controller" });
    json!({
        "apiVersion": "apps/v1", "kind": "StatefulSet",
        "metadata": { "name": "controller", "namespace": "argocd", "labels": labels },
        "spec": { "replicas": shards, "template": { "spec": { "containers": [{ "env": env }] } } },
    })
}

fn server(cluster: usize) -> String {
    format!("https://api.cluster-{cluster}.test")
}

/// The Secret of a cluster, pinned by us if there is a `shard`.
pub fn secret(cluster: usize, shard: Option<usize>) -> Value {
    let (name, encode) = (format!("cluster-{cluster}"), |text: &str| BASE64_STANDARD.encode(text));
    let mut secret = json!({
        "apiVersion": "v1", "kind": "Secret",
        "metadata": { "name": name, "namespace": "argocd", "labels": { "argocd.argoproj.io/secret-type": "cluster" } },
        "data": { "name": encode(&name), "server": encode(&server(cluster)), "config": encode("fake-token") },
    });
    if let Some(shard) = shard.map(|shard| shard.to_string()) {
        secret["data"]["shard"] = encode(&shard).into();
        secret["metadata"]["annotations"]["plimsoll/shard"] = shard.into();
    }
    secret
}

pub fn application(index: usize, cluster: usize) -> Value {
    let metadata = json!({
        "name": format!("application-{index}"), "namespace": "argocd", "uid": format!("{index:036}"),
        "resourceVersion": "123456789", "generation": 7, "creationTimestamp": "2026-03-01T08:00:00Z",
        "labels": { "team": "shop" }, "finalizers": ["resources-finalizer.argocd.argoproj.io"],
    });
    let spec = json!({ "project": "default", "destination": { "server": server(cluster), "namespace": "shop" } });
    json!({ "apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": metadata, "spec": spec })
}

pub fn sweep_of(secret: &Value) -> Value {
    let mut annotated = secret.clone();
    annotated["metadata"]["annotations"]["plimsoll/sweep.shard-balance"] = "now".into();
    update(secret, &annotated)
}

fn payload(request: Value) -> String {
    json!({ "request": Request::from_review(request).unwrap(), "settings": {} }).to_string()
}

pub fn shard_of(secret: &Value) -> Option<usize> {
    let pin = BASE64_STANDARD.decode(secret["data"]["shard"].as_str()?).unwrap();
    Some(String::from_utf8(pin).unwrap().parse().unwrap())
}

/// How the clusters' weights are spread.
#[derive(Clone, Copy, Debug)]
pub enum Spread {
    /// Median 12, sigma 1.
    Lognormal,
    /// 1,000 divided by the rank.
    Zipf,
}

impl Spread {
    pub fn weights(self, clusters: usize, rng: &mut Rng) -> Vec<u64> {
        let weigh = |rank: usize| match self {
            Self::Lognormal => 12.0 * ((-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (TAU * rng.f64()).cos()).exp(),
            Self::Zipf => 1000.0 / rank as f64,
        };
        let mut weights: Vec<u64> = (1..=clusters).map(weigh).map(|weight| weight.round().max(1.0) as u64).collect();
        rng.shuffle(&mut weights);
        weights
    }
}

pub struct Fleet {
    pub secrets: Vec<Value>,
    /// Whether, throughout a sweep, the list lacks the latest write.
    pub lags: bool,
    /// Whether the policy keeps what it has read, as in an audit, for as long as the list stands still. It is much faster.
    pub remembers: bool,
    weights: Vec<u64>,
    shards: usize,
    policy: NativePolicy,
    lists: Store,
}

impl Fleet {
    /// Clusters pinned in turn, as when they were registered before their Applications. A user pinned the first few.
    pub fn new(weights: Vec<u64>, shards: usize, pinned_by_user: usize) -> Self {
        let weighed = |(cluster, weight): (usize, &u64)| {
            let mut secret = secret(cluster, Some(cluster % shards));
            if cluster < pinned_by_user {
                secret["metadata"]["annotations"] = json!({});
            }
            secret["metadata"]["annotations"]["plimsoll/weight"] = weight.to_string().into();
            secret
        };
        let secrets: Vec<Value> = weights.iter().enumerate().map(weighed).collect();
        let lists = secrets.iter().cloned().chain([controller(shards)]).collect();
        Self { secrets, lags: false, remembers: false, weights, shards, policy: policy(), lists }
    }

    pub fn scale(&mut self, shards: usize) {
        self.shards = shards;
        self.lists.insert(controller(shards));
    }

    /// Registers a cluster that has no Applications yet.
    pub fn add_cluster(&mut self) {
        let placed = self.admit(create(&secret(self.secrets.len(), None)), &Cluster::new(&self.lists));
        self.weights.push(1);
        self.secrets.push(placed.clone());
        self.lists.insert(placed);
    }

    /// Sweeps every Secret, in a random order, and counts those that changed.
    pub fn sweep(&mut self, rng: &mut Rng) -> usize {
        let mut order: Vec<usize> = (0..self.secrets.len()).collect();
        rng.shuffle(&mut order);
        let (mut order, mut changed, mut unlisted) = (order.into_iter(), 0, None);
        while let Some((cluster, swept)) = self.next_change(&mut order) {
            changed += 1;
            self.secrets[cluster] = swept.clone();
            let listed = if self.lags { unlisted.replace(swept) } else { Some(swept) };
            listed.into_iter().for_each(|secret| self.lists.insert(secret));
        }
        unlisted.into_iter().for_each(|secret| self.lists.insert(secret));
        changed
    }

    /// One pass of the sweeper: every sweep runs on one reading of the lists, and then those that would edit are sent
    /// with their notes. Counts them.
    pub fn sweep_with_notes(&mut self) -> usize {
        let cache = Cluster::new(&self.lists);
        let note_of = |secret| self.policy.validate_in(&payload(sweep_of(secret)), &cache).sweep_note;
        let notes: Vec<Option<String>> = self.secrets.iter().map(note_of).collect();
        // An engine that had to read the fleet would find none here, and move nothing.
        let engine = Store::from_iter([controller(self.shards)]);
        let mut written = 0;
        for (cluster, note) in notes.into_iter().enumerate() {
            let Some(note) = note else { continue };
            let mut request = sweep_of(&self.secrets[cluster]);
            request["object"]["metadata"]["annotations"]["plimsoll/sweep.shard-balance"] = note.into();
            let swept = self.admit(request, &Cluster::new(&engine));
            assert_ne!(shard_of(&swept), shard_of(&self.secrets[cluster]));
            self.secrets[cluster] = swept.clone();
            self.lists.insert(swept);
            written += 1;
        }
        written
    }

    /// The heaviest shard over max(mean load, heaviest cluster). Every cluster must be on a shard that exists.
    pub fn imbalance(&self) -> f64 {
        let mut loads = vec![0; self.shards];
        for (secret, weight) in self.secrets.iter().zip(&self.weights) {
            loads[shard_of(secret).unwrap()] += weight;
        }
        let (total, heaviest) = (self.weights.iter().sum::<u64>(), self.weights.iter().max().unwrap());
        let shards = self.shards as u64;
        (loads.iter().max().unwrap() * shards) as f64 / total.max(heaviest * shards) as f64
    }

    /// Sweeps until a Secret changes.
    fn next_change(&self, order: &mut impl Iterator<Item = usize>) -> Option<(usize, Value)> {
        let kept = Cluster::new(&self.lists);
        order.find_map(|cluster| {
            let fresh = Cluster::new(&self.lists);
            let swept = self.admit(sweep_of(&self.secrets[cluster]), if self.remembers { &kept } else { &fresh });
            (swept != self.secrets[cluster]).then_some((cluster, swept))
        })
    }

    fn admit(&self, request: Value, cluster: &Cluster) -> Value {
        let reply = self.policy.validate_in(&payload(request), cluster);
        assert!(reply.accepted, "{:?}", reply.message);
        serde_json::from_str(reply.mutated_object.unwrap().get()).unwrap()
    }
}
