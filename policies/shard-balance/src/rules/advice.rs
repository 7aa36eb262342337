//! Look-ups that only a warning depends on.

use plimsoll_kit::{Result, Verdict};

/// What was looked up. A failure becomes a warning, and not a denial.
pub fn or_warn<T>(found: Result<T>, verdict: &mut Verdict) -> Option<T> {
    found.inspect_err(|failure| verdict.warn(format!("Not checked: {failure}"))).ok()
}
