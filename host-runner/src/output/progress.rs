//! Progress bars on standard error. They show only on a terminal, and only for long work.

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Less is done before a bar could be read.
const MANY_BYTES: u64 = 8 << 20;
const MANY_STEPS: u64 = 200;

/// For reading these files. A pipe has no size, and so counts for nothing.
pub fn of_files(files: &[PathBuf]) -> ProgressBar {
    let size = files.iter().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum();
    bar(size, size >= MANY_BYTES, "reading {wide_bar} {bytes}/{total_bytes}")
}

/// For `count` steps, as in "auditing … 10/350 checks".
pub fn of_steps(doing: &str, count: usize, steps: &str) -> ProgressBar {
    let template = format!("{doing} {{wide_bar}} {{human_pos}}/{{human_len}} {steps}");
    bar(count as u64, count as u64 >= MANY_STEPS, &template)
}

fn bar(total: u64, is_long: bool, template: &str) -> ProgressBar {
    if !is_long {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)
}
