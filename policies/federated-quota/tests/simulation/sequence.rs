//! One seed's sequence: an opening at rest, a few actions at random moments, and then rest again.

use fastrand::Rng;
use plimsoll_simulator::Store;
use plimsoll_simulator::karmada::{Storage, Task};
use plimsoll_testing::NativePolicy;

use crate::actions::{Action, WORKLOADS};
use crate::cache::copy;
use crate::control_plane::ControlPlane;
use crate::oracle::Fault;
use crate::trace::Trace;

/// Neighbouring seeds share an opening, which takes longer than the rest.
const SEEDS_PER_OPENING: u64 = 20;
/// A sweep that still changes something after this many rounds is in a fight.
const MOST_ROUNDS: usize = 20;

/// How often the sequences met what they are for.
#[derive(Debug, Default)]
pub struct Tally {
    sequences: u32,
    ended_with_something_waiting: u32,
    passed_the_quota_by_unseen_works: u32,
}

struct Opening {
    number: u64,
    store: Store,
    storage: Storage,
    backing_off: Vec<Task>,
}

pub struct Runner<'a> {
    policy: Option<&'a NativePolicy>,
    opening: Option<Opening>,
    pub tally: Tally,
}

impl<'a> Runner<'a> {
    pub fn new(policy: Option<&'a NativePolicy>) -> Self {
        Self { policy, opening: None, tally: Tally::default() }
    }

    pub fn run(&mut self, seed: u64) -> Result<(), Fault> {
        self.run_with(seed, &Trace::off())
    }

    /// What happens for a seed that fails.
    pub fn trace(&mut self, seed: u64) -> String {
        let trace = Trace::on();
        self.opening = None;
        let fault = self.run_with(seed, &trace).unwrap_err();
        format!("seed {seed}: {fault:?}\n{}", trace.text())
    }

    fn run_with(&mut self, seed: u64, trace: &Trace) -> Result<(), Fault> {
        let number = seed / SEEDS_PER_OPENING;
        if self.opening.as_ref().is_none_or(|opening| opening.number != number) {
            self.opening = Some(self.open(number, trace)?);
        }
        let opening = self.opening.as_ref().unwrap();
        trace.state(&opening.store);
        let mut plane = ControlPlane::new(self.policy, copy(&opening.store), opening.storage.clone(), trace.clone());
        plane.backing_off.extend(opening.backing_off.iter().cloned());

        let rng = &mut Rng::with_seed(seed);
        let has_sweeper = rng.bool();
        act_at_random(&mut plane, rng, has_sweeper)?;
        for name in WORKLOADS {
            act_and_settle(&mut plane, rng, &Action::Suspend(name, false))?;
            act_and_settle(&mut plane, rng, &Action::ExpireEvictions(name))?;
        }
        if !has_sweeper {
            trace.note("with no sweeper, Karmada retries");
            plane.retry();
            plane.settle(rng)?;
            plane.oracle.check_reductions(&plane.store)?;
        }
        trace.note("the sweeper catches up");
        sweep_until_rest(&mut plane, rng)?;
        let has_waiting = plane.oracle.check_at_rest(&plane.store)?;

        self.tally.sequences += 1;
        self.tally.ended_with_something_waiting += u32::from(has_waiting);
        self.tally.passed_the_quota_by_unseen_works += u32::from(plane.oracle.let_through > 0);
        Ok(())
    }

    fn open(&self, number: u64, trace: &Trace) -> Result<Opening, Fault> {
        let rng = &mut Rng::with_seed(!number);
        let mut plane = ControlPlane::new(self.policy, Store::default(), Storage::default(), Trace::off());
        for action in Action::opening(rng) {
            trace.opening(&action);
            act_and_settle(&mut plane, rng, &action)?;
        }
        sweep_until_rest(&mut plane, rng)?;
        // With little room left, two raises often fit singly but not together.
        if rng.u8(..3) > 0 {
            let action = Action::Quota { cpu: plane.oracle.held() as u32 + rng.u32(0..5), in_a: None };
            trace.opening(&action);
            act_and_settle(&mut plane, rng, &action)?;
            sweep_until_rest(&mut plane, rng)?;
        }
        let backing_off = plane.backing_off.into_iter().collect();
        Ok(Opening { number, store: plane.store, storage: plane.storage, backing_off })
    }
}

fn act(plane: &mut ControlPlane, action: &Action) {
    if let Some(request) = action.request(&plane.store) {
        plane.trace.note(format_args!("{action:?}"));
        plane.send(request);
    }
}

fn act_and_settle(plane: &mut ControlPlane, rng: &mut Rng, action: &Action) -> Result<(), Fault> {
    act(plane, action);
    plane.settle(rng)
}

fn act_at_random(plane: &mut ControlPlane, rng: &mut Rng, has_sweeper: bool) -> Result<(), Fault> {
    let lag = rng.choice([0, 1, 3, 6]).unwrap();
    plane.trace.note(format_args!("caches lag by up to {lag}"));
    let count = rng.usize(2..=4);
    for position in 1..=count {
        act(plane, &Action::random(rng));
        let steps = if position == count { 60 } else { rng.choice([0, 0, 4, 12, 40]).unwrap() };
        for _ in 0..steps {
            match rng.u8(..40) {
                0 => plane.retry(),
                1..4 if has_sweeper => rng.choice(plane.sweeps()).into_iter().for_each(|sweep| plane.send_sweep(sweep)),
                4 if has_sweeper => rng.choice(plane.sweeps()).into_iter().for_each(|sweep| plane.send_count(sweep)),
                _ => {}
            }
            if !plane.step(rng, lag)? && rng.u8(..4) == 0 {
                break;
            }
        }
    }
    plane.settle(rng)
}

/// Nothing that backs off is retried here, as only the sweeper makes things prompt.
fn sweep_until_rest(plane: &mut ControlPlane, rng: &mut Rng) -> Result<(), Fault> {
    for _ in 0..MOST_ROUNDS {
        let writes = plane.storage.seconds;
        plane.sweeps().into_iter().for_each(|sweep| plane.send_sweep(sweep));
        plane.settle(rng)?;
        if plane.storage.seconds == writes {
            return Ok(());
        }
    }
    Err(Fault::NeverRests)
}
