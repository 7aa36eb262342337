//! The policy's settings.

use serde::Deserialize;

/// There are none.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {}
