//! Taking measurements.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use plimsoll_e2e::process::{in_checkout, scratch};

/// Takes each of `count` measurements once a round, so that noise falls on all alike, and returns
/// their medians.
pub fn interleaved(rounds: usize, count: usize, mut measure: impl FnMut(usize) -> f64) -> Vec<f64> {
    let mut samples = vec![Vec::new(); count];
    for round in 0..rounds {
        for which in (0..count).map(|step| (step + round) % count) {
            samples[which].push(measure(which));
        }
    }
    let median = |mut samples: Vec<f64>| *samples.select_nth_unstable_by(rounds / 2, f64::total_cmp).1;
    samples.into_iter().map(median).collect()
}

/// How many seconds `work` takes.
pub fn time(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

/// The seconds that a command takes. A denial, status 1, is no failure.
pub fn time_command(command: &mut Command) -> f64 {
    time(|| {
        let output = command.stdout(Stdio::null()).output().unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)), "{command:?}: {output:?}");
    })
}

/// The most memory that a running process has held, in MB.
pub fn high_water_mark(process: &Child) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", process.id())).ok()?;
    let kilobytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1000.0)
}

/// The CPU seconds that a process's threads have used.
pub fn cpu_time(process: &Child) -> f64 {
    let threads = fs::read_dir(format!("/proc/{}/task", process.id())).unwrap();
    let stats = threads.filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("schedstat")).ok());
    stats.map(|stat| stat.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e9).sum()
}

/// Seconds, in the unit that suits them.
pub fn shown(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.0} µs", seconds * 1e6),
        ..1.0 => format!("{:.2} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

/// Writes a scratch file, and returns its path.
pub fn file(name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    thread_local!(static FOLDER: PathBuf = scratch("bench"));
    let path = FOLDER.with(|folder| folder.join(name));
    fs::write(&path, content).unwrap();
    path
}

pub fn module(policy: &str) -> PathBuf {
    in_checkout(&format!("dist/{policy}.wasm"))
}

/// A running program that ends with its owner.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
