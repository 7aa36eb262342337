//! The command line.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};

use crate::commands::{self, Outcome};
use crate::output;

/// Shows what Plimsoll's admission policies would do.
#[derive(Parser)]
#[command(
    name = "plimsoll",
    version,
    after_help = "Exit status: 0 fine, 1 a denial or failed case, 2 bad usage or input, or an incomplete audit."
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten, next_help_heading = "Common options")]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    /// Replay recorded AdmissionReviews in order; each admitted write updates the cluster
    Replay {
        /// Files of JSON, JSON Lines or YAML, or - for standard input
        #[arg(required = true)]
        requests: Vec<PathBuf>,
        /// A file or folder of objects that look-ups find; may be repeated
        #[arg(long, value_name = "PATH")]
        cluster: Vec<PathBuf>,
    },
    /// Show what applying manifests would do: denials, warnings and edits
    Check {
        /// Files or folders of manifests, or - for standard input
        #[arg(required = true)]
        manifests: Vec<PathBuf>,
        /// The namespace of objects that name none [default: the context's, or default]
        #[arg(long, short)]
        namespace: Option<String>,
        #[command(flatten)]
        cluster: ClusterArgs,
    },
    /// Show which stored objects are in violation, and what a sweep would change
    #[command(group = clap::ArgGroup::new("source").required(true).multiple(true).args(["cluster", "kubeconfig", "context"]))]
    Audit {
        #[command(flatten)]
        cluster: ClusterArgs,
    },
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
    Serve(ServeArgs),
    /// List the policies
    Policies {
        /// Also write each module to FOLDER/<policy>.wasm
        #[arg(long, value_name = "FOLDER")]
        export: Option<PathBuf>,
    },
    /// Print a completion script
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Common {
    /// Add a Kubewarden module, or replace the built-in one of its name; may be repeated
    #[arg(long = "policy", value_name = "FILE.wasm", global = true)]
    pub modules: Vec<PathBuf>,
    /// A file that maps policy names to settings
    #[arg(long, value_name = "FILE", global = true)]
    pub settings: Option<PathBuf>,
    /// Also send a resource's writes to a policy, as in hpa-replicas=rollouts.argoproj.io; may be repeated
    #[arg(long = "rule", value_name = "POLICY=RESOURCE", global = true)]
    pub rules: Vec<String>,
    /// The time that one evaluation may take [default: 2, or 30 with a live cluster]
    #[arg(long, value_name = "SECONDS", global = true, value_parser = clap::value_parser!(u64).range(1..=3600))]
    pub timeout: Option<u64>,
    /// For a person, or one JSON object a line
    #[arg(long, short, value_enum, default_value_t = Format::Text, global = true)]
    pub output: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(Args)]
pub struct ClusterArgs {
    /// A file or folder of stored objects, as kubectl get -o yaml prints them; may be repeated
    #[arg(long, value_name = "PATH", conflicts_with_all = ["kubeconfig", "context"])]
    pub cluster: Vec<PathBuf>,
    #[command(flatten)]
    pub live: LiveArgs,
}

#[derive(Args)]
pub struct LiveArgs {
    /// Read the cluster that this kubeconfig names
    #[arg(long, value_name = "FILE")]
    pub kubeconfig: Option<PathBuf>,
    /// Read the cluster of this kubeconfig context
    #[arg(long, value_name = "NAME")]
    pub context: Option<String>,
}

#[derive(Args)]
pub struct ServeArgs {
    /// The address to listen on
    #[arg(long, value_name = "IP:PORT", default_value = "127.0.0.1:8443")]
    pub listen: SocketAddr,
    /// The server's certificate chain, in PEM
    #[arg(long, value_name = "FILE")]
    pub cert_file: PathBuf,
    /// Its private key, in PEM
    #[arg(long, value_name = "FILE")]
    pub key_file: PathBuf,
    /// Append each write to this file, for replay, with the values of Secrets removed
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub live: LiveArgs,
}

impl Cli {
    /// Runs the command, and reports its error if it has one.
    pub fn run(self) -> ExitCode {
        let common = &self.common;
        let outcome = match self.command {
            Command::Replay { requests, cluster } => commands::replay::run(common, requests, &cluster),
            Command::Check { manifests, namespace, cluster } => {
                commands::check::run(common, &manifests, namespace, &cluster)
            }
            Command::Audit { cluster } => commands::audit::run(common, &cluster),
            Command::Test { cases, junit } => commands::test::run(common, &cases, junit.as_deref()),
            Command::Serve(args) => commands::serve::run(common, &args),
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
