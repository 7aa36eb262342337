//! The simulator against the real Karmada: the same claims, placements and Works for generated releases.

use std::collections::{BTreeMap, BTreeSet};
use std::process;

use plimsoll_e2e::Kubectl;
use plimsoll_e2e::process::eventually;
use plimsoll_simulator::karmada::{Karmada, Template, Unchecked};
use plimsoll_simulator::{Store, kubectl};
use serde_json::{Value, json};

use crate::generated::{NAMESPACES, Patches, Release, describe_members};
use crate::team::cluster;
use crate::turn::Turn;

/// The objects of these resources that lie in one of `teams`, or in no namespace.
fn dump(karmada: &Kubectl, teams: &[String], resources: &str) -> Vec<Value> {
    let mut objects = karmada.list(&format!("{resources} --all-namespaces"));
    objects.retain(|object| {
        let subject = object.pointer("/spec/workload/manifests/0").unwrap_or(object);
        subject["metadata"]["namespace"].as_str().is_none_or(|namespace| teams.iter().any(|team| team == namespace))
    });
    objects
}

fn everything(karmada: &Kubectl, teams: &[String]) -> Vec<Value> {
    let resources = "clusters,propagationpolicies,clusterpropagationpolicies,overridepolicies,clusteroverridepolicies,\
                     deployments,statefulsets,replicasets,daemonsets,jobs,resourcebindings,works";
    dump(karmada, teams, resources)
}

/// Who claimed a template, and its replicas in each cluster.
fn placement(store: &Store, template: &Template) -> (Value, BTreeMap<String, Value>) {
    let binding = template.binding(store).unwrap_or(&Value::Null);
    let claims = ["propagationpolicy.karmada.io/name", "clusterpropagationpolicy.karmada.io/name"];
    let targets = binding["spec"]["clusters"].as_array().into_iter().flatten();
    let replicas = targets.map(|target| (target["name"].to_string(), target["replicas"].clone()));
    (json!(claims.map(|claim| &binding["metadata"]["annotations"][claim])), replicas.collect())
}

/// What each cluster is sent, but for what the simulator does not play, such as images.
fn sent(store: &Store, template: &Template) -> Value {
    let essence = |(cluster, work): (&str, &Value)| {
        let manifest = &work["spec"]["workload"]["manifests"][0];
        let counts = ["replicas", "parallelism", "completions"].map(|field| &manifest["spec"][field]);
        let containers = manifest["spec"]["template"]["spec"]["containers"].as_array().unwrap().iter();
        let containers =
            containers.map(|container| json!(["name", "resources", "args"].map(|field| &container[field])));
        json!([cluster, manifest["metadata"]["labels"]["tier"], counts, containers.collect::<Value>()])
    };
    template.works(store).into_iter().map(essence).collect()
}

/// Applies `manifests` to a copy of `before`. Returns the result, and the templates whose placement is only a guess.
fn predict(before: Vec<Value>, manifests: &[Value]) -> (Store, BTreeSet<Template>) {
    let mut store = Store::from_iter(before);
    let mut karmada = Karmada::new(&store);
    for manifest in manifests {
        let request = kubectl::apply(manifest.clone(), &store, "").unwrap();
        karmada.commit(&mut store, Unchecked::pass(request)).unwrap();
    }
    karmada.settle(&mut store, &mut Unchecked).unwrap();
    let guessed = karmada.guesses().map(|(template, _)| template.clone()).collect();
    (store, guessed)
}

/// Where the real Karmada differs from the prediction; and, guess or not, from the Works that its own bindings imply.
fn differences(
    real: Vec<Value>,
    templates: &[Template],
    (predicted, guessed): &(Store, BTreeSet<Template>),
) -> Vec<String> {
    let mut implied: Store = real.iter().filter(|object| object["kind"] != "Work").cloned().collect();
    Karmada::default().assume_works(&mut implied).unwrap();
    let real = Store::from_iter(real);
    let mut found = Vec::new();
    for template in templates {
        let mut compare = |what: &str, model: Value, real: Value| {
            if model != real {
                found.push(format!("{template}: {what} {model}, but Karmada has {real}"));
            }
        };
        let (ours, theirs) = (placement(predicted, template), placement(&real, template));
        compare("claimed by", ours.0, theirs.0);
        compare("its binding implies", sent(&implied, template), sent(&real, template));
        if !guessed.contains(template) {
            compare("placed in", json!(ours.1), json!(theirs.1));
        }
    }
    found
}

#[test]
#[ignore = "make e2e-karmada"]
fn the_simulator_agrees_with_karmada_on_generated_releases() {
    let _turn = Turn::shared();
    describe_members();
    let karmada = cluster("karmada");
    let teams: Vec<_> = (0..NAMESPACES).map(|number| format!("model-{number}-{}", process::id())).collect();
    teams.iter().for_each(|team| drop(karmada.create_namespace(team)));
    for edition in 0..2 {
        let (mut policies, mut manifests) = (Vec::new(), Vec::new());
        for (seed, team) in (0..).zip(&teams) {
            let mut release = Release::generate(team, seed, edition, Patches::SomeFail);
            release
                .policies
                .iter_mut()
                .chain(&mut release.templates)
                .for_each(|object| kubectl::default_namespace(object, team));
            // Only the Works matter here, so the members are spared the pods.
            for policy in release.policies.iter_mut().filter(|policy| policy["spec"]["placement"].is_object()) {
                policy["spec"]["suspension"] = json!({"dispatching": true});
            }
            policies.push(release.policies);
            manifests.push(release.templates);
        }
        let templates: Vec<_> = manifests.iter().flatten().map(Template::of).collect();
        let prediction = predict(everything(&karmada, &teams), &[policies.concat(), manifests.concat()].concat());
        // Karmada has seen a team's policies by the time that all the others are in.
        for objects in [&policies, &manifests] {
            for (team, own) in teams.iter().zip(objects) {
                karmada.within(team).apply(own).ok();
            }
        }
        eventually(|| differences(everything(&karmada, &teams), &templates, &prediction), Vec::is_empty);
        let works: usize = templates.iter().map(|template| template.works(&prediction.0).len()).sum();
        eprintln!("edition {edition}: {} templates, {} guessed, {works} Works", templates.len(), prediction.1.len());
        assert!(prediction.1.len() < templates.len() / 2 && works > templates.len());
    }
    for team in &teams {
        Release::clean_up(team);
        karmada.call(&format!("delete namespace {team} --wait=false")).ok();
    }
}
