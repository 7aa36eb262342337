//! When the API server will stop trusting a webhook's server.

use std::env;

use anyhow::{Context, Result, anyhow, ensure};
use k8s_openapi::api::core::v1::Secret;
use k8s_openapi::jiff::{SignedDuration, Timestamp};
use kube::{Api, Client};
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use x509_cert::Certificate;
use x509_cert::der::Decode;
use x509_cert::time::Time;

use super::finding::{Check, Finding};
use super::webhooks::Webhook;
use super::{api, handshake};

/// A certificate with less left than this, and than a tenth of its life, has missed its renewal.
const MARGIN: SignedDuration = SignedDuration::from_hours(14 * 24);

/// Where a server's certificate is kept.
pub struct StoredAt<'a> {
    pub client: Result<&'a Client>,
    pub namespace: &'a str,
    pub name: &'a str,
}

#[derive(Clone, Copy)]
struct Validity {
    starts: Timestamp,
    ends: Timestamp,
}

/// The findings on the server's own certificate, and on the authority that the API server trusts.
pub async fn check(webhook: &Webhook, stored: Option<StoredAt<'_>>, now: Timestamp) -> Vec<Finding> {
    let Some((host, port)) = webhook.address() else {
        return vec![Check("certificate", &webhook.name).unknown("The webhook has no valid address.")];
    };
    let bundle = webhook.client.ca_bundle.as_ref().map_or(&[][..], |bundle| &bundle.0);
    let server = match (served(&host, port).await, stored) {
        (Err(unreached), Some(stored)) => stored.read().await.map_err(|error| anyhow!("{unreached:#}; {error:#}")),
        (served, _) => served,
    };
    let judge = |check: Check, validity: Result<Validity>| match validity {
        Ok(validity) => validity.judge(check, now),
        Err(error) => check.unknown(error),
    };
    let mut findings = vec![judge(Check("certificate", &host), server)];
    // With none, the API server trusts the system's.
    if !bundle.is_empty() {
        findings.push(judge(Check("certificate", &format!("CA of {host}")), authority(bundle)));
    }
    findings
}

/// While an authority is replaced, the bundle holds the old one and the new.
fn authority(bundle: &[u8]) -> Result<Validity> {
    let validities = CertificateDer::pem_slice_iter(bundle).map(|certificate| Validity::of(&certificate?));
    let validities = validities.collect::<Result<Vec<_>>>().context("cannot read the webhook's caBundle")?;
    validities.into_iter().max_by_key(|validity| validity.ends).context("the webhook's caBundle holds no certificate")
}

async fn served(host: &str, port: u16) -> Result<Validity> {
    let is_service = host.ends_with(".svc") || host.contains(".svc.");
    let is_in_pod = env::var_os("KUBERNETES_SERVICE_HOST").is_some();
    ensure!(is_in_pod || !is_service, "{host} can be reached only from inside its cluster");
    Validity::of(&handshake::certificate_of(host, port).await?)
}

impl StoredAt<'_> {
    async fn read(self) -> Result<Validity> {
        let Self { client, namespace, name } = self;
        let read = async {
            let secret = api::in_time(Api::<Secret>::namespaced(client?.clone(), namespace).get(name)).await?;
            let chain = secret.data.and_then(|mut data| data.remove("tls.crt")).context("it has no tls.crt")?;
            Validity::of(&CertificateDer::from_pem_slice(&chain.0)?)
        };
        read.await.with_context(|| format!("cannot read Secret {namespace}/{name}"))
    }
}

impl Validity {
    fn of(certificate: &CertificateDer) -> Result<Self> {
        let certificate = Certificate::from_der(certificate)?;
        let validity = certificate.tbs_certificate().validity();
        // X.509's "never" is the last second of the year 9999, just past what a Timestamp holds.
        let moment = |time: Time| Timestamp::try_from(time.to_system_time()).unwrap_or(Timestamp::MAX);
        Ok(Self { starts: moment(validity.not_before), ends: moment(validity.not_after) })
    }

    fn judge(self, check: Check, now: Timestamp) -> Finding {
        let left = self.ends.duration_since(now);
        let finding = if left.is_negative() {
            check.failed("expired", "The API server no longer trusts the server. Renew the certificate.")
        } else if left < MARGIN.min(self.ends.duration_since(self.starts) / 10) {
            check.failed("expiring", "It should have been renewed by now. Once it ends, no policy is asked.")
        } else {
            check.ok("valid")
        };
        Finding { expires: Some(self.ends), ..finding }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_lived_certificate_is_late_only_in_its_last_tenth() {
        let hour = |hours| Timestamp::UNIX_EPOCH + SignedDuration::from_hours(hours);
        let year = 365 * 24;
        for (life, age, expected) in [
            (24, 20, "valid"),
            (24, 22, "expiring"),
            (24, 25, "expired"),
            (year, year - 15 * 24, "valid"),
            (year, year - 13 * 24, "expiring"),
        ] {
            let finding = Validity { starts: hour(0), ends: hour(life) }.judge(Check("certificate", ""), hour(age));
            assert_eq!(finding.state, expected, "{age} of {life} hours");
        }
    }
}
