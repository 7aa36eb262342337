//! `plimsoll sweep` on real API servers, as the chart runs it. `make e2e` runs this.
//!
//! Times are printed and not asserted, as they depend on the machine.

mod events;
mod fleet;
mod promptness;
mod recovery;
mod works;

use plimsoll_e2e::{ApiServer, Installation};
use serde_json::json;

/// An API server of one test's own, with `policy` in protect mode in the namespace `team`.
fn install(test: &str, policy: &str) -> (Installation, ApiServer) {
    let server = ApiServer::start_in(&format!("{test}-api-server"));
    server.admin.create_namespace("team");
    let sweep = json!({"settleSeconds": 20});
    let values = json!({"policies": {policy: {"mode": "protect", "namespaces": ["team"], "sweep": sweep}}});
    (Installation::start(&server.admin, test, values), server)
}
