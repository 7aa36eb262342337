//! Progress bars on standard error. They show only on a terminal, and only for long work.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Less is done before a bar could be read.
const MANY_BYTES: u64 = 16 << 20;
const MANY_OBJECTS: u64 = 2000;

/// For reading a file of `size` bytes.
pub fn of_bytes(size: u64) -> ProgressBar {
    bar(size, size >= MANY_BYTES, "reading {wide_bar} {bytes}/{total_bytes}")
}

/// For going through `count` objects.
pub fn of_objects(count: usize) -> ProgressBar {
    bar(count as u64, count as u64 >= MANY_OBJECTS, "{wide_bar} {human_pos}/{human_len} objects")
}

fn bar(total: u64, is_long: bool, template: &str) -> ProgressBar {
    if !is_long {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)
}
