//! One rule for each kind of write.

pub mod controller;
mod rebalance;
pub mod secret;

use plimsoll_kit::{Result, Verdict};

/// Adds a warning that the verdict does not depend on, so a failed look-up is only a warning too.
fn advise(verdict: &mut Verdict, warning: Result<Option<String>>) {
    if let Some(text) = warning.unwrap_or_else(|failure| Some(format!("Not checked: {failure}"))) {
        verdict.warn(text);
    }
}
