//! Label and field selectors, as kubectl writes them.

use plimsoll_kit::Query;
use serde_json::Value;

/// The label and field selectors of a list.
pub(crate) struct Selector<'a>(Vec<Requirement<'a>>);

struct Requirement<'a> {
    path: Vec<&'a str>,
    /// `None` asks only that the key exists.
    values: Option<Vec<&'a str>>,
    negated: bool,
}

impl<'a> Selector<'a> {
    pub(crate) fn of(query: &Query<'a>) -> Self {
        let labels =
            terms(query.label_selector).map(|term| Requirement::parse(term, |key| vec!["metadata", "labels", key]));
        let fields = terms(query.field_selector).map(|term| Requirement::parse(term, |key| key.split('.').collect()));
        Self(labels.chain(fields).collect())
    }

    pub(crate) fn matches(&self, object: &Value) -> bool {
        self.0.iter().all(|requirement| {
            let found = requirement.path.iter().fold(object, |value, key| &value[key]);
            let holds = match &requirement.values {
                None => !found.is_null(),
                Some(values) => values.iter().any(|value| found == value),
            };
            holds != requirement.negated
        })
    }
}

/// Splits at the commas that are outside parentheses.
fn terms(selector: Option<&str>) -> impl Iterator<Item = &str> {
    let mut in_set = false;
    let separates = move |character| {
        in_set = character == '(' || in_set && character != ')';
        character == ',' && !in_set
    };
    selector.unwrap_or_default().split(separates).map(str::trim).filter(|term| !term.is_empty())
}

impl<'a> Requirement<'a> {
    fn parse(term: &'a str, path_of: impl Fn(&'a str) -> Vec<&'a str>) -> Self {
        for (operator, negated) in [("!=", true), ("==", false), ("=", false), (" notin", true), (" in", false)] {
            if let Some((key, values)) = term.split_once(operator) {
                let values = values.trim_matches([' ', '(', ')']).split(',').map(str::trim).collect();
                return Self { path: path_of(key.trim()), values: Some(values), negated };
            }
        }
        Self { path: path_of(term.trim_start_matches(['!', ' '])), values: None, negated: term.starts_with('!') }
    }
}
