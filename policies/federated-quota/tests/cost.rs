//! What the quota reads in Kubewarden: the same few objects at any size, from a bounded number of watches.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use plimsoll_kit::{GroupKind, Host, Query, kinds};
use plimsoll_simulator::karmada::{Karmada, Unchecked};
use plimsoll_simulator::naming::{key_of, kind_of};
use plimsoll_simulator::rehearsal::QUOTA;
use plimsoll_simulator::{Request, admit_by};
use plimsoll_testing::{Decision, Lookups, NativePolicy, Store, sweep};
use serde_json::{Value, json};

#[derive(Debug, Default)]
struct Reads {
    /// How many objects the lists held.
    listed: usize,
    gets: usize,
    /// Each distinct list.
    watches: BTreeSet<String>,
}

struct Kubewarden {
    store: Store,
    reads: Arc<Mutex<Reads>>,
}

impl Host for Kubewarden {
    fn look_up(&self, query: &Query) -> Result<Vec<u8>, String> {
        let query = Query { namespace: query.namespace.filter(|_| !query.is_shared), ..*query };
        let (answer, mut reads) = (self.store.look_up(&query)?, self.reads.lock().unwrap());
        match serde_json::from_slice::<Value>(&answer).unwrap()["items"].as_array() {
            Some(items) => {
                reads.listed += items.len();
                reads.watches.insert(format!("{query:?}"));
            }
            None => reads.gets += 1,
        }
        Ok(answer)
    }
}

/// A Karmada with one member, behind the policy.
struct Fleet {
    policy: NativePolicy,
    store: Store,
    karmada: Karmada,
    reads: Arc<Mutex<Reads>>,
}

impl Fleet {
    fn new() -> Self {
        let member =
            json!({ "apiVersion": "cluster.karmada.io/v1alpha1", "kind": "Cluster", "metadata": { "name": "east" } });
        let policy = NativePolicy::new(env!("CARGO_MANIFEST_DIR"), federated_quota::admit);
        Self { policy, store: Store::from_iter([member]), karmada: Karmada::default(), reads: Arc::default() }
    }

    /// With a swept namespace `shop` of `workloads` Deployments of 1 cpu, under a quota of `cpu`.
    fn with_shop(workloads: usize, cpu: u32) -> Self {
        let mut fleet = Self::new();
        fleet.add_team("shop", workloads, cpu);
        fleet.sweep_until_rest();
        fleet
    }

    fn add_team(&mut self, namespace: &str, workloads: usize, cpu: u32) {
        let selectors =
            json!({ "resourceSelectors": [{ "apiVersion": "apps/v1", "kind": "Deployment" }], "placement": {} });
        self.apply(policy_object(
            "FederatedResourceQuota",
            namespace,
            json!({ "overall": { "cpu": cpu.to_string() } }),
        ));
        self.apply(policy_object("PropagationPolicy", namespace, selectors));
        for index in 0..workloads {
            self.apply(deployment(namespace, index, 1));
        }
    }

    /// Merges `patch` into the object that it names, and lets Karmada settle. Returns the denial, if any.
    fn apply(&mut self, patch: Value) -> Option<String> {
        let decision = self.judge(patch);
        let denial = decision.denial.as_ref().map(|denial| denial.message.clone());
        self.commit(decision);
        denial
    }

    fn judge(&self, patch: Value) -> Decision {
        let stored = self.store.find(kind_of(&patch), key_of(&patch).0, key_of(&patch).1).cloned();
        let mut object = stored.clone().unwrap_or_default();
        json_patch::merge(&mut object, &patch);
        admit(&self.policy, &self.store, &self.reads, Request::write(object, stored).unwrap())
    }

    fn commit(&mut self, decision: Decision) {
        let Self { policy, store, karmada, reads } = self;
        karmada.commit(store, decision).unwrap();
        karmada.settle(store, &mut |store: &Store, request| admit(policy, store, reads, request)).unwrap();
    }

    fn sweep(&mut self, kind: GroupKind) -> bool {
        self.sweep_with_note(kind, "true")
    }

    fn sweep_with_note(&mut self, kind: GroupKind, note: &str) -> bool {
        let mut has_edited = false;
        for stored in self.store.of_kind(kind, None).cloned().collect::<Vec<_>>() {
            let mut request = Request::from_review(sweep("federated-quota", &stored)).unwrap();
            request.object["metadata"]["annotations"]["plimsoll/sweep.federated-quota"] = json!(note);
            let decision = admit(&self.policy, &self.store, &self.reads, request);
            has_edited |= decision.request.object != stored;
            self.commit(decision);
        }
        has_edited
    }

    fn sweep_until_rest(&mut self) {
        let rests = (0..5).any(|_| !(self.sweep(QUOTA) | self.sweep(kinds::BINDING)));
        assert!(rests, "the sweeps never end");
    }

    fn take_reads(&self) -> Reads {
        std::mem::take(&mut self.reads.lock().unwrap())
    }

    fn sent_replicas(&self) -> u64 {
        let replicas = |work: &Value| work["spec"]["workload"]["manifests"][0]["spec"]["replicas"].as_u64().unwrap();
        self.store.of_kind(kinds::WORK, None).map(replicas).sum()
    }
}

fn admit(policy: &NativePolicy, store: &Store, reads: &Arc<Mutex<Reads>>, request: Request) -> Decision {
    let engine: Lookups = Arc::new(Kubewarden { store: store.clone(), reads: reads.clone() });
    admit_by([policy], request, &engine)
}

fn policy_object(kind: &str, namespace: &str, spec: Value) -> Value {
    let metadata = json!({ "name": "team", "namespace": namespace });
    json!({ "apiVersion": "policy.karmada.io/v1alpha1", "kind": kind, "metadata": metadata, "spec": spec })
}

fn deployment(namespace: &str, index: usize, replicas: u32) -> Value {
    let pod = json!({ "containers": [{ "name": "app", "resources": { "requests": { "cpu": "1" } } }] });
    json!({
        "apiVersion": "apps/v1", "kind": "Deployment", "metadata": { "name": format!("app{index}"), "namespace": namespace },
        "spec": { "replicas": replicas, "template": { "spec": pod } },
    })
}

fn hpa(namespace: &str) -> Value {
    let target = json!({ "apiVersion": "apps/v1", "kind": "Deployment", "name": "app1" });
    json!({
        "apiVersion": "autoscaling/v2", "kind": "HorizontalPodAutoscaler",
        "metadata": { "name": "app1", "namespace": namespace }, "spec": { "maxReplicas": 9, "scaleTargetRef": target },
    })
}

/// What the scheduler writes.
fn placement(index: usize, replicas: u32) -> Value {
    json!({
        "apiVersion": "work.karmada.io/v1alpha2", "kind": "ResourceBinding",
        "metadata": { "name": format!("app{index}-deployment"), "namespace": "shop" },
        "spec": { "clusters": [{ "name": "east", "replicas": replicas }] },
    })
}

#[test]
fn with_room_to_spare_a_scale_up_reads_as_much_at_any_size() {
    let [small, large] = [3, 40].map(|workloads| {
        let mut fleet = Fleet::with_shop(workloads, 100);
        fleet.take_reads();
        assert_eq!(fleet.apply(deployment("shop", 0, 5)), None);
        assert_eq!(fleet.sent_replicas(), workloads as u64 + 4);
        let reads = fleet.take_reads();
        (reads.listed, reads.gets)
    });
    assert_eq!(small, large);
}

#[test]
fn with_room_to_spare_a_placement_reads_only_its_quota() {
    let mut fleet = Fleet::with_shop(3, 100);
    let overriders = json!({ "plaintext": [{ "operator": "replace", "path": "/spec/template/spec/containers/0/resources/requests/cpu", "value": "2" }] });
    fleet.apply(policy_object("OverridePolicy", "shop", json!({ "overrideRules": [{ "overriders": overriders }] })));
    fleet.sweep_until_rest();
    // The policy is not sent this namespace's writes, so its binding has no bucket.
    let mut foreign = placement(0, 1);
    foreign["metadata"]["namespace"] = json!("excluded");
    fleet.store.insert(foreign);
    fleet.take_reads();

    let binding = fleet.judge(placement(0, 5)).request.object;
    let grant: Value =
        serde_json::from_str(binding["metadata"]["annotations"]["plimsoll/grant"].as_str().unwrap()).unwrap();
    assert_eq!(grant["charge"]["clusters"]["east"]["cpu"], "10");
    let reads = fleet.take_reads();
    assert_eq!((reads.listed, reads.gets), (1, 0), "{reads:?}");
}

#[test]
fn a_tally_of_any_age_lets_exactly_what_fits_through() {
    let sweeps: [&[GroupKind]; 4] = [&[], &[QUOTA], &[kinds::BINDING], &[QUOTA, kinds::BINDING]];
    for (swept, note) in sweeps.into_iter().flat_map(|swept| [(swept, "true"), (swept, "count")]) {
        let mut fleet = Fleet::with_shop(10, 30);
        let mut passed = 0;
        for index in 0..10 {
            passed += usize::from(fleet.apply(deployment("shop", index, 5)).is_none());
            for &kind in swept {
                fleet.sweep_with_note(kind, note);
            }
        }
        assert_eq!((passed, fleet.sent_replicas()), (5, 30), "sweeping {swept:?} with {note}");
    }
}

#[test]
fn adding_to_a_tally_reads_only_the_uncounted() {
    let mut fleet = Fleet::with_shop(20, 100);
    fleet.apply(deployment("shop", 0, 5));
    fleet.take_reads();
    assert!(fleet.sweep_with_note(QUOTA, "count"));
    assert_eq!(fleet.take_reads().listed, 2);
    let quota = fleet.store.find(QUOTA, "shop", "team").unwrap();
    let tally: Value =
        serde_json::from_str(quota["metadata"]["annotations"]["plimsoll/tally"].as_str().unwrap()).unwrap();
    assert_eq!(tally["most"]["kept"]["cpu"], "25");
    assert!(!fleet.sweep_with_note(QUOTA, "count"), "it is added only once");
}

#[test]
fn other_namespaces_autoscalers_cost_nothing_in_one_that_has_none() {
    let mut fleet = Fleet::with_shop(1, 100);
    fleet.store.insert(hpa("bank"));
    fleet.take_reads();
    assert_eq!(fleet.apply(deployment("shop", 0, 5)), None);
    let watches = fleet.take_reads().watches;
    assert!(!watches.iter().any(|watch| watch.contains("HorizontalPodAutoscaler")), "{watches:#?}");
}

#[test]
fn a_namespace_that_was_never_swept_lists_its_bindings_once() {
    let mut fleet = Fleet::new();
    fleet.add_team("shop", 2, 100);
    let is_of_unlabelled_bindings =
        |watch: &&String| watch.contains("ResourceBinding") && watch.contains("!plimsoll/bucket");
    assert_eq!(fleet.take_reads().watches.iter().filter(is_of_unlabelled_bindings).count(), 1);
}

#[test]
fn an_edit_of_the_records_is_undone() {
    let mut fleet = Fleet::with_shop(2, 10);
    fleet.apply(deployment("shop", 0, 9));
    let mut quota = policy_object("FederatedResourceQuota", "shop", json!({}));
    quota["metadata"]["labels"] = json!({ "plimsoll/bucket": "elsewhere" });
    quota["metadata"]["annotations"] = json!({ "plimsoll/tally": r#"{"uid":"","asOf":999999,"most":{}}"# });
    let mut binding = placement(0, 9);
    binding["metadata"]["labels"] = json!({ "plimsoll/bucket": "elsewhere", "plimsoll/uncounted": null });
    for edit in [quota, binding] {
        let request = fleet.judge(edit).request;
        assert_eq!(request.object, request.old_object);
    }
}

#[test]
fn a_copy_of_a_quota_has_no_tally() {
    let fleet = Fleet::with_shop(1, 10);
    let mut copy = fleet.store.find(QUOTA, "shop", "team").unwrap().clone();
    assert!(copy["metadata"]["annotations"]["plimsoll/tally"].is_string());
    copy["metadata"]["namespace"] = json!("bank");
    assert!(fleet.judge(copy).request.object["metadata"]["annotations"]["plimsoll/tally"].is_null());
}

#[test]
fn an_object_that_was_placed_during_an_outage_is_counted() {
    let mut fleet = Fleet::with_shop(1, 10);
    fleet.apply(policy_object("FederatedResourceQuota", "shop", json!({ "overall": { "configmaps": "1" } })));
    let config_map = |name: &str| {
        let mut binding = placement(0, 0);
        binding["metadata"]["name"] = json!(format!("{name}-configmap"));
        binding["spec"]["resource"] = json!({ "apiVersion": "v1", "kind": "ConfigMap", "name": name });
        binding
    };
    fleet.store.commit(Unchecked::pass(Request::write(config_map("unseen"), None).unwrap()));
    assert!(fleet.judge(config_map("next")).denial.is_some());
}

#[test]
fn namespaces_of_one_bucket_share_all_their_watches() {
    let mut fleet = Fleet::new();
    let mut watches_for = |namespace: &str| {
        fleet.add_team(namespace, 2, 5);
        fleet.sweep_until_rest();
        assert!(fleet.apply(hpa(namespace)).is_some() && fleet.apply(deployment(namespace, 0, 9)).is_some());
        assert_eq!(fleet.apply(deployment(namespace, 0, 4)), None);
        fleet.take_reads().watches
    };
    let bucket = |namespace: &str| plimsoll_kit::karmada::fnv(namespace) % 64;
    let neighbour = (0..).map(|index| format!("team{index}")).find(|name| bucket(name) == bucket("shop")).unwrap();
    let first = watches_for("shop");
    assert_eq!(watches_for(&neighbour), first);
    // All buckets together must leave room under the usual limit of 1,024 open files.
    assert!(first.iter().filter(|watch| watch.contains("plimsoll/bucket=")).count() <= 10, "{first:#?}");
}
