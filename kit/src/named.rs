//! A list of objects that can be searched by name.

use crate::Object;

/// The objects of one namespace, or of a cluster-scoped kind, in name order.
#[derive(Debug)]
pub struct Named<T>(Vec<T>);

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Object> Named<T> {
    /// Takes the objects in any order.
    pub fn new(mut objects: Vec<T>) -> Self {
        objects.sort_by_cached_key(|object| object.metadata().name.clone());
        Self(objects)
    }

    /// The object called `name`.
    pub fn get(&self, name: &str) -> Option<&T> {
        let position = self.0.binary_search_by_key(&name, |object| &object.metadata().name).ok()?;
        Some(&self.0[position])
    }

    /// All of them.
    pub fn all(&self) -> &[T] {
        &self.0
    }

    /// Each of them.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter()
    }
}
