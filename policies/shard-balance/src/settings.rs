//! The policy's settings.

use serde::Deserialize;
use wildmatch::WildMatch;

/// See the README.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Settings {
    pub(crate) tolerance: Tolerance,
    pub(crate) application_namespaces: Vec<NamespacePattern>,
}

/// How far a shard may exceed the bound.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Tolerance {
    pub millionths: u32,
}

impl Default for Tolerance {
    fn default() -> Self {
        Self { millionths: 50_000 }
    }
}

impl TryFrom<f64> for Tolerance {
    type Error = &'static str;

    fn try_from(fraction: f64) -> Result<Self, Self::Error> {
        if fraction < 0.0 {
            return Err("must be a fraction of 0 or more, such as 0.05");
        }
        Ok(Self { millionths: (fraction * 1e6).round() as u32 })
    }
}

/// A namespace's name, in which `*` stands for any text.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct NamespacePattern {
    text: String,
    pattern: WildMatch,
}

impl NamespacePattern {
    /// The one namespace meant, unless there is a wildcard.
    pub fn literal(&self) -> Option<&str> {
        if self.text.contains('*') { None } else { Some(&self.text) }
    }

    pub fn matches(&self, namespace: &str) -> bool {
        self.pattern.matches(namespace)
    }
}

impl TryFrom<String> for NamespacePattern {
    type Error = String;

    fn try_from(entry: String) -> Result<Self, String> {
        let allowed = |c: char| matches!(c, 'a'..='z' | '0'..='9' | '-' | '*');
        if entry.is_empty() || !entry.chars().all(allowed) {
            return Err(format!("\"{entry}\" is neither a namespace nor a pattern such as team-*"));
        }
        Ok(Self { pattern: WildMatch::new(&entry), text: entry })
    }
}

#[cfg(test)]
mod tests {
    use super::NamespacePattern;

    #[test]
    fn a_wildcard_stands_for_any_text() {
        let matches =
            |pattern: &str, namespace| NamespacePattern::try_from(pattern.to_owned()).unwrap().matches(namespace);
        assert!(matches("*", "shop") && matches("team-*", "team-") && matches("*-a-*-b", "x-a-y-b"));
        assert!(!matches("team", "team-a") && !matches("ab*ba", "aba") && !matches("*a*b*", "ba"));
    }
}
