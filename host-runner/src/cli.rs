//! The command line.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::options::Common;
use crate::outcome::Outcome;
use crate::{commands, output};

/// Shows what Plimsoll's admission policies would do.
#[derive(Parser)]
#[command(
    name = "plimsoll",
    version,
    after_help = "Exit status: 0 fine, 1 something is denied, waits or fails its case, 2 there is no verdict."
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten, next_help_heading = "Common options")]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    /// Show what is using each quota, and what waits
    Usage(commands::usage::Args),
    /// Show what applying manifests would do, up to what reaches the members
    Check(commands::check::Args),
    /// Show which stored objects are in violation, and what a sweep would change
    Audit(commands::audit::Args),
    /// Show whether the installed policies really enforce, by dry runs
    Status(commands::status::Args),
    /// Replay AdmissionReviews or an audit log; each admitted write updates the cluster
    Replay(commands::replay::Args),
    /// Run cases against their expectations
    Test {
        /// Files or folders of cases, or - for standard input
        #[arg(required = true)]
        cases: Vec<PathBuf>,
        /// Also write the results as JUnit XML
        #[arg(long, value_name = "FILE")]
        junit: Option<PathBuf>,
    },
    /// Serve the policies as a TLS webhook, for development and end-to-end tests
    Serve(commands::serve::Args),
    /// Keep what the policies edit up to date, in a cluster where they are installed
    Sweep(commands::sweep::SweepArgs),
    /// Run one step of the chart's install, upgrade or uninstall; its Jobs do this
    #[command(hide = true)]
    Install(commands::install::InstallArgs),
    /// List the policies
    Policies {
        /// Also write each module to FOLDER/<policy>.wasm
        #[arg(long, value_name = "FOLDER")]
        export: Option<PathBuf>,
    },
    /// Print a completion script
    Completions { shell: clap_complete::Shell },
}

impl Cli {
    /// Runs the command, and reports its error if it has one.
    pub fn run(self) -> ExitCode {
        let common = &self.common;
        let outcome = match self.command {
            Command::Usage(args) => commands::usage::run(common, &args),
            Command::Check(args) => commands::check::run(common, &args),
            Command::Audit(args) => commands::audit::run(common, &args),
            Command::Status(args) => commands::status::run(common, &args),
            Command::Replay(args) => commands::replay::run(common, args),
            Command::Test { cases, junit } => commands::test::run(common, &cases, junit.as_deref()),
            Command::Serve(args) => commands::serve::run(common, &args),
            Command::Sweep(args) => commands::sweep::run(common, &args),
            Command::Install(args) => commands::install::run(common, &args),
            Command::Policies { export } => commands::list::run(common, export.as_deref()),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "plimsoll", &mut script);
                io::Write::write_all(&mut io::stdout(), &script).map(|()| Outcome::Fine).map_err(Into::into)
            }
        };
        ExitCode::from(match outcome {
            Ok(Outcome::Fine) => 0,
            Ok(Outcome::Refused) => 1,
            // What a shell reports for a command whose reader has left.
            Err(error)
                if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) =>
            {
                141
            }
            Err(error) => {
                output::print_error(&error);
                2
            }
        })
    }
}
