//! A policy's real mode, from its dry run and its webhooks.

use anyhow::Result;

use super::finding::{Check, Finding};
use super::installation::{Intent, Mode};
use super::webhooks::Webhook;
use crate::commands::sweep::probe::Answer;

/// The names of a policy's webhooks.
pub struct Registration<'a> {
    /// `None` if they cannot be listed.
    present: Option<Vec<&'a str>>,
    missing: Vec<&'a str>,
}

impl<'a> Registration<'a> {
    pub const UNKNOWN: Self = Self { present: None, missing: Vec::new() };

    pub fn of(webhooks: &[&'a Webhook], intent: Option<&'a Intent>) -> Self {
        let present = Vec::from_iter(webhooks.iter().map(|webhook| &*webhook.name));
        let expected = intent.iter().flat_map(|intent| &intent.webhooks).map(String::as_str);
        Self { missing: expected.filter(|name| !present.contains(name)).collect(), present: Some(present) }
    }

    pub fn is_absent(&self) -> bool {
        self.present.as_ref().is_some_and(Vec::is_empty)
    }

    fn could_not_be_called(&self, refusal: &str) -> bool {
        self.present.iter().flatten().any(|name| refusal.contains(&format!("failed calling webhook \"{name}\"")))
    }

    fn denied(&self, refusal: &str) -> bool {
        self.present.iter().flatten().any(|name| refusal.contains(&format!("webhook \"{name}\" denied")))
    }
}

const NOT_ANSWERING: &str = "not answering";
const SILENCE: &str = "A dry run passed admission without it, and so do other writes. \
    Its server is down or has a certificate that is not trusted, or its webhook leaves the dry run out.";

/// `intended` is `None` where nothing records it.
pub fn judge(policy: &str, intended: Option<Mode>, webhooks: &Registration, answer: Result<Answer>) -> Finding {
    let check = Check("policy", policy);
    let found = |mode: Mode, evidence: &str| match intended {
        Some(intended) if intended != mode => check.failed(mode.name(), evidence),
        _ => check.ok(mode.name()),
    };
    let finding = match answer {
        // The dry run tries one webhook, and a policy may share its writes between two.
        Ok(Answer::Edited | Answer::Seen) if !webhooks.missing.is_empty() => {
            check.failed("incomplete", format_args!("Webhook {} is not registered.", webhooks.missing.join(", ")))
        }
        Ok(Answer::Edited) => found(Mode::Protect, "It edited a dry run, so it also denies and edits real writes."),
        Ok(Answer::Seen) => found(Mode::Monitor, "It saw a dry run, but its server drops denials and edits."),
        // With no record, its webhook may have any name, as OPA's does.
        Ok(Answer::Refused(cause)) if intended.is_none() && webhooks.is_absent() => check.unknown(refusal(&cause)),
        Err(error) if intended.is_none() => check.unknown(error),
        _ if webhooks.is_absent() => found(Mode::Off, "No webhook of it is registered, so it sees no write."),
        Ok(Answer::Unanswered { warnings }) if !warnings.is_empty() => {
            check.failed(NOT_ANSWERING, format_args!("{SILENCE} The dry run was warned: {}", warnings.join(" ")))
        }
        Ok(Answer::Unanswered { .. }) if intended.is_none() && webhooks.present.is_none() => {
            check.unknown("It did not answer a dry run, and may be off.")
        }
        Ok(Answer::Unanswered { .. }) => check.failed(NOT_ANSWERING, SILENCE),
        Ok(Answer::Refused(cause)) if webhooks.could_not_be_called(&cause) => check.failed(NOT_ANSWERING, cause),
        Ok(Answer::Refused(cause)) if webhooks.denied(&cause) => {
            check.failed("failing", format_args!("It denied a harmless dry run: {cause}"))
        }
        Ok(Answer::Refused(cause) | Answer::Impossible(cause)) => check.unknown(refusal(&cause)),
        Err(error) => check.unknown(error),
    };
    Finding { intended, ..finding }
}

fn refusal(cause: &str) -> String {
    format!("The dry run could not be made: {cause}")
}

#[cfg(test)]
mod tests {
    use super::super::finding::Health;
    use super::*;

    fn outcome(intended: Option<Mode>, present: Option<&[&str]>, answer: Answer) -> (&'static str, Health) {
        let webhooks = Registration { present: present.map(<[_]>::to_vec), missing: Vec::new() };
        let finding = judge("p", intended, &webhooks, Ok(answer));
        (finding.state, finding.health)
    }

    #[test]
    fn a_refusal_counts_against_a_policy_only_if_it_names_that_policys_webhook() {
        for (message, expected) in [
            (r#"Internal error occurred: failed calling webhook "p.ours": EOF"#, (NOT_ANSWERING, Health::Failed)),
            (r#"admission webhook "p.ours" denied the request: cannot read"#, ("failing", Health::Failed)),
            (r#"admission webhook "p.ours.not" denied the request: no"#, ("unknown", Health::Unknown)),
            (r#"secrets "plimsoll-probe" is forbidden"#, ("unknown", Health::Unknown)),
        ] {
            let answer = Answer::Refused(message.to_owned());
            assert_eq!(outcome(Some(Mode::Protect), Some(&["p.ours"]), answer), expected, "{message}");
        }
    }

    #[test]
    fn a_policy_that_nothing_records_is_off_only_on_evidence() {
        let silence = || Answer::Unanswered { warnings: Vec::new() };
        assert_eq!(outcome(None, Some(&[]), silence()), ("off", Health::Ok));
        assert_eq!(outcome(None, None, silence()), ("unknown", Health::Unknown));
        assert_eq!(outcome(None, Some(&[]), Answer::Refused("forbidden".to_owned())), ("unknown", Health::Unknown));
    }
}
