//! GitHub Actions' workflow commands, which it shows beside the lines of a pull request.

use std::io;

use super::{Printer, inert};

/// `level` is `error` or `warning`.
pub fn annotate(
    printer: &mut Printer,
    level: &str,
    file: &str,
    line: Option<usize>,
    title: &str,
    text: &str,
) -> io::Result<()> {
    let escaped = |text: &str| inert(text).replace('%', "%25");
    let property = |text: &str| escaped(text).replace(':', "%3A").replace(',', "%2C");
    let (file, title) = (property(file.trim_start_matches("./")), property(title));
    let line = line.map(|line| format!(",line={line}")).unwrap_or_default();
    printer.line(format_args!("::{level} file={file}{line},title={title}::{}", escaped(text)))
}
