//! Reading objects, and saying where one is at fault.

use plimsoll_simulator::{Store, kubectl, validation};
use serde::Serialize;
use serde_json::Value;

/// The part of a question that a fault lies in.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Field {
    Manifests,
    Cluster,
    Settings,
}

/// Input that gets no verdict.
#[derive(Serialize)]
pub struct Fault {
    field: Field,
    /// In the field's array.
    index: usize,
    /// The key at fault and its value, to find its line by.
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<String>,
    pub reason: String,
}

impl Fault {
    pub fn in_settings(policy: &str, reason: String) -> Self {
        Self { key: Some(policy.to_owned()), ..Place(Field::Settings, 0).fault(reason) }
    }
}

/// A field of a question, and an index in it.
#[derive(Clone, Copy)]
pub struct Place(pub Field, pub usize);

impl Place {
    pub fn fault(self, reason: String) -> Fault {
        Fault { field: self.0, index: self.1, key: None, value: None, reason }
    }

    /// Refuses an object that an API server would not take.
    pub fn check(self, object: &Value) -> Result<(), Fault> {
        kubectl::check_identity(object).map_err(|reason| self.fault(reason))?;
        validation::check_object(object).map_err(|invalid| self.invalid(invalid))
    }

    pub fn invalid(self, invalid: validation::Invalid) -> Fault {
        let fault = self.fault(invalid.to_string());
        Fault { key: Some(invalid.key), value: Some(invalid.value), ..fault }
    }
}

/// The objects of an array or of one value, with a List's items in its place.
pub fn objects(field: Field, value: Value) -> Result<Vec<(Place, Value)>, Fault> {
    let entries = if let Value::Array(entries) = value { entries } else { vec![value] };
    let mut objects = Vec::new();
    for (index, entry) in entries.into_iter().enumerate() {
        flatten(Place(field, index), entry, &mut objects)?;
    }
    Ok(objects)
}

fn flatten(place: Place, mut value: Value, objects: &mut Vec<(Place, Value)>) -> Result<(), Fault> {
    if let Some(items) = kubectl::take_items(&mut value).map_err(|reason| place.fault(reason))? {
        return items.into_iter().try_for_each(|item| flatten(place, item, objects));
    }
    if !value.is_null() {
        objects.push((place, value));
    }
    Ok(())
}

/// `namespace` is given to objects that name none. Those of a case may be malformed on purpose.
pub fn store(cluster: Value, namespace: &str, is_case: bool) -> Result<Store, Fault> {
    let mut store = Store::default();
    for (place, mut object) in objects(Field::Cluster, cluster)? {
        if is_case {
            kubectl::check_identity(&object).map_err(|reason| place.fault(reason))?;
        } else {
            place.check(&object)?;
        }
        kubectl::default_namespace(&mut object, namespace);
        store.insert(object);
    }
    Ok(store)
}
