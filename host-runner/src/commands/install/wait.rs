//! Waiting for a cluster to catch up.

use std::time::Duration;

use anyhow::Result;
use tokio::time::{Instant, sleep};

const PERIOD: Duration = Duration::from_secs(1);

/// When a step gives up.
#[derive(Clone, Copy)]
pub struct Deadline {
    at: Instant,
    seconds: u64,
}

impl Deadline {
    pub fn after(seconds: u64) -> Self {
        Self { at: Instant::now() + Duration::from_secs(seconds), seconds }
    }

    /// Repeats `attempt` until it succeeds, and prints each new reason why it has not.
    pub async fn retry<T>(self, attempt: impl AsyncFn() -> Result<T>) -> Result<T> {
        let mut told = String::new();
        loop {
            let error = match attempt().await {
                Ok(result) => return Ok(result),
                Err(error) => error,
            };
            if Instant::now() >= self.at {
                return Err(error.context(format!("gave up after {} s (install.timeoutSeconds)", self.seconds)));
            }
            let reason = format!("{error:#}");
            if reason != told {
                println!("waiting: {reason}");
                told = reason;
            }
            sleep(PERIOD).await;
        }
    }
}
