//! Running programs, and waiting for what they do.

use std::fmt::Debug;
use std::fs::{self, File};
use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(180);

/// A path in the checkout.
pub fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().join(path)
}

/// An empty folder under `target/e2e`. It outlives the run, for its logs.
pub fn scratch(name: &str) -> PathBuf {
    let folder = in_checkout("target/e2e").join(name);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// The program that an environment variable names. If none, says that `purpose` is skipped.
pub fn optional_program(variable: &str, purpose: &str) -> Option<PathBuf> {
    let program = env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from);
    if program.is_none() {
        eprintln!("skipped, as {variable} is not set: {purpose}");
    }
    program
}

/// A loopback port that is free now.
pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// A command from a line of words, none of which holds a space.
pub fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap());
    command.args(words);
    command
}

/// How a program ended.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Outcome {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

/// Runs `command` to its end, with `input` on its standard input.
pub fn attempt(command: &mut Command, input: &str) -> Outcome {
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = child.unwrap_or_else(|error| panic!("cannot run {:?}: {error}", command.get_program()));
    // A program that fails early closes its input, and its own message says more.
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Outcome { succeeded: output.status.success(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}

/// The output of a command that must succeed.
#[track_caller]
pub fn run(command: &mut Command) -> String {
    let outcome = attempt(command, "");
    assert!(outcome.succeeded, "{command:?} failed: {}{}", outcome.stdout, outcome.stderr);
    outcome.stdout
}

/// Observes until `is_done`, and returns that observation.
#[track_caller]
pub fn eventually<T: Debug>(mut observe: impl FnMut() -> T, is_done: impl Fn(&T) -> bool) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        let seen = observe();
        if is_done(&seen) {
            return seen;
        }
        assert!(Instant::now() < deadline, "gave up waiting; last saw {seen:#?}");
        thread::sleep(Duration::from_secs(1));
    }
}

/// A shell that acts when this is dropped or the tests exit, however they do: it waits for its input to close.
/// That lets a `static`, which is never dropped, own a server.
pub struct ProcessGuard {
    shell: Child,
    /// Beside the log.
    pid_file: PathBuf,
}

impl ProcessGuard {
    /// Runs `server` meanwhile, with its output in `log`.
    pub fn start(server: &Command, log: &Path) -> Self {
        Self::spawn(r#""$@" & echo $! >"$0"; read -r _; kill -KILL $!; wait $!; echo "ended with $?""#, server, log)
    }

    /// The same, and waits until it listens on `port`.
    pub fn serve(server: &Command, log: &Path, port: u16) -> Self {
        let guard = Self::start(server, log);
        let listens = || (TcpStream::connect(("127.0.0.1", port)).is_ok(), log);
        eventually(listens, |(listens, _)| *listens);
        guard
    }

    /// The process id of the server.
    pub fn pid(&self) -> u32 {
        let read = || fs::read_to_string(&self.pid_file).ok()?.trim().parse().ok();
        eventually(read, Option::is_some).unwrap()
    }

    /// Whether the server has not ended yet. Its shell leaves it a zombie.
    pub fn is_running(&self) -> bool {
        let state = attempt(&mut command(&format!("ps -o state= -p {}", self.pid())), "").stdout;
        !state.is_empty() && !state.contains('Z')
    }

    /// Sends the server a signal, such as `TERM`.
    pub fn signal(&self, name: &str) {
        run(command("sh -c").arg(format!("kill -{name} {}", self.pid())));
    }

    /// Runs `cleanup` at the end.
    pub fn defer(cleanup: &Command, log: &Path) -> Self {
        Self::spawn(r#"read -r _; "$@""#, cleanup, log)
    }

    fn spawn(script: &str, command: &Command, log: &Path) -> Self {
        let pid_file = log.with_extension("pid");
        fs::remove_file(&pid_file).ok();
        let log = File::create(log).unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("trap '' INT; {script}")]).arg(&pid_file);
        shell.arg(command.get_program()).args(command.get_args());
        shell.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let shell = shell.stdin(Stdio::piped()).stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();
        Self { shell, pid_file }
    }
}

impl Drop for ProcessGuard {
    fn drop(&mut self) {
        // `wait` closes the input first.
        self.shell.wait().ok();
    }
}
