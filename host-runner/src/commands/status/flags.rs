//! The flags of one of Karmada's components, read as it reads them.

use anyhow::{Result, ensure};

/// The words of a command line.
pub struct Flags<'a>(Vec<&'a str>);

impl<'a> Flags<'a> {
    /// An argument may be a shell's whole command.
    pub fn of(arguments: impl Iterator<Item = &'a String>) -> Self {
        Self(arguments.flat_map(|argument| argument.split_whitespace()).collect())
    }

    /// Whether it starts `program`.
    pub fn runs(&self, program: &str) -> bool {
        self.0.iter().any(|word| word.starts_with('/') && word.ends_with(program))
    }

    /// Whether an alpha feature gate is on. Its own setting beats `AllAlpha`, and the last of each counts.
    pub fn has_alpha_gate(&self, gate: &str) -> Result<bool> {
        let settings = self.list("--feature-gates")?;
        let value = |name| settings.iter().rev().find_map(|setting| setting.strip_prefix(name)?.strip_prefix('='));
        Ok(matches!(value(gate).or(value("AllAlpha")), Some("1" | "t" | "T" | "true" | "True" | "TRUE")))
    }

    /// Whether a controller that `*` leaves out is on. The first mention counts.
    pub fn has_optional_controller(&self, controller: &str) -> Result<bool> {
        let mention = self.list("--controllers")?.into_iter().find(|name| name.trim_start_matches('-') == controller);
        Ok(mention == Some(controller))
    }

    /// The entries of every use of a flag that takes a list.
    fn list(&self, flag: &str) -> Result<Vec<&'a str>> {
        let mut entries = Vec::new();
        let mut words = self.0.iter().copied();
        while let Some(word) = words.next() {
            let value = match word.split_once('=') {
                Some((name, value)) if name == flag => value,
                None if word == flag => words.next().unwrap_or_default(),
                _ => continue,
            };
            ensure!(!value.contains('$'), "its {flag} comes from a variable");
            entries.extend(value.trim_matches(['"', '\'']).split(','));
        }
        Ok(entries)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flags(line: &str) -> Flags<'_> {
        Flags(line.split(' ').collect())
    }

    #[test]
    fn a_gate_follows_its_own_last_setting_or_else_all_alpha() {
        for (line, expected) in [
            ("--v=2", false),
            ("--feature-gates=G=true", true),
            ("--feature-gates G=1", true),
            ("--feature-gates=Gx=true,AllBeta=true", false),
            ("--feature-gates=AllAlpha=true,AllBeta=true", true),
            ("--feature-gates=G=false,AllAlpha=true", false),
            ("--feature-gates=G=true --feature-gates=G=false", false),
            ("--feature-gates='G=true'", true),
        ] {
            assert_eq!(flags(line).has_alpha_gate("G").unwrap(), expected, "{line}");
        }
        assert!(flags("--feature-gates=$(GATES)").has_alpha_gate("G").is_err());
    }

    #[test]
    fn an_optional_controller_follows_its_first_mention() {
        for (line, expected) in [
            ("--controllers=*", false),
            ("--controllers=*,c", true),
            ("--controllers=-c,*,c", false),
            ("--controllers=* --controllers c", true),
        ] {
            assert_eq!(flags(line).has_optional_controller("c").unwrap(), expected, "{line}");
        }
    }
}
