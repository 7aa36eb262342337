//! Tests run side by side, but for those that disturb the whole fleet.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

static FLEET: RwLock<()> = RwLock::new(());

thread_local! {
    /// A test with several teams must not queue a second time, behind one that waits for it to end.
    static HELD: RefCell<Weak<Turn>> = const { RefCell::new(Weak::new()) };
}

/// A test's leave to use the fleet, until it is dropped.
pub enum Turn {
    Shared { _guard: RwLockReadGuard<'static, ()> },
    Alone { _guard: RwLockWriteGuard<'static, ()> },
}

impl Turn {
    pub fn shared() -> Rc<Self> {
        Self::take(|| Self::Shared { _guard: FLEET.read().unwrap_or_else(PoisonError::into_inner) })
    }

    pub fn alone() -> Rc<Self> {
        Self::take(|| Self::Alone { _guard: FLEET.write().unwrap_or_else(PoisonError::into_inner) })
    }

    fn take(wait: impl FnOnce() -> Self) -> Rc<Self> {
        let turn = HELD.with_borrow(Weak::upgrade).unwrap_or_else(|| Rc::new(wait()));
        HELD.set(Rc::downgrade(&turn));
        turn
    }
}
