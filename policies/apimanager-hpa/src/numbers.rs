//! A component's `minPods`, `maxPods` and `cpuPercent`, from its `hpa` object and its annotation.

use plimsoll_kit::Result;
use serde_json::{Map, Value};

use crate::component::{Component, Hpa};
use crate::faults::{Fault, Flaw};
use crate::settings::{MAX_PERCENT, MAX_REPLICAS, Settings};

/// The least that an HPA takes.
pub const MIN_REPLICAS: u32 = 1;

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
            reader.read_annotation(&format!("metadata.annotations[{}]", component.role.annotation), text);
        }
        if let Hpa::Object(fields) = component.spec.hpa() {
            reader.read(&component.field("hpa"), fields);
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
    let Hpa::Object(fields) = component.spec.hpa() else { return [false; 3] };
    NAMES.map(|name| fields.get(name).is_none_or(Value::is_null))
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
    fn read_annotation(&mut self, source: &str, text: &str) {
        let Ok(fields) = serde_json::from_str::<Map<String, Value>>(text) else {
            return self.faults.push(Fault::new(source.to_owned(), Flaw::NotAnObject));
        };
        self.read(source, &fields);
        // No schema checks an annotation, so a misspelt key would silently do nothing.
        for key in fields.keys().filter(|key| !NAMES.contains(&key.as_str())) {
            self.faults.push(Fault::new(format!("{source}.{}", printable(key)), Flaw::Unknown));
        }
    }

    /// Takes the numbers of `fields`, over any read before.
    fn read(&mut self, source: &str, fields: &Map<String, Value>) {
        for ((name, max), given) in NAMES.into_iter().zip(MAXIMA).zip(&mut self.given) {
            let Some(written) = fields.get(name).filter(|written| !written.is_null()) else { continue };
            let field = format!("{source}.{name}");
            let Some(value) = whole_number(written, max) else {
                let (found, least) = (printable(&written.to_string()), if name == "maxPods" { "minPods" } else { "1" });
                self.faults.push(Fault::new(field, Flaw::OutOfRange { found, least, max }));
                continue;
            };
            if let Some(earlier) = given.take().filter(|earlier| earlier.value != value) {
                self.faults.push(Fault::new(earlier.field, Flaw::Overridden { by: field.clone(), value }));
            }
            *given = Some(Given { field, value });
        }
    }
}

/// A whole number from 1 to `max`. Kubernetes takes 2.0 for one too.
fn whole_number(written: &Value, max: u32) -> Option<u32> {
    let number = written.as_f64()?;
    (number.fract() == 0.0 && (1.0..=max.into()).contains(&number)).then_some(number as u32)
}

/// A user's text, cut short and without anything that a terminal would act on.
fn printable(text: &str) -> String {
    const SHOWN: usize = 32;
    let shown = text.chars().take(SHOWN).map(|c| if c.is_ascii_graphic() || c == ' ' { c } else { '?' });
    shown.chain(text.chars().nth(SHOWN).map(|_| '…')).collect()
}
