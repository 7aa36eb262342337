//! A component's `minPods`, `maxPods` and `cpuPercent`, from its `hpa` object and its annotation.

use std::collections::BTreeMap;

use plimsoll_kit::Result;
use serde_json::value::RawValue;

use crate::Settings;
use crate::component::{Component, Hpa};
use crate::faults::{Fault, Flaw};

/// An HPA's counts are int32, and at least 1.
pub const MIN_REPLICAS: u32 = 1;
pub const MAX_REPLICAS: u32 = i32::MAX as u32;
pub const MAX_PERCENT: u32 = 100;

pub const NAMES: [&str; 3] = ["minPods", "maxPods", "cpuPercent"];
const MAXIMA: [u32; 3] = [MAX_REPLICAS, MAX_REPLICAS, MAX_PERCENT];

/// Each is `None` unless it is given.
#[derive(Clone, Copy)]
pub struct Numbers {
    pub min_pods: Option<u32>,
    pub max_pods: Option<u32>,
    pub cpu_percent: Option<u32>,
}

impl Numbers {
    /// The given numbers, or the faults that make them unusable.
    pub fn of(component: &Component, default_min: u32) -> Result<Self, Vec<Fault>> {
        let (numbers, mut faults) = Self::read(component, default_min);
        faults.retain(|fault| !fault.only_warns());
        if faults.is_empty() { Ok(numbers) } else { Err(faults) }
    }

    /// The given numbers, and all their faults. The object's win over the annotation's.
    /// `default_min` is the `minPods` that `maxPods` is held to if none is given.
    pub fn read(component: &Component, default_min: u32) -> (Self, Vec<Fault>) {
        let mut reader = Reader::default();
        if let Some(text) = component.metadata.annotations.get(component.role.annotation) {
            let field = format!("metadata.annotations[{}]", component.role.annotation);
            // No schema checks an annotation, so a misspelt key would silently do nothing.
            let unknown = reader.read(&field, &text).into_keys();
            reader.faults.extend(unknown.map(|key| Fault::new(format!("{field}.{}", printable(&key)), Flaw::Unknown)));
        }
        if let Hpa::Object(text) = component.spec.hpa() {
            reader.read(&component.field("hpa"), text);
        }
        let Reader { given: [min, max, cpu], mut faults } = reader;
        let value = |given: &Option<Given>| given.as_ref().map(|given| given.value);
        let least = value(&min).unwrap_or(default_min);
        if let Some(Given { field, value }) = max.as_ref().filter(|max| max.value < least) {
            faults.push(Fault::new(field.clone(), Flaw::BelowMin { max: *value, min: least }));
        }
        (Self { min_pods: value(&min), max_pods: value(&max), cpu_percent: value(&cpu) }, faults)
    }

    /// `minPods` and `maxPods`, of which a default yields to the other, as the API server refuses a crossed pair.
    pub fn range(self, default_min: u32, default_max: impl FnOnce() -> Result<u32>) -> Result<[u32; 2]> {
        let min = self.min_pods.unwrap_or(default_min.min(self.max_pods.unwrap_or(MAX_REPLICAS)));
        Ok([min, self.max_pods.map_or_else(default_max, Ok)?.max(min)])
    }

    /// All three, in the order of [`NAMES`]. `derive_max` runs only if `maxPods` is missing.
    pub fn complete(self, settings: &Settings, derive_max: impl FnOnce() -> Result<u32>) -> Result<[u32; 3]> {
        let [min, max] = self.range(settings.min_pods.0, derive_max)?;
        Ok([min, max, self.cpu_percent.unwrap_or(settings.cpu_percent.0)])
    }
}

/// Which of [`NAMES`] the component's `hpa` object leaves out; none if `hpa` is no object.
pub fn gaps(component: &Component) -> [bool; 3] {
    let Hpa::Object(text) = component.spec.hpa() else { return [false; 3] };
    let fields = parse(text).unwrap_or_default();
    NAMES.map(|name| fields.get(name).is_none_or(Option::is_none))
}

/// A null is `None`.
type Fields<'a> = BTreeMap<String, Option<&'a RawValue>>;

/// With serde_json, which checks everything: an annotation is any text that a user typed.
fn parse(text: &str) -> Option<Fields<'_>> {
    serde_json::from_str(text).ok()
}

struct Given {
    field: String,
    value: u32,
}

#[derive(Default)]
struct Reader {
    given: [Option<Given>; 3],
    faults: Vec<Fault>,
}

impl Reader {
    /// Takes the numbers out of the JSON object `text`, over any read before, and returns the rest.
    fn read<'a>(&mut self, source: &str, text: &'a str) -> Fields<'a> {
        let Some(mut fields) = parse(text) else {
            self.faults.push(Fault::new(source.to_owned(), Flaw::NotAnObject));
            return Fields::new();
        };
        for ((name, max), given) in NAMES.into_iter().zip(MAXIMA).zip(&mut self.given) {
            let Some(text) = fields.remove(name).flatten().map(RawValue::get) else { continue };
            let field = format!("{source}.{name}");
            match text.parse() {
                Ok(value) if (1..=max).contains(&value) => {
                    if let Some(earlier) = given.take().filter(|earlier| earlier.value != value) {
                        self.faults.push(Fault::new(earlier.field, Flaw::Overridden { by: field.clone(), value }));
                    }
                    *given = Some(Given { field, value });
                }
                _ => {
                    let least = if name == "maxPods" { "minPods" } else { "1" };
                    self.faults.push(Fault::new(field, Flaw::OutOfRange { found: printable(text), least, max }));
                }
            }
        }
        fields
    }
}

/// A user's text, cut short and without anything that a terminal would act on.
fn printable(text: &str) -> String {
    const SHOWN: usize = 32;
    let shown = text.chars().take(SHOWN).map(|c| if c.is_ascii_graphic() || c == ' ' { c } else { '?' });
    shown.chain(text.chars().nth(SHOWN).map(|_| '…')).collect()
}
