//! When an object that asks for a sweep may have it.

use std::time::{Duration, Instant};

const LEAST_GAP: Duration = Duration::from_secs(1);
/// For an object that keeps asking for something new.
const LONGEST_GAP_WHEN_BUSY: Duration = Duration::from_secs(4);
const LONGEST_GAP_AFTER_FAILURES: Duration = Duration::from_secs(30);
/// For one that keeps asking for the same edit, which the engine does not make or something undoes.
const LONGEST_GAP_WHEN_FUTILE: Duration = Duration::from_secs(300);
/// This many new edits in a row double the gap.
const EDITS_PER_DOUBLING: u32 = 3;
/// An object that has asked for nothing this long starts afresh.
const FORGOTTEN_AFTER: Duration = Duration::from_secs(10);

/// The recent sweeps of one object.
#[derive(Default)]
pub struct Pace {
    state: State,
    last: Option<LastSweep>,
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Due,
    SettlingSince(Instant),
    QuietSince(Instant),
}

struct LastSweep {
    at: Instant,
    edit: u64,
    has_failed: bool,
    /// How many came before it.
    streak: u32,
    /// How many of those, in a row, were for the same edit and ended the same way.
    repeats: u32,
}

impl Pace {
    /// For an object that has never asked.
    pub fn new(now: Instant) -> Self {
        Self { state: State::QuietSince(now), last: None }
    }

    /// Notes that the object needs no sweep.
    pub fn rest(&mut self, now: Instant) {
        if !matches!(self.state, State::QuietSince(_)) {
            self.state = State::QuietSince(now);
        }
    }

    pub fn is_forgotten(&self, now: Instant) -> bool {
        matches!(self.state, State::QuietSince(since) if now - since >= FORGOTTEN_AFTER)
    }

    /// Notes that the object asks for `edit`, and returns how long it has to wait. It must have been asking
    /// for `settle`, unless an earlier request has waited long enough.
    pub fn ask(&mut self, edit: u64, settle: Duration, now: Instant) -> Duration {
        let since = match self.state {
            State::Due => return self.gap_left(edit, now),
            State::SettlingSince(since) => since,
            State::QuietSince(_) => now,
        };
        let settling = (since + settle).saturating_duration_since(now);
        self.state = if settling.is_zero() { State::Due } else { State::SettlingSince(since) };
        settling.max(self.gap_left(edit, now))
    }

    /// Notes a sweep for `edit`, and returns how long the same edit would have to wait.
    pub fn swept(&mut self, edit: u64, has_failed: bool, now: Instant) -> Duration {
        let (streak, repeats) = match &self.last {
            Some(last) if (last.edit, last.has_failed) == (edit, has_failed) => (last.streak + 1, last.repeats + 1),
            Some(last) => (last.streak + 1, 0),
            None => (0, 0),
        };
        self.last = Some(LastSweep { at: now, edit, has_failed, streak, repeats });
        self.gap_left(edit, now)
    }

    fn gap_left(&self, edit: u64, now: Instant) -> Duration {
        let Some(last) = &self.last else { return Duration::ZERO };
        let (doublings, longest) = if last.edit != edit {
            (last.streak / EDITS_PER_DOUBLING, LONGEST_GAP_WHEN_BUSY)
        } else if last.has_failed {
            (last.repeats, LONGEST_GAP_AFTER_FAILURES)
        } else {
            (last.repeats, LONGEST_GAP_WHEN_FUTILE)
        };
        let gap = LEAST_GAP.saturating_mul(2u32.saturating_pow(doublings)).min(longest);
        (last.at + gap).saturating_duration_since(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds waited before each sweep, by an object that asks again at once.
    fn waits(edits: impl IntoIterator<Item = u64>, has_failed: bool) -> Vec<u64> {
        let mut now = Instant::now();
        let mut pace = Pace::new(now);
        let sweep = |edit| {
            let wait = pace.ask(edit, Duration::ZERO, now);
            now += wait;
            pace.swept(edit, has_failed, now);
            wait.as_secs()
        };
        edits.into_iter().map(sweep).collect()
    }

    #[test]
    fn new_edits_wait_a_few_seconds_at_most() {
        assert_eq!(waits(0..10, false), [0, 1, 1, 1, 2, 2, 2, 4, 4, 4]);
    }

    #[test]
    fn a_futile_edit_backs_off_without_holding_up_a_new_one() {
        assert_eq!(waits([7; 11].into_iter().chain([8]), false), [0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 300, 4]);
    }

    #[test]
    fn a_failure_is_tried_again_within_half_a_minute() {
        assert_eq!(waits([7; 8], true), [0, 1, 2, 4, 8, 16, 30, 30]);
    }

    #[test]
    fn churn_must_ask_without_a_break() {
        let (start, settle) = (Instant::now(), Duration::from_secs(300));
        let at = |seconds| start + Duration::from_secs(seconds);
        let mut pace = Pace::new(start);
        assert_eq!(pace.ask(1, settle, at(0)), settle);
        pace.rest(at(200));
        assert_eq!(pace.ask(1, settle, at(250)), settle);
        assert_eq!(pace.ask(1, settle, at(500)).as_secs(), 50);
        assert_eq!(pace.ask(1, settle, at(550)), Duration::ZERO);
    }

    #[test]
    fn another_cause_ends_the_settling() {
        let (now, settle) = (Instant::now(), Duration::from_secs(300));
        let mut pace = Pace::new(now);
        pace.ask(1, settle, now);
        assert_eq!(pace.ask(1, Duration::ZERO, now), Duration::ZERO);
        assert_eq!(pace.ask(1, settle, now), Duration::ZERO);
    }
}
