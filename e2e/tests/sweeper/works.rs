use std::env;
use std::time::Instant;

use plimsoll_e2e::objects::{annotated, crd, deployment, object, quota};
use plimsoll_e2e::process::{command, eventually, run};
use plimsoll_e2e::{ApiServer, Installation};
use serde_json::json;

const UNLABELLED: &str = "works --selector !plimsoll/bucket --all-namespaces";

/// `WORKS` is how many there are from before the policy.
#[test]
#[ignore = "make e2e"]
fn a_backlog_of_works_does_not_delay_a_quotas_status() {
    let server = ApiServer::start_in("works-api-server");
    let mut quotas = crd("policy.karmada.io/v1alpha1", "FederatedResourceQuota", "federatedresourcequotas");
    quotas["spec"]["versions"][0]["subresources"] = json!({"status": {}});
    server.admin.apply(&[quotas, crd("work.karmada.io/v1alpha1", "Work", "works")]).ok();
    server.admin.call("wait crd --all --for condition=Established --timeout 3m").ok();
    let count = env::var("WORKS").map_or(2000, |count| count.parse().unwrap());
    let work = |index: usize| {
        let name = format!("web-{index}");
        let spec = json!({"workload": {"manifests": [deployment(&name, 1)]}});
        let work = object("work.karmada.io/v1alpha1", "Work", &name, spec);
        let work = annotated(work, "resourcebinding.karmada.io/name", &format!("{name}-deployment"));
        annotated(work, "resourcebinding.karmada.io/namespace", &format!("team-{}", index % 100))
    };
    let member = server.admin.create_namespace("karmada-es-member1");
    member.create(&Vec::from_iter((0..count).map(work))).with("--validate=false").ok();

    let values = json!({"policies": {"federated-quota": {"mode": "protect"}}});
    let plimsoll = Installation::start(&server.admin, "works", values);
    let sweeper = plimsoll.start_sweeper("federated-quota");
    let swept_works = || sweeper.metric(r#"plimsoll_sweeps_total works result="changed""#);
    eventually(swept_works, |swept| *swept > 0.0);

    let team = server.admin.create_namespace("shop");
    team.apply(&[quota("2")]).ok();
    let applied = Instant::now();
    team.await_field("federatedresourcequota/quota", "/status/overallUsed/cpu", "0");
    let (swept, memory) = (swept_works(), run(&mut command(&format!("ps -o rss= -p {}", sweeper.process.pid()))));
    println!(
        "the status came after {:.1?}, with {swept} of {count} Works swept, in {} KiB",
        applied.elapsed(),
        memory.trim()
    );
    assert!(swept < count as f64, "the status waited for every Work");
    eventually(swept_works, |swept| *swept == count as f64);
    assert!(member.list(UNLABELLED).is_empty());

    // A status drops the annotations, so the API server would accept this sweep though nothing answers it.
    plimsoll.stop_server();
    let unanswered = || sweeper.metric(r#"plimsoll_sweep_failures_total federatedresourcequotas stage="sweep""#);
    let before = unanswered();
    team.patch("federatedresourcequota/quota", json!({"status": {"overallUsed": null}}))
        .with("--subresource=status")
        .ok();
    let stored = team.get("federatedresourcequota/quota");
    eventually(unanswered, |now| *now > before);
    assert_eq!(team.get("federatedresourcequota/quota"), stored);
    plimsoll.restart_server();
    team.await_field("federatedresourcequota/quota", "/status/overallUsed/cpu", "0");
}
