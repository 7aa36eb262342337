//! The charge on each binding against the Works that Karmada really makes, for generated releases.

use std::collections::BTreeMap;

use plimsoll_e2e::process::eventually;
use plimsoll_kit::Quantity;
use serde_json::{Value, json};

use crate::generated::{NAMESPACES, PER_NAMESPACE, Patches, Release, describe_members};
use crate::manifests::quota_of;
use crate::meter::quantity;
use crate::team::Team;

const KEYS: [&str; 4] = ["pods", "requests.cpu", "requests.memory", "limits.memory"];

/// The amounts of [`KEYS`] by namespace, binding and cluster. A cluster that costs nothing is left out.
type Prices = BTreeMap<[String; 3], [Quantity; 4]>;

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

/// Worked out afresh, which the generated manifests allow: their pods have only plain containers.
fn price(manifest: &Value) -> [Quantity; 4] {
    let spec = &manifest["spec"];
    let pods = match manifest["kind"].as_str().unwrap() {
        // Each member has one node.
        "DaemonSet" => 1,
        "Job" => spec["parallelism"].as_u64().unwrap().min(spec["completions"].as_u64().unwrap_or(u64::MAX)),
        _ => spec["replicas"].as_u64().unwrap(),
    };
    let containers = spec["template"]["spec"]["containers"].as_array().unwrap();
    KEYS.map(|key| {
        let each = match key.split_once('.') {
            Some((list, resource)) => containers.iter().map(|it| quantity(&it["resources"][list][resource])).sum(),
            None => Quantity::ONE,
        };
        (0..pods).map(|_| each).sum()
    })
}

fn sent(works: &[Value]) -> Prices {
    let entry = |work: &Value| {
        let link = |key: &str| text(&work["metadata"]["annotations"][format!("resourcebinding.karmada.io/{key}")]);
        let cluster = text(&work["metadata"]["namespace"]).replace("karmada-es-", "");
        ([link("namespace"), link("name"), cluster], price(&work["spec"]["workload"]["manifests"][0]))
    };
    works.iter().map(entry).collect()
}

fn charged(bindings: &[Value]) -> Prices {
    let mut prices = Prices::new();
    for metadata in bindings.iter().map(|binding| &binding["metadata"]) {
        let grant: Value = serde_json::from_str(&text(&metadata["annotations"]["plimsoll/grant"])).unwrap_or_default();
        // Clusters of one price share an entry, in which `cpu` stands for `requests.cpu`.
        for (clusters, usage) in grant["charge"]["clusters"].as_object().into_iter().flatten() {
            for cluster in clusters.split(',') {
                let place = [text(&metadata["namespace"]), text(&metadata["name"]), cluster.to_owned()];
                prices.insert(place, KEYS.map(|key| quantity(&usage[key.trim_start_matches("requests.")])));
            }
        }
    }
    prices
}

/// Each place where the two differ, and how many cost anything.
fn compare(teams: &[Team]) -> (Vec<String>, usize) {
    let ours = |resource: &str, namespace: &str| {
        let mut objects = teams[0].list(&format!("{resource} --all-namespaces"));
        objects.retain(|it| teams.iter().any(|team| it.pointer(namespace).is_some_and(|name| *name == team.namespace)));
        objects
    };
    let bindings = ours("resourcebindings", "/metadata/namespace");
    let mut both =
        [charged(&bindings), sent(&ours("works", "/metadata/annotations/resourcebinding.karmada.io~1namespace"))];
    both.iter_mut().for_each(|prices| prices.retain(|_, amounts| amounts[0] > Quantity::ZERO));
    let [charged, sent] = both;
    let places = charged.keys().chain(sent.keys().filter(|place| !charged.contains_key(*place)));
    let differing = places.filter(|place| charged.get(*place) != sent.get(*place));
    let mut problems: Vec<_> = differing
        .map(|place| format!("{place:?} is charged {:?}, but sent {:?}", charged.get(place), sent.get(place)))
        .collect();

    let is_decided = |it: &&Value| {
        it["status"]["conditions"].as_array().is_some_and(|all| all.iter().any(|it| it["type"] == "Scheduled"))
    };
    let undecided = teams.len() * PER_NAMESPACE - bindings.iter().filter(is_decided).count();
    problems.extend((undecided > 0).then(|| format!("{undecided} templates are not scheduled yet")));
    (problems, sent.len())
}

#[test]
#[ignore = "make e2e-karmada"]
fn the_charge_is_the_price_of_the_works_for_200_generated_templates() {
    let teams: Vec<_> = (0..NAMESPACES).map(|number| Team::new(&format!("charge-{number}"))).collect();
    describe_members();
    let roomy = quota_of(&KEYS.iter().map(|key| (*key, json!("1P"))).collect());
    // Where an override fails there is no Work to compare with, and the template keeps its room.
    let releases: Vec<_> = (100..)
        .zip(&teams)
        .map(|(seed, team)| Release::generate(&team.namespace, seed, 0, Patches::AllApply))
        .collect();
    for (team, release) in teams.iter().zip(&releases) {
        team.apply(&[std::slice::from_ref(&roomy), &release.policies].concat()).ok();
    }
    for (team, release) in teams.iter().zip(&releases) {
        team.apply(&release.templates).ok();
    }
    let (_, works) = eventually(|| compare(&teams), |(problems, _)| problems.is_empty());
    eprintln!("{} templates, {works} Works that cost something", teams.len() * PER_NAMESPACE);
    assert!(works > teams.len() * PER_NAMESPACE / 2);
    teams.iter().for_each(|team| Release::clean_up(&team.namespace));
}
