//! Losing a member, or the policy server. Every team would notice, so these tests run alone.

use std::thread::sleep;
use std::time::Duration;

use plimsoll_e2e::objects::quota;
use plimsoll_e2e::process::{command, eventually, run};
use serde_json::{Value, json};

use crate::manifests::app;
use crate::team::{PLIMSOLL, Team, cluster, divided, duplicated};

/// Runs its function also when a test fails, so that the others get the fleet back whole.
struct Afterwards<F: FnMut()>(F);

impl<F: FnMut()> Drop for Afterwards<F> {
    fn drop(&mut self) {
        self.0()
    }
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_member_can_be_removed_while_a_team_is_over_its_quota() {
    let team = Team::alone("unjoin");
    team.apply(&[quota("4"), divided(), app("web", 4)]).ok();
    team.await_count("pods", [2, 2]);
    team.apply(&[quota("3")]).warns(&["cpu"]);

    let _rejoin = Afterwards(|| {
        team.call("delete deployment/web").attempt();
        team.call("wait cluster/member2 --for delete --timeout 2m").attempt();
        let mut join = command("karmadactl join member2 --cluster-context member2 --kubeconfig");
        run(join.arg(&team.kubeconfig).arg("--cluster-kubeconfig").arg(cluster("member2").kubeconfig));
        team.call("wait cluster/member2 --for condition=Ready --timeout 2m").attempt();
    });
    team.call("delete cluster/member2 --wait=false").ok();
    team.await_count("pods", [4, 0]);
    team.await_field("cluster/member2", "", Value::Null);
}

#[test]
#[ignore = "make e2e-karmada"]
fn fixes_go_out_while_the_server_is_down_and_growth_does_not() {
    let team = Team::alone("outage");
    team.apply(&[quota("6"), duplicated(), app("web", 3)]).ok();
    team.await_count("pods", [3, 3]);

    let restart = Afterwards(|| PLIMSOLL.restart_server());
    PLIMSOLL.stop_server();
    team.call("set image deployment/web app=app.example/app:2").ok();
    team.call("scale deployment/web --replicas 2").ok();
    team.await_count("pods", [2, 2]);
    let images = || team.in_members("deployment/web", "/spec/template/spec/containers/0/image");
    eventually(images, |seen| *seen == json!(["app.example/app:2", "app.example/app:2"]));

    team.call("scale deployment/web --replicas 9").attempt();
    team.apply(&[app("api", 9)]).attempt();
    sleep(Duration::from_secs(6));
    assert_eq!(team.count("pods"), [2, 2]);

    drop(restart);
    team.call("scale deployment/web --replicas 3").ok();
    team.await_count("pods", [3, 3]);
    team.assert_pods_stay([3, 3]);
}
