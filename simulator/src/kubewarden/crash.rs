//! What policy-server says when a module gives no answer.

use std::fmt::Display;

/// The evaluation ran out of time.
pub const TIMED_OUT: &str = "Policy execution interrupted because it exceeded the allowed execution time";
const INTERNAL: &str = "internal server error: ";

/// The module trapped, ran out of memory or wrote nonsense.
pub fn internal(cause: impl Display) -> String {
    format!("{INTERNAL}{cause}")
}

/// Whether a denial's message tells of a crash, and not of a verdict.
pub fn caused(message: &str) -> bool {
    message == TIMED_OUT || message.starts_with(INTERNAL)
}
