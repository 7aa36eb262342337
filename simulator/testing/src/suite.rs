//! A policy's cases and the properties of all policies, as one test each.

use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Trial};
use plimsoll_simulator::Evaluator;

use crate::properties::{self, Excuse};
use crate::{LoadedCase, NativePolicy, read_cases};

type Property = fn(&[LoadedCase<NativePolicy>]);

const PROPERTIES: [(&str, Property); 9] = [
    ("the rules send the policy what it acts on", properties::rules_send_what_is_acted_on),
    ("the order of a list never changes a verdict", properties::list_order_is_irrelevant),
    ("sharing lists among namespaces never changes a verdict", properties::sharing_lists_is_irrelevant),
    ("a host that is spared the object misses no edit", properties::spared_object_hides_no_edit),
    ("a sweep that was left on the stored object counts as an edit", properties::left_over_sweep_counts_as_an_edit),
    ("edits keep unknown fields, and a second pass changes nothing", properties::edits_are_exact_and_idempotent),
    ("a sweep with nothing to do returns the stored object", properties::idle_sweep_stores_nothing),
    ("deletions and status writes pass without a look-up", properties::deletions_and_status_writes_pass),
    ("no request or stored object makes the policy crash", properties::nothing_crashes),
];

/// The `main` of a policy's `tests/cases.rs`. An argument picks the tests whose names contain it.
pub struct Suite {
    policy: NativePolicy,
    excuse: Excuse,
}

impl Suite {
    /// The tests of `testdata/cases/<policy>/`.
    pub fn new(policy: NativePolicy) -> Self {
        Self { policy, excuse: |_, _| false }
    }

    /// Names the requests that are meant to pass, with another outcome, when a look-up fails.
    pub fn failing_open(self, excuse: Excuse) -> Self {
        Self { excuse, ..self }
    }

    /// Runs the tests.
    pub fn run(self) -> ExitCode {
        let Self { policy, excuse } = self;
        let cases = Arc::new(read_cases(policy.name(), |settings| policy.with_settings(settings)));
        let mut trials = Vec::new();
        for (index, loaded) in cases.iter().enumerate() {
            let cases = cases.clone();
            trials
                .push(Trial::test(format!("{}: {}", loaded.file, loaded.case.name), move || Ok(cases[index].check()?)));
        }
        for (name, property) in PROPERTIES {
            let cases = cases.clone();
            trials.push(property_trial(name, move || property(&cases)));
        }
        trials.push(property_trial("a failed look-up denies with its cause, or changes nothing", move || {
            properties::failed_look_up_fails_closed(&cases, excuse);
        }));
        libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
    }
}

fn property_trial(name: &str, check: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(format!("every case: {name}"), || {
        check();
        Ok(())
    })
}
