//! Real Helm, taking the same steps in a namespace with the policies and in one without.

use plimsoll_e2e::Kubectl;
use plimsoll_e2e::process::{eventually, in_checkout, run};
use serde_json::Value;

use crate::{PLIMSOLL, namespace};

/// One of the installation's excluded namespaces.
pub const WITHOUT_PLIMSOLL: &str = "helm-without-plimsoll";

const HPA: &str = "autoscaler=HorizontalPodAutoscaler";
/// How Helm 3 writes, and Helm 4 for a release that Helm 3 installed.
const CLIENT_SIDE: &str = "--server-side=false";
/// Unforced, Helm cannot take the count back from an autoscaler, with or without the policies.
const SERVER_SIDE: &str = "--server-side=true --force-conflicts";

/// One release, installed twice.
struct Twins {
    guarded: Kubectl,
    unguarded: Kubectl,
    release: String,
    kind: &'static str,
    apply_flags: &'static str,
}

#[derive(Debug, PartialEq)]
struct State {
    autoscalers: Vec<String>,
    image: Value,
    count: Value,
}

impl Twins {
    /// Runs `story` for each way of writing, on a kind that Helm writes before its HPA and on one that it writes after.
    fn each(name: &str, story: impl Fn(&Self)) {
        let (guarded, unguarded) = (namespace(&format!("helm-{name}")), namespace(WITHOUT_PLIMSOLL));
        for kind in ["Deployment", "StatefulSet"] {
            for (side, apply_flags) in [("client", CLIENT_SIDE), ("server", SERVER_SIDE)] {
                let release = format!("{name}-{}-{side}", kind.to_lowercase());
                story(&Self { guarded: guarded.clone(), unguarded: unguarded.clone(), release, kind, apply_flags });
            }
        }
    }

    /// Installs or upgrades with only these values.
    fn upgrade(&self, values: &[&str]) {
        let Self { release, kind, apply_flags, .. } = self;
        let line = format!("helm upgrade --install {apply_flags} --set kind={kind},{} {release}", values.join(","));
        for namespace in [&self.unguarded, &self.guarded] {
            run(namespace.command(&line).arg(in_checkout("e2e/charts/web")));
        }
    }

    fn rollback(&self, revision: u32) {
        for namespace in [&self.unguarded, &self.guarded] {
            run(&mut namespace.command(&format!("helm rollback {} {} {revision}", self.apply_flags, self.release)));
        }
    }

    /// What the autoscaler's controller would do.
    fn autoscale(&self, count: u32) {
        for namespace in [&self.unguarded, &self.guarded] {
            namespace.call(&format!("scale {} --replicas {count}", self.workload())).ok();
        }
    }

    #[track_caller]
    fn assert_both_run(&self, count: u32) {
        self.assert_counts(count, count);
    }

    /// The objects must be the same, whatever the counts.
    #[track_caller]
    fn assert_counts(&self, guarded: u32, unguarded: u32) {
        let expected = self.state(&self.unguarded);
        assert_eq!(expected.count, unguarded, "{} without the policies", self.release);
        let expected = State { count: guarded.into(), ..expected };
        let after_a_sweep = || {
            PLIMSOLL.sweep("hpa-replicas", &self.guarded.namespace);
            (&self.release, self.state(&self.guarded))
        };
        eventually(after_a_sweep, |(_, seen)| *seen == expected);
    }

    fn state(&self, namespace: &Kubectl) -> State {
        let autoscalers = namespace.call(&format!("get hpa,scaledobjects --selector app={} -o name", self.release));
        let workload = namespace.get(&self.workload());
        State {
            autoscalers: autoscalers.ok().lines().map(str::to_owned).collect(),
            image: workload["spec"]["template"]["spec"]["containers"][0]["image"].clone(),
            count: workload["spec"]["replicas"].clone(),
        }
    }

    fn workload(&self) -> String {
        format!("{}/{}", self.kind, self.release)
    }
}

#[test]
#[ignore = "make e2e"]
fn turning_autoscaling_off_gives_the_count_that_was_asked_for() {
    Twins::each("off", |twins| {
        // A count of 1 is sent just as the default is.
        for count in [5, 1] {
            twins.upgrade(&[HPA]);
            twins.autoscale(7);
            twins.upgrade(&[&format!("replicaCount={count}")]);
            twins.assert_both_run(count);
        }
    });
}

#[test]
#[ignore = "make e2e"]
fn rolling_back_to_a_revision_without_autoscaling_gives_its_count() {
    Twins::each("rollback", |twins| {
        twins.upgrade(&["replicaCount=5"]);
        twins.upgrade(&[HPA]);
        // Dropping replicas resets the count, unless the HPA is there by then.
        twins.assert_counts(if twins.kind == "StatefulSet" { 5 } else { 1 }, 1);
        twins.rollback(1);
        twins.assert_both_run(5);

        twins.rollback(2);
        twins.autoscale(7);
        twins.assert_both_run(7);
        twins.rollback(1);
        twins.assert_both_run(5);
    });
}

#[test]
#[ignore = "make e2e"]
fn an_autoscaler_can_be_renamed_and_swapped() {
    Twins::each("swap", |twins| {
        twins.upgrade(&[HPA]);
        twins.autoscale(7);
        for values in [&[HPA, "autoscalerSuffix=-cpu"][..], &["autoscaler=ScaledObject"], &[HPA]] {
            twins.upgrade(values);
            twins.assert_both_run(7);
        }
        twins.rollback(3);
        twins.assert_both_run(7);
    });
}

#[test]
#[ignore = "make e2e"]
fn only_the_reset_by_replicas_beside_an_autoscaler_differs() {
    Twins::each("reset", |twins| {
        let faulty = "replicasBesideAutoscaler=true,replicaCount=2";
        twins.upgrade(&[faulty, HPA]);
        twins.autoscale(7);
        twins.upgrade(&[faulty, HPA, "tag=2"]);
        twins.assert_counts(7, 2);
        twins.upgrade(&[faulty, "autoscaler=ScaledObject"]);
        twins.assert_counts(7, 2);
        twins.upgrade(&[faulty]);
        twins.assert_both_run(2);
    });
}
