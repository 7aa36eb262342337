//! A running `plimsoll sweep`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::chart;
use crate::process::{ProcessGuard, command, eventually, run};

/// One replica of a policy's sweeper. Dropping it kills it.
pub struct Sweeper {
    /// Its process.
    pub process: ProcessGuard,
    policy: String,
    log: PathBuf,
    port: u16,
}

impl Sweeper {
    pub(crate) fn start(mut sweep: Command, policy: &str, log: PathBuf, port: u16) -> Self {
        let process = ProcessGuard::serve(sweep.env("PLIMSOLL_METRICS", format!("127.0.0.1:{port}")), &log, port);
        Self { process, policy: policy.to_owned(), log, port }
    }

    /// Waits until it leads, and finds its policy enforcing if that can be probed.
    #[track_caller]
    pub fn await_ready(&self) {
        self.await_metric("plimsoll_sweeper_leader", 1.0);
        if chart::facts()[&self.policy]["mutating"] == true {
            self.await_metric("plimsoll_policy_enforcing", 1.0);
        }
    }

    /// The text of `/metrics`.
    pub fn metrics(&self) -> String {
        run(&mut command(&format!("curl --silent --show-error --noproxy * http://127.0.0.1:{}/metrics", self.port)))
    }

    /// The values of the samples whose line has each of the words of `pattern`.
    pub fn samples(&self, pattern: &str) -> Vec<f64> {
        let is_wanted = |line: &&str| !line.starts_with('#') && pattern.split(' ').all(|word| line.contains(word));
        let value = |line: &str| line.rsplit(' ').next().unwrap().parse().unwrap();
        self.metrics().lines().filter(is_wanted).map(value).collect()
    }

    /// Their sum.
    pub fn metric(&self, pattern: &str) -> f64 {
        self.samples(pattern).iter().sum()
    }

    /// Waits until the one such sample is `expected`.
    #[track_caller]
    pub fn await_metric(&self, pattern: &str, expected: f64) {
        eventually(|| (self.samples(pattern), &self.log), |(seen, _)| *seen == [expected]);
    }

    /// What it has printed.
    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }
}
