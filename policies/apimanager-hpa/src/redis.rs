//! Where the backend keeps its storage and its queues. Nothing here prints a value of the Secret.

use plimsoll_kit::{Failure, Result, Secret, Source};

pub const SECRET: &str = "backend-redis";

/// The keys of the Secret that locate one database.
pub struct Keys {
    pub url: &'static str,
    sentinels: &'static str,
}

pub const STORAGE: Keys = Keys { url: "REDIS_STORAGE_URL", sentinels: "REDIS_STORAGE_SENTINEL_HOSTS" };
pub const QUEUES: Keys = Keys { url: "REDIS_QUEUES_URL", sentinels: "REDIS_QUEUES_SENTINEL_HOSTS" };

pub const SECRETS: Source<Secret> = Source::new(
    "v1",
    "Secret",
    &[
        "data.REDIS_STORAGE_URL",
        "data.REDIS_QUEUES_URL",
        "data.REDIS_STORAGE_SENTINEL_HOSTS",
        "data.REDIS_QUEUES_SENTINEL_HOSTS",
        // Only a manifest that stands in for the cluster has it.
        "stringData",
    ],
);

const REDIS_PORT: u16 = 6379;
const SENTINEL_PORT: u16 = 26379;

/// What a Secret says about the two databases.
pub struct Layout {
    is_shared: bool,
    malformed_keys: Vec<&'static str>,
}

impl Layout {
    pub fn of(secret: &Secret, namespace: &str) -> Self {
        let mut reader = Reader { secret, namespace, malformed_keys: Vec::new() };
        let both = reader.database(&STORAGE).zip(reader.database(&QUEUES));
        let is_shared = both.is_some_and(|(one, other)| one.number != other.number && one.shares_instance(&other));
        Self { is_shared, malformed_keys: reader.malformed_keys }
    }

    /// Whether they are two logical databases of one instance.
    pub fn is_shared(&self) -> Result<bool> {
        if self.malformed_keys.is_empty() {
            return Ok(self.is_shared);
        }
        let cause =
            Failure::new("a Redis address is written redis://host:port/database, where only the host is needed");
        Err(cause.reading(format_args!("{} of Secret {SECRET}", self.malformed_keys.join(" and "))))
    }

    /// Whether this has a fault that `stored` has not.
    pub fn is_worse_than(&self, stored: Option<&Self>) -> bool {
        let is_new = |key| stored.is_none_or(|stored| !stored.malformed_keys.contains(key));
        self.is_shared && stored.is_none_or(|stored| !stored.is_shared) || self.malformed_keys.iter().any(is_new)
    }
}

struct Database {
    /// With sentinels, its host is the name of the master group.
    server: Server,
    sentinels: Vec<Server>,
    number: u32,
}

impl Database {
    fn shares_instance(&self, other: &Self) -> bool {
        if self.sentinels.is_empty() && other.sentinels.is_empty() {
            return self.server == other.server;
        }
        // A sentinel knows one master by each name, so one sentinel in common settles it.
        self.server.host == other.server.host && self.sentinels.iter().any(|one| other.sentinels.contains(one))
    }
}

#[derive(PartialEq)]
struct Server {
    /// Or the path of a socket.
    host: String,
    port: u16,
}

impl Server {
    /// Under one spelling of the host: a Service of `namespace` goes by its short name.
    fn canonical(self, namespace: &str) -> Self {
        if self.host.starts_with('/') {
            return self;
        }
        let host = self.host.to_ascii_lowercase();
        let name = host.trim_end_matches('.');
        let name = name.strip_suffix(".svc.cluster.local").or(name.strip_suffix(".svc")).unwrap_or(name);
        let service = name.split_once('.').filter(|parts| parts.1 == namespace).map_or(name, |parts| parts.0);
        Self { host: service.to_owned(), ..self }
    }
}

struct Reader<'a> {
    secret: &'a Secret,
    namespace: &'a str,
    malformed_keys: Vec<&'static str>,
}

impl Reader<'_> {
    /// `None` if the URL is absent or a key is malformed.
    fn database(&mut self, keys: &Keys) -> Option<Database> {
        let url = self.read(keys.url, |text| match text {
            "" => Some(None),
            url => parse_url(url, REDIS_PORT).map(Some),
        });
        let sentinels = self.read(keys.sentinels, parse_sentinels)?;
        let (server, number) = url??;
        let canonical = |server: Server| server.canonical(self.namespace);
        let server = if sentinels.is_empty() { canonical(server) } else { server };
        Some(Database { server, sentinels: sentinels.into_iter().map(canonical).collect(), number })
    }

    fn read<T>(&mut self, key: &'static str, parse: fn(&str) -> Option<T>) -> Option<T> {
        let value = self.secret.text(key).ok().and_then(|text| parse(text.unwrap_or_default().trim()));
        if value.is_none() {
            self.malformed_keys.push(key);
        }
        value
    }
}

/// A comma-separated list, in which `\,` is a comma of a password.
fn parse_sentinels(list: &str) -> Option<Vec<Server>> {
    let list = list.replace("\\\\", "_").replace("\\,", "_");
    let entries = list.split(',').map(str::trim).filter(|entry| !entry.is_empty());
    entries.map(|entry| Some(parse_url(entry, SENTINEL_PORT)?.0)).collect()
}

/// The server and database of `[redis[s]://][[user]:password@]host[:port][/db]` or `unix:///path`.
fn parse_url(url: &str, default_port: u16) -> Option<(Server, u32)> {
    let is_scheme = |scheme: &str| scheme.bytes().all(|byte| byte.is_ascii_alphabetic());
    let (scheme, rest) = url.split_once("://").filter(|parts| is_scheme(parts.0)).unwrap_or(("redis", url));
    // A password may hold any character, `@` and `/` among them.
    let rest = rest.rsplit_once('@').map_or(rest, |parts| parts.1);
    let (address, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (server, path) = match &*scheme.to_ascii_lowercase() {
        "unix" if address.starts_with('/') => (Server { host: address.to_owned(), port: 0 }, ""),
        "redis" | "rediss" => {
            let (authority, path) = address.split_once('/').unwrap_or((address, ""));
            (parse_server(authority, default_port)?, path.trim_end_matches('/'))
        }
        _ => return None,
    };
    let number = query.split('&').find_map(|option| option.strip_prefix("db=")).unwrap_or(path);
    Some((server, if number.is_empty() { 0 } else { number.parse().ok()? }))
}

fn parse_server(authority: &str, default_port: u16) -> Option<Server> {
    let (host, port) = match authority.rsplit_once(':') {
        Some(parts) if !authority.ends_with(']') => parts,
        _ => (authority, ""),
    };
    let ipv6 = host.strip_prefix('[').and_then(|host| host.strip_suffix(']'));
    let is_valid = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '_') || c == ':' && ipv6.is_some();
    let host = ipv6.unwrap_or(host);
    if host.is_empty() || !host.chars().all(is_valid) {
        return None;
    }
    Some(Server { host: host.to_owned(), port: if port.is_empty() { default_port } else { port.parse().ok()? } })
}
