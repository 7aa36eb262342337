//! Remembering what has been computed.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::Result;

/// Values of any type, by type and key.
#[derive(Default)]
pub struct Memo(RefCell<BTreeMap<Key, Rc<dyn Any>>>);

type Key = (TypeId, String);

impl Memo {
    /// Computes a `T` once for each `key`. A failure is not remembered.
    pub fn remember<T: 'static>(&self, key: &str, compute: impl FnOnce() -> Result<T>) -> Result<Rc<T>> {
        let key = (TypeId::of::<T>(), key.to_owned());
        let known = self.0.borrow().get(&key).cloned();
        if let Some(Ok(known)) = known.map(Rc::downcast) {
            return Ok(known);
        }
        let value = Rc::new(compute()?);
        self.0.borrow_mut().insert(key, value.clone());
        Ok(value)
    }
}
