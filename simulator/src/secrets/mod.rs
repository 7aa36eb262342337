//! Keeping the values of Secrets out of what is printed, recorded or cached.

mod aliases;
mod cached;
mod holders;
mod printed;
mod recorded;

pub use aliases::Aliases;
pub use cached::empty_unread;
pub(crate) use printed::{decode_shown, hide_edit};
pub use recorded::{KnownServers, empty, strip};
use serde_json::Value;

/// Whether `document` may hold a Secret's values.
pub fn holds_secret(document: &Value) -> bool {
    holders::for_each_holder(&mut document.clone(), &mut |_| {})
}
