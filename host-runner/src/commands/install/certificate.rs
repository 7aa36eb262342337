//! The server's certificate, and the CA that the webhooks trust.
//!
//! Changing the CA in a webhook takes an administrator, so the CA does not expire. The certificate does.

use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};
use rcgen::{
    BasicConstraints, CertificateParams, DnType, ExtendedKeyUsagePurpose, IsCa, Issuer, KeyPair, KeyUsagePurpose,
};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio_rustls::rustls::RootCertStore;
use tokio_rustls::rustls::client::WebPkiServerVerifier;
use tokio_rustls::rustls::client::danger::ServerCertVerifier;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, ServerName, UnixTime};

use super::objects::{Objects, SECRET, decode, encode};

const DAY: Duration = Duration::from_hours(24);
const LIFETIME: Duration = DAY.saturating_mul(365);
/// A certificate with less than this left is replaced.
const MARGIN: Duration = DAY.saturating_mul(120);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Certificate {
    /// The one that serves it.
    pub deployment: String,
    secret: String,
    hosts: Vec<String>,
    /// None if the user provides `secret`.
    authority_secret: Option<String>,
    /// The CA of the user's `secret`, if that has none.
    ca_bundle: Option<String>,
}

impl Certificate {
    pub async fn create_authority(&self, host: &Objects) -> Result<()> {
        let Some(name) = &self.authority_secret else { return Ok(()) };
        if host.get(SECRET, name).await?.is_none() {
            host.apply(SECRET, name, Pair::authority()?.to_secret()).await?;
        }
        Ok(())
    }

    /// Issues a certificate, unless the stored one will long be good, for `other_hosts` too.
    pub async fn issue_if_due(&self, host: &Objects, other_hosts: &[String]) -> Result<()> {
        let Some(name) = &self.authority_secret else { return Ok(()) };
        let authority = Pair::from_secret(&host.require(SECRET, name).await?);
        let authority = authority.with_context(|| format!("Secret {name} has no tls.crt and tls.key"))?;
        let mut hosts = [&self.hosts, other_hosts].concat();
        hosts.sort();
        hosts.dedup();

        let stored = host.get(SECRET, &self.secret).await?.as_ref().and_then(Pair::from_secret);
        if stored.is_some_and(|stored| stored.verify(&authority, &hosts, SystemTime::now() + MARGIN).is_ok()) {
            return Ok(());
        }
        let mut secret = authority.issue(&hosts)?.to_secret();
        secret["data"]["ca.crt"] = encode(&authority.certificate).into();
        host.apply(SECRET, &self.secret, secret).await?;
        println!("issued a certificate for {}", hosts.join(", "));
        Ok(())
    }

    pub async fn remove(&self, host: &Objects) -> Result<()> {
        let Some(authority) = &self.authority_secret else { return Ok(()) };
        host.delete(SECRET, &self.secret).await?;
        host.delete(SECRET, authority).await
    }

    /// The PEM that the webhooks are to trust.
    pub async fn ca_bundle(&self, host: &Objects) -> Result<String> {
        let secret = host.require(SECRET, &self.secret).await?;
        let bundle = decode(&secret["data"]["ca.crt"]).filter(|pem| !pem.is_empty()).or(self.ca_bundle.clone());
        bundle.with_context(|| format!("Secret {} has no ca.crt. Add it, or set server.caBundle", self.secret))
    }
}

/// A certificate and its key, in PEM.
struct Pair {
    certificate: String,
    key: String,
}

impl Pair {
    fn authority() -> Result<Self> {
        let key = KeyPair::generate()?;
        Ok(Self { certificate: authority_params().self_signed(&key)?.pem(), key: key.serialize_pem() })
    }

    fn issue(&self, hosts: &[String]) -> Result<Self> {
        let mut params = CertificateParams::new(hosts)?;
        params.distinguished_name.push(DnType::CommonName, "plimsoll policy server");
        params.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
        params.use_authority_key_identifier_extension = true;
        // The API server's clock may be behind.
        params.not_before = (SystemTime::now() - DAY).into();
        params.not_after = (SystemTime::now() + LIFETIME).into();
        let (issuer, key) = (Issuer::new(authority_params(), KeyPair::from_pem(&self.key)?), KeyPair::generate()?);
        Ok(Self { certificate: params.signed_by(&key, &issuer)?.pem(), key: key.serialize_pem() })
    }

    /// Fails unless a client that trusts `authority` would accept this for each of `hosts` at `time`.
    #[expect(deprecated, reason = "ring has no post-quantum ciphers, but kube brings it already")]
    fn verify(&self, authority: &Self, hosts: &[String], time: SystemTime) -> Result<()> {
        let mut roots = RootCertStore::empty();
        roots.add(CertificateDer::from_pem_slice(authority.certificate.as_bytes())?)?;
        let verifier =
            WebPkiServerVerifier::builder_with_provider(Arc::new(roots), ring::default_provider().into()).build()?;
        let certificate = CertificateDer::from_pem_slice(self.certificate.as_bytes())?;
        let time = UnixTime::since_unix_epoch(time.duration_since(UNIX_EPOCH)?);
        for host in hosts {
            verifier.verify_server_cert(&certificate, &[], &ServerName::try_from(host.as_str())?, &[], time)?;
        }
        Ok(())
    }

    fn from_secret(secret: &Value) -> Option<Self> {
        Some(Self { certificate: decode(&secret["data"]["tls.crt"])?, key: decode(&secret["data"]["tls.key"])? })
    }

    fn to_secret(&self) -> Value {
        let data = json!({"tls.crt": encode(&self.certificate), "tls.key": encode(&self.key)});
        json!({"type": "kubernetes.io/tls", "data": data})
    }
}

/// By default they are valid until the year 4096.
fn authority_params() -> CertificateParams {
    let mut params = CertificateParams::default();
    params.distinguished_name.push(DnType::CommonName, "plimsoll CA");
    params.is_ca = IsCa::Ca(BasicConstraints::Constrained(0));
    params.key_usages = vec![KeyUsagePurpose::KeyCertSign];
    params
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_certificate_is_good_only_for_its_hosts_its_authority_and_its_time() {
        let (authority, now) = (Pair::authority().unwrap(), SystemTime::now());
        let hosts = ["plimsoll.karmada-system.svc".to_owned(), "127.0.0.1".to_owned()];
        let issued = authority.issue(&hosts).unwrap();

        issued.verify(&authority, &hosts, now + MARGIN).unwrap();
        assert!(issued.verify(&authority, &hosts, now + LIFETIME + DAY).is_err());
        assert!(issued.verify(&authority, &["other.example".to_owned()], now).is_err());
        assert!(issued.verify(&Pair::authority().unwrap(), &hosts, now).is_err());
    }
}
