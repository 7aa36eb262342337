//! The cases of `testdata/cases`.

use std::fs;
use std::path::Path;

use plimsoll_simulator::{Case, Decision, Evaluator, Lookups};
use serde_json::Value;

use crate::{admit, cluster};

/// A case with the policy that it runs, under the case's settings.
pub struct LoadedCase<P> {
    /// The name of its file, without the extension.
    pub file: String,
    /// The case.
    pub case: Case,
    /// The policy.
    pub policy: P,
}

/// The cases of the policy called `name`. `configure` gives the policy with a case's settings.
pub fn read_cases<P>(name: &str, configure: impl Fn(Value) -> Result<P, String>) -> Vec<LoadedCase<P>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata/cases").join(name);
    let entries = fs::read_dir(&folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let mut cases = Vec::new();
    for path in paths {
        let file = path.file_stem().unwrap().to_string_lossy().into_owned();
        for document in documents(&path) {
            let place = format!("{}: {}", path.display(), document["name"]);
            let case = Case::from_value(document).unwrap_or_else(|error| panic!("{place}: {error}"));
            assert_eq!(case.policy, name, "{place}");
            let policy = configure(case.settings.clone().unwrap_or_default());
            let policy = policy.unwrap_or_else(|error| panic!("{place}: settings: {error}"));
            cases.push(LoadedCase { file: file.clone(), case, policy });
        }
    }
    assert!(!cases.is_empty(), "{name} has no cases");
    cases
}

fn documents(path: &Path) -> Vec<Value> {
    let options = serde_saphyr::options! { budget: None, legacy_octal_numbers: true };
    serde_saphyr::from_multiple_with_options(&fs::read_to_string(path).unwrap(), options)
        .unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

impl<P: Evaluator<Lookups>> LoadedCase<P> {
    /// The case's cluster.
    pub fn cluster(&self) -> Lookups {
        cluster(self.case.cluster.iter().cloned())
    }

    /// What the policy makes of the case's request.
    pub fn run(&self) -> Decision {
        self.run_in(&self.cluster())
    }

    /// The same in another cluster.
    pub fn run_in(&self, cluster: &Lookups) -> Decision {
        admit(&self.policy, cluster, self.case.request.clone())
    }

    /// Fails if an expectation is unmet, or a warning or an edit is not named.
    pub fn check(&self) -> Result<(), String> {
        let (decision, expect) = (self.run(), &self.case.expect);
        let problems = [expect.unmet(&decision), expect.unnamed(&decision)].concat();
        if problems.is_empty() {
            return Ok(());
        }
        let denial = decision.denial.iter().map(|denial| format!("  denial {}: {}", denial.code, denial.message));
        let warnings = decision.warnings.iter().map(|warning| format!("  warning: {}", warning.text));
        let patch = decision.is_edited().then(|| format!("  patch: {}", decision.patch()));
        Err(problems.into_iter().chain(denial).chain(warnings).chain(patch).collect::<Vec<_>>().join("\n"))
    }
}
