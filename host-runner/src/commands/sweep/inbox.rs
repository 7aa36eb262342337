//! The reasons for which a worker has to look again, each with the time from which it counts.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Mutex;
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{Instant, timeout_at};

/// Lets a controller finish its next step, and a burst of changes share one evaluation.
pub const DEBOUNCE: Duration = Duration::from_millis(300);

/// An object's namespace and name.
pub type Key = (String, String);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wake {
    /// Something that the module read has changed.
    Lookup,
    /// The same, of a kind that changes all the time.
    Churn,
    /// This object has changed or gone.
    Object(Key),
    /// This object has waited for its turn.
    Retry(Key),
}

impl Wake {
    /// `None` if it concerns every object.
    pub fn key(&self) -> Option<&Key> {
        match self {
            Self::Object(key) | Self::Retry(key) => Some(key),
            Self::Lookup | Self::Churn => None,
        }
    }
}

#[derive(Default)]
pub struct Inbox {
    pending: Mutex<Pending>,
    is_sooner: Notify,
}

#[derive(Default)]
struct Pending {
    wakes: BTreeMap<Wake, Instant>,
    earliest: Option<Instant>,
}

impl Inbox {
    /// If `wake` is pending already, the earlier time holds, so that steady change cannot put it off.
    pub fn post(&self, wake: Wake, delay: Duration) {
        let (due, mut pending) = (Instant::now() + delay, self.pending.lock().unwrap());
        pending.wakes.entry(wake).and_modify(|known| *known = due.min(*known)).or_insert(due);
        if pending.earliest.is_none_or(|earliest| due < earliest) {
            pending.earliest = Some(due);
            self.is_sooner.notify_one();
        }
    }

    /// Waits until a wake is due, and takes all that are, or nearly.
    pub async fn next(&self) -> Vec<Wake> {
        loop {
            let earliest = self.pending.lock().unwrap().earliest;
            match earliest {
                Some(due) if due <= Instant::now() => return self.take_due(),
                Some(due) => drop(timeout_at(due, self.is_sooner.notified()).await),
                None => self.is_sooner.notified().await,
            }
        }
    }

    fn take_due(&self) -> Vec<Wake> {
        let (horizon, mut pending) = (Instant::now() + DEBOUNCE / 2, self.pending.lock().unwrap());
        let (due, later): (BTreeMap<_, _>, _) =
            mem::take(&mut pending.wakes).into_iter().partition(|(_, at)| *at <= horizon);
        *pending = Pending { earliest: later.values().min().copied(), wakes: later };
        due.into_keys().collect()
    }
}
