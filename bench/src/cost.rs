//! What one run of a command costs.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use crate::measure::{Running, file, high_water_mark, shown};

/// A run that takes longer is stopped.
const PATIENCE: Duration = Duration::from_secs(100);
/// Linux counts CPU time in these.
const TICKS_A_SECOND: f64 = 100.0;

/// Times are in seconds, and memory in MB.
#[derive(Clone, Copy)]
pub struct Cost {
    pub wall: f64,
    pub cpu: f64,
    pub memory: f64,
}

impl Cost {
    /// The error says why there was no verdict. A denial, status 1, is one.
    pub fn of(command: &mut Command) -> Result<Self, String> {
        let errors = file("stderr", "");
        command.stdout(Stdio::null()).stderr(File::create(&errors).unwrap());
        let (cpu_before, started) = (cpu_of_children(), Instant::now());
        let (mut process, mut memory) = (Running(command.spawn().unwrap()), 0.0);
        let status = loop {
            if let Some(status) = process.0.try_wait().unwrap() {
                break status;
            }
            if started.elapsed() > PATIENCE {
                return Err(format!("stopped after {PATIENCE:?}"));
            }
            memory = high_water_mark(&process.0).unwrap_or(memory);
            thread::sleep(Duration::from_millis(2));
        };
        if !matches!(status.code(), Some(0 | 1)) {
            return Err(format!(
                "{status}: {}",
                fs::read_to_string(errors).unwrap().lines().last().unwrap_or_default()
            ));
        }
        Ok(Self { wall: started.elapsed().as_secs_f64(), cpu: cpu_of_children() - cpu_before, memory })
    }

    /// The run whose wall time is the median. Runs are repeated while they are short.
    pub fn typical(command: &mut Command) -> Result<Self, String> {
        let mut runs = vec![Self::of(command)?];
        while runs.len() < 5 && runs[0].wall < 1.0 {
            runs.push(Self::of(command)?);
        }
        runs.sort_by(|a, b| a.wall.total_cmp(&b.wall));
        Ok(runs[runs.len() / 2])
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, {:.2} s of CPU, {:.0} MB", shown(self.wall), self.cpu, self.memory)
    }
}

/// The seconds that all children which have ended have used.
fn cpu_of_children() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    let cutime_and_cstime = stat.rsplit_once(") ").unwrap().1.split(' ').skip(13).take(2);
    cutime_and_cstime.map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / TICKS_A_SECOND
}
