//! A client that keeps scaling past the quota.

use std::thread;

use crate::fleet::Fleet;

/// Makes `change`, and fails if a scale past the quota is accepted meanwhile, or anything changes in the member.
pub fn never_gets_through(fleet: &Fleet, change: impl FnOnce() + Send) {
    let generation = || fleet.member.field("deployment/web", "/metadata/generation");
    let before = generation();
    let (mut denied, mut unanswered) = (0, 0);
    thread::scope(|scope| {
        let change = scope.spawn(change);
        while !change.is_finished() {
            let outcome = fleet.team.call("scale deployment/web --replicas 9").attempt();
            assert!(!outcome.succeeded, "it got through after {denied} denials: {outcome:?}");
            *if outcome.stderr.contains("denied the request") { &mut denied } else { &mut unanswered } += 1;
        }
    });
    println!("{denied} scales were denied, and {unanswered} failed closed");
    assert!(denied > 10 * unanswered, "the policy seldom answered");
    assert_eq!(generation(), before);
}
