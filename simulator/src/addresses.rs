//! Cutting a URL, or a comma-separated list of them, down to what locates a server.

/// Stands for a value of which no part is surely an address. It is no valid host either.
const UNREADABLE: &str = "(masked)";
/// Finding the ends of a list's entries takes quadratic time.
const MAX_LENGTH: usize = 4096;

/// Keeps each scheme, host, port, path and `db` number. A password may hold any character, so what
/// could be part of one goes.
pub(crate) fn mask(list: &str) -> String {
    let entries = (list.len() <= MAX_LENGTH).then(|| mask_entries(list)).flatten();
    entries.map_or_else(|| UNREADABLE.to_owned(), |entries| entries.join(","))
}

fn mask_entries(mut rest: &str) -> Option<Vec<String>> {
    let mut masked = Vec::new();
    loop {
        rest = rest.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
        if rest.is_empty() {
            return Some(masked);
        }
        let mut commas = rest.match_indices(',').map(|(comma, _)| comma);
        let end = commas.find(|&comma| Url::parse(&rest[..comma]).is_some_and(|url| url.ends_at(&rest[comma + 1..])));
        let entry;
        (entry, rest) = rest.split_at(end.unwrap_or(rest.len()));
        masked.push(Url::parse(entry)?.masked());
    }
}

struct Url<'a> {
    /// With its `://`, or empty.
    scheme: &'a str,
    has_credentials: bool,
    address: Address<'a>,
    query: Option<&'a str>,
}

impl<'a> Url<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (scheme, rest) = split_scheme(text.trim());
        let (credentials, rest) = rest.rsplit_once('@').map_or((None, rest), |parts| (Some(parts.0), parts.1));
        let (address, query) = rest.split_once(['?', '#']).map_or((rest, None), |parts| (parts.0, Some(parts.1)));
        let url = Self { scheme, has_credentials: credentials.is_some(), address: Address::parse(address)?, query };
        credentials.is_none_or(are_surely_credentials).then_some(url)
    }

    /// Whether the comma between this and `rest` parts two entries, and is not inside a password.
    fn ends_at(&self, rest: &str) -> bool {
        let repeats_scheme = !self.scheme.is_empty() && rest.trim_start().starts_with(self.scheme);
        let is_whole = |(next_credentials, _): (&str, &str)| self.address.has_port && next_credentials.contains(':');
        repeats_scheme || self.query.is_none() && rest.split_once('@').is_none_or(is_whole)
    }

    fn masked(&self) -> String {
        let credentials = if self.has_credentials { "masked@" } else { "" };
        let mut options = self.query.into_iter().flat_map(|query| query.split('&'));
        let database = options.find(|option| option.strip_prefix("db=").is_some_and(is_number));
        let query = database.map(|option| format!("?{option}")).unwrap_or_default();
        [self.scheme, credentials, self.address.text, &query].concat()
    }
}

/// `host[:port][/path]`, or the path of a socket.
struct Address<'a> {
    text: &'a str,
    has_port: bool,
}

impl<'a> Address<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (authority, path) = text.split_once('/').unwrap_or((text, ""));
        let with_port = authority.rsplit_once(':').filter(|(_, port)| is_number(port));
        let host = with_port.map_or(authority, |parts| parts.0);
        let is_host = match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
            Some(ipv6) => ipv6.chars().all(|c| c.is_ascii_hexdigit() || matches!(c, ':' | '.')),
            None if host.is_empty() => authority.is_empty() && !path.is_empty(),
            None => is_plain(host),
        };
        (is_host && path.split('/').all(is_plain)).then_some(Self { text, has_port: with_port.is_some() })
    }
}

/// Whether the `@` after `text` ends a user and password. In `host?password=a@b` it does not.
fn are_surely_credentials(text: &str) -> bool {
    let user = text.split(':').next().unwrap_or_default();
    let has_options = text.split_once(['?', '#', '&', ';', ',', ' ']).is_some_and(|parts| parts.1.contains('='));
    let follows_address = |(mark, _): (usize, &str)| {
        text[..mark].rsplit(['@', ',']).next().and_then(|entry| Address::parse(split_scheme(entry).1)).is_some()
    };
    !user.contains('=') && !has_options && !text.match_indices(['?', '#']).any(follows_address)
}

fn split_scheme(text: &str) -> (&str, &str) {
    let length = text.find("://").filter(|&end| is_plain(&text[..end])).map_or(0, |end| end + "://".len());
    text.split_at(length)
}

fn is_plain(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '_' | '~' | '+' | '%'))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::{UNREADABLE, mask};

    #[test]
    fn a_bare_address_stays() {
        for address in [
            "",
            "redis://host:6379/1",
            "redis://host?db=2",
            "unix:///run/redis.sock",
            "https://[fd00::1]:6443/",
            "https://rancher.example/k8s/clusters/c-1",
            "one:26379,two",
        ] {
            assert_eq!(mask(address), address);
        }
    }

    #[test]
    fn credentials_are_masked_in_every_form() {
        for (url, masked) in [
            ("redis://:p@ss/word==@host/1\n", "redis://masked@host/1"),
            ("redis://user:pass?word@host/1", "redis://masked@host/1"),
            ("rediss://user:one,two@host/1", "rediss://masked@host/1"),
            ("rediss://user:123,456@host:6379", "rediss://masked@host:6379"),
            ("redis://host/1?password=a,secret", "redis://host/1"),
            ("redis://host?password=secret&db=2", "redis://host?db=2"),
            ("redis://:a@secret,x@host:26379", "redis://masked@host:26379"),
            ("redis://:a@secret,:x@host:26379", "redis://masked@host:26379"),
            ("redis://one:26379,:pw@two:26379", "redis://one:26379,masked@two:26379"),
            ("redis://:a@one, redis://:b\\,c@two", "redis://masked@one,redis://masked@two"),
            (":a@one:26379,:b\\,c@two,", "masked@one:26379,masked@two"),
        ] {
            assert_eq!(mask(url), masked);
        }
    }

    #[test]
    fn nothing_stays_of_what_reads_two_ways_or_none() {
        for value in [
            "redis://host/0?password=p@secret",
            "redis://host/0?p@secret",
            "redis://:p@secret/w?rd@host/1",
            "redis://:secret",
            "redis://user:secret",
            "host:6379,password=p@secret",
            "Server=db;User Id=sa;Password=secret",
            "Password=p@secret",
            &"a,".repeat(4096),
        ] {
            assert_eq!(mask(value), UNREADABLE, "{value}");
        }
    }
}
