//! Stand-ins for addresses. Verdicts only compare addresses, so equal ones get equal aliases, and no word of the
//! original stays. Misreading a value can therefore change a verdict, but cannot reveal a password.

use std::hash::{BuildHasher, RandomState};

use sha2::{Digest, Sha256};

/// These mean something to a policy, and are nobody's secret.
const KNOWN_SCHEMES: [&str; 3] = ["redis://", "rediss://", "unix://"];
const KNOWN_WORDS: [&str; 3] = ["svc", "cluster", "local"];
const KNOWN_NUMBERS: [u32; 3] = [0, 6379, 26379];
const IN_CLUSTER_SERVER: &str = "https://kubernetes.default.svc";

const WEB_SCHEMES: [&str; 2] = ["https://", "http://"];
const DIGEST_DOMAIN: &str = ".masked.invalid";
const SEPARATORS: [char; 5] = [':', '/', '.', '[', ']'];
const PORTS: u64 = u16::MAX as u64;

/// Gives aliases by a random key that is never stored, so that a guess cannot be checked against them.
#[derive(Default)]
pub struct Aliases(RandomState);

impl Aliases {
    /// The stand-in for a URL, or a comma-separated list of them, in a Secret of `namespace`.
    pub(super) fn of(&self, value: &str, namespace: &str) -> String {
        if let Some(digest) = digest(value) {
            return digest;
        }
        // `\,` is a comma of a password.
        let list = value.replace("\\\\", "_").replace("\\,", "_");
        let entries: Vec<String> = list.split(',').map(|entry| self.url(entry.trim(), namespace)).collect();
        entries.join(",")
    }

    fn url(&self, url: &str, namespace: &str) -> String {
        let url = url.to_ascii_lowercase();
        let (scheme, rest) = match url.split_once("://") {
            Some((scheme, rest)) if scheme.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
                let known = KNOWN_SCHEMES.into_iter().find(|known| url.starts_with(known));
                (known.unwrap_or("masked://"), rest)
            }
            _ => ("", &*url),
        };
        let (credentials, rest) = rest.rsplit_once('@').map_or(("", rest), |(_, rest)| ("masked@", rest));
        let (address, query) = rest.split_once('?').unwrap_or((rest, ""));
        let mut alias = format!("{scheme}{credentials}");
        for part in address.split_inclusive(SEPARATORS) {
            let word = part.trim_end_matches(SEPARATORS);
            alias += &self.word(word, namespace);
            alias += &part[word.len()..];
        }
        if let Some(database) = query.split('&').find_map(|option| option.strip_prefix("db=")) {
            alias += &format!("?db={}", self.word(database, namespace));
        }
        alias
    }

    /// An alias that is a valid port, number or host name exactly if `word` is.
    fn word(&self, word: &str, namespace: &str) -> String {
        if word.is_empty() || word == namespace || KNOWN_WORDS.contains(&word) {
            return word.to_owned();
        }
        let is_name = word.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'));
        match word.parse::<u32>() {
            Ok(number) if KNOWN_NUMBERS.contains(&number) => number.to_string(),
            Ok(port) if u64::from(port) <= PORTS => (1 + self.0.hash_one(port) % PORTS).to_string(),
            Ok(number) => (1 + PORTS + self.0.hash_one(number) % PORTS).to_string(),
            Err(_) if is_name => format!("masked-{:012x}", self.0.hash_one(word) >> 16),
            Err(_) => format!("(masked-{:012x})", self.0.hash_one(word) >> 16),
        }
    }
}

/// The stand-in for a web server's URL. Other objects name such a server too, as an Argo CD Application does, so it
/// has no key: whoever has the URL can recognise it. It leaves out the user, password and query.
pub(super) fn digest(url: &str) -> Option<String> {
    let scheme = WEB_SCHEMES.into_iter().find(|scheme| url.starts_with(scheme))?;
    let rest = &url[scheme.len()..];
    let rest = rest.rsplit_once('@').map_or(rest, |(_, rest)| rest);
    let address = rest.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
    let server = format!("{scheme}{address}");
    if server == IN_CLUSTER_SERVER {
        return Some(server);
    }
    let hex: String = Sha256::digest(server)[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    Some(format!("{scheme}{hex}{DIGEST_DOMAIN}"))
}

pub(super) fn is_digest(value: &str) -> bool {
    value.ends_with(DIGEST_DOMAIN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_word_of_a_value_stays_wherever_it_stands() {
        for value in [
            "hunter2",
            "hunter2,hunter2",
            "hunter2://host",
            "redis://hunter2",
            "redis://user:hunter2",
            "redis://user:4711",
            "redis://host/hunter2",
            "redis://host?db=hunter2&password=hunter2",
            "redis://:a@hunter2,x@host",
            "https://hunter2",
            "https://host/tokens/hunter2?key=hunter2",
            "Server=db;Password=hunter2",
        ] {
            let alias = Aliases::default().of(value, "shop");
            assert!(!alias.contains("hunter2") && !alias.contains("host") && !alias.ends_with(":4711"), "{alias}");
        }
    }

    #[test]
    fn equal_words_get_equal_aliases_under_one_key_only() {
        let aliases = Aliases::default();
        let host = aliases.of("Redis", "shop");
        assert_eq!(
            aliases.of("redis://:p@ss/word@redis.shop.svc:6379/0\n", "shop"),
            format!("redis://masked@{host}.shop.svc:6379/0")
        );
        assert_ne!(aliases.of("other", "shop"), host);
        assert_ne!(Aliases::default().of("redis", "shop"), host);
    }

    #[test]
    fn a_digest_does_not_depend_on_credentials() {
        assert_eq!(digest("https://me:hunter2@prod.test/?token=1"), digest("https://prod.test"));
        assert_ne!(digest("https://prod.test/a"), digest("https://prod.test/b"));
    }
}
