//! TLS for a webhook that is started without the chart.

use std::path::Path;

use crate::process::{command, run};

/// Writes a self-signed certificate for 127.0.0.1, and its key.
pub fn certify_loopback(certificate: &Path, key: &Path) {
    let mut openssl = command(
        "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=loopback \
         -addext subjectAltName=IP:127.0.0.1",
    );
    run(openssl.arg("-out").arg(certificate).arg("-keyout").arg(key));
}
