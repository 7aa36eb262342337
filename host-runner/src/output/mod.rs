//! What the commands print.

mod diff;
mod github;
pub mod progress;
pub mod table;
pub mod verdicts;

use std::borrow::Cow;
use std::fmt;
use std::io::{self, BufWriter, Write};
use std::time::{Duration, Instant};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use console::Term;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

pub const BAD: Style = AnsiColor::Red.on_default();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default();
pub const CHANGED: Style = AnsiColor::Cyan.on_default();
pub const QUIET: Style = Style::new().dimmed();
pub const HEADING: Style = Style::new().bold();

/// A shorter run ends before a progress line could be read.
const LONG_RUN: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Github,
}

/// `text` with every character that could move the cursor or reorder the line written as an escape.
pub fn inert(text: &str) -> Cow<'_, str> {
    let is_active = |c: char| {
        c.is_control()
            || matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(is_active) {
        return text.into();
    }
    text.chars().map(|c| if is_active(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// As in "1 request" and "2 requests".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn print_error(error: &anyhow::Error) {
    print_diagnostic(BAD, "error", &format!("{error:#}"));
}

pub fn print_warning(text: &str) {
    print_diagnostic(NOTABLE, "warning", text);
}

pub fn print_note(text: &str) {
    print_diagnostic(QUIET, "note", text);
}

fn print_diagnostic(style: Style, label: &str, text: &str) {
    // If standard error is full, there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", inert(text));
}

/// Standard output, and a progress line on standard error.
pub struct Printer {
    pub format: Format,
    out: BufWriter<Box<dyn Write + Send>>,
    has_colour: bool,
    /// `None` unless the output is a terminal.
    width: Option<usize>,
    started: Instant,
    progress: Option<ProgressBar>,
}

impl Printer {
    pub fn new(format: Format) -> Self {
        Self::writing_to(io::stdout(), &Term::stdout(), format)
    }

    /// For a command whose standard output carries something else.
    pub fn on_stderr(format: Format) -> Self {
        Self::writing_to(io::stderr(), &Term::stderr(), format)
    }

    fn writing_to(out: impl RawStream + Send + 'static, terminal: &Term, format: Format) -> Self {
        let has_colour = AutoStream::choice(&out) != ColorChoice::Never;
        let width = terminal.is_term().then(|| terminal.size().1.into());
        Self {
            format,
            out: BufWriter::with_capacity(64 << 10, Box::new(out)),
            has_colour,
            width,
            started: Instant::now(),
            progress: None,
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.width.is_some()
    }

    /// `text`, made inert and styled. It takes a width, as in `{:<8}`.
    pub fn paint<'a>(&self, style: Style, text: &'a str) -> Painted<'a> {
        Painted { style: if self.has_colour { style } else { Style::new() }, text: inert(text) }
    }

    pub fn line(&mut self, line: fmt::Arguments) -> io::Result<()> {
        if self.width.is_none() {
            return writeln!(self.out, "{line}");
        }
        // On a terminal the lines themselves show progress from here on.
        self.progress.take().inspect(ProgressBar::finish_and_clear);
        self.started = Instant::now();
        writeln!(self.out, "{line}")?;
        self.out.flush()
    }

    /// An indented paragraph, wrapped on a terminal.
    pub fn paragraph(&mut self, indent: usize, style: Style, label: &str, text: &str) -> io::Result<()> {
        let text = format!("{label}{}", inert(text));
        let wrapped = match self.width {
            Some(width) => textwrap::wrap(&text, width.saturating_sub(indent).max(40)),
            None => vec![Cow::from(&*text)],
        };
        wrapped.iter().try_for_each(|line| self.line(format_args!("{:indent$}{}", "", self.paint(style, line))))
    }

    pub fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        let text = serde_json::to_string(value)?;
        self.line(format_args!("{text}"))
    }

    /// Shows, on a long run, that `done` of `what` are done.
    pub fn progress(&mut self, done: usize, what: &'static str) {
        if self.progress.is_none() && self.started.elapsed() > LONG_RUN {
            let style = ProgressStyle::with_template("{spinner} {human_pos} {msg}").expect("the template is valid");
            self.progress = Some(ProgressBar::no_length().with_style(style).with_message(what));
        }
        self.progress.iter().for_each(|bar| bar.set_position(done as u64));
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// See [`Printer::paint`].
pub struct Painted<'a> {
    style: Style,
    text: Cow<'a, str>,
}

impl fmt::Display for Painted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.style)?;
        f.pad(&self.text)?;
        write!(f, "{:#}", self.style)
    }
}
