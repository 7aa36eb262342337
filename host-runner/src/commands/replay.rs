//! `plimsoll replay`.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use anyhow::{Error, Result, ensure};
use plimsoll_kit::kinds;
use plimsoll_simulator::audit_log::{self, Event, History};
use plimsoll_simulator::rehearsal::Rehearsal;
use plimsoll_simulator::secrets::KnownServers;
use plimsoll_simulator::{Evaluator, Request, validation};
use serde_json::Value;

use crate::cluster::Cluster;
use crate::input::{Content, Reader};
use crate::installed::Installed;
use crate::options::Common;
use crate::outcome::Outcome;
use crate::output::verdicts::{Remarks, Verdicts};
use crate::output::{count, print_warning};
use crate::parallel::STACK;
use crate::place::Place;

/// How many requests are parsed ahead of the one in admission.
const READ_AHEAD: usize = 16;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Files of AdmissionReviews or API server audit logs, or - for standard input
    #[arg(required = true)]
    requests: Vec<PathBuf>,
    /// A file or folder of the objects that were stored at the start; may be repeated
    #[arg(long, value_name = "PATH")]
    cluster: Vec<PathBuf>,
    /// The namespace of stored objects that name none
    #[arg(long, short)]
    namespace: Option<String>,
}

enum Entry {
    Recorded(Box<Request>),
    Logged(Event),
}

pub fn run(common: &Common, args: Args) -> Result<Outcome> {
    let policies = common.policies(false)?.reusing_instances();
    let cluster = Cluster::from_files(&args.cluster, args.namespace.as_deref())?;
    let installed = Installed { policies: &policies, cluster: &cluster };
    let mut replay = Replay::new(&installed, Verdicts::new(common.output));
    let entries = read_ahead(args.requests)?;
    loop {
        let next = match entries.try_recv() {
            Ok(next) => next,
            // The input may be a live stream, so show what there is before waiting for more.
            Err(_) => {
                replay.verdicts.printer.flush()?;
                let Ok(next) = entries.recv() else { return replay.finish() };
                next
            }
        };
        match next? {
            (Entry::Recorded(request), place) => replay.recorded(*request, &place)?,
            (Entry::Logged(event), place) => replay.logged(event, &place)?,
        }
    }
}

struct Replay<'a> {
    installed: &'a Installed<'a>,
    rehearsal: Rehearsal<'a, Installed<'a>>,
    verdicts: Verdicts,
    servers: KnownServers,
    log: Option<Log>,
}

/// What is known of an audit log so far.
struct Log {
    history: History,
    /// The namespaces in which Karmada is being played.
    opened: HashSet<String>,
    writes: usize,
    /// The resources whose writes a policy would see, and the levels at which they were logged in vain.
    unlogged: BTreeSet<(String, String)>,
}

impl<'a> Replay<'a> {
    fn new(installed: &'a Installed<'a>, verdicts: Verdicts) -> Self {
        let cluster = installed.cluster;
        cluster.unpack_all();
        let mut store = cluster.snapshot();
        cluster.work_counts().keys().for_each(|namespace| cluster.add_known_works(&mut store, namespace));
        let mut rehearsal = Rehearsal::new(store, installed);
        // A recording has Karmada's own writes in it.
        rehearsal.plays_karmada = false;
        Self { installed, rehearsal, verdicts, servers: KnownServers::default(), log: None }
    }

    fn recorded(&mut self, mut request: Request, place: &Place) -> Result<()> {
        self.servers.restore(&mut request, &self.rehearsal.store);
        let remarks = Remarks { place: Some(place), ..Remarks::default() };
        Ok(self
            .rehearsal
            .apply(request, |decision| self.verdicts.print_with(decision, &remarks))
            .map_err(Error::msg)??)
    }

    fn logged(&mut self, event: Event, place: &Place) -> Result<()> {
        let Self { installed, rehearsal, verdicts, log, .. } = self;
        let log = log.get_or_insert_with(|| {
            rehearsal.plays_karmada = true;
            rehearsal.keep_count_by(*installed);
            Log {
                history: History::new(&rehearsal.store),
                opened: HashSet::new(),
                writes: 0,
                unlogged: BTreeSet::new(),
            }
        });
        let writes = match event {
            Event::Other => return Ok(()),
            Event::Unlogged { level, header } => {
                let is_seen = installed.policies.all().iter().any(|policy| policy.sees(&header));
                let is_played = rehearsal.plays_karmada && header.resource.group == kinds::WORK.group;
                if is_seen && !is_played && header.sub_resource != "status" {
                    log.unlogged.insert((header.resource.resource, level));
                }
                return Ok(());
            }
            Event::Writes(writes) => writes,
        };
        let located = |cause| Error::msg(cause).context(place.to_string());
        for write in writes {
            // From here on, the log itself says what Karmada did.
            rehearsal.plays_karmada &= write.resource.group != kinds::WORK.group;
            if rehearsal.plays_karmada && !write.namespace.is_empty() && log.opened.insert(write.namespace.clone()) {
                rehearsal.open(&write.namespace).map_err(located)?;
            }
            log.writes += 1;
            let Some(request) = log.history.request(write, &rehearsal.store).map_err(located)? else { continue };
            let print = |decision: &_| {
                log.history.note(decision);
                verdicts.print_with(decision, &Remarks { place: Some(place), ..Remarks::default() })
            };
            rehearsal.apply(request, print).map_err(located)??;
        }
        Ok(())
    }

    fn finish(self) -> Result<Outcome> {
        let checked = self.log.map_or(Ok(()), Log::check);
        let outcome = self.verdicts.finish("request");
        checked.and(outcome)
    }
}

impl Log {
    fn check(self) -> Result<()> {
        if self.history.unknown_objects > 0 {
            let updates = count(self.history.unknown_objects, "update");
            print_warning(&format!(
                "{updates} found no stored object; give --cluster a dump from the start of the log"
            ));
        }
        let level = audit_log::LEVEL;
        let mut unlogged = Vec::new();
        for (resource, logged_at) in self.unlogged {
            // It is right not to log their values.
            if resource == "secrets" && self.writes > 0 {
                print_warning(&format!("writes of secrets were not replayed, as they are logged at level {logged_at}"));
            } else {
                unlogged.push(format!("{resource} at level {logged_at}"));
            }
        }
        ensure!(
            unlogged.is_empty(),
            "replay needs audit level {level}, but the log has writes of {}",
            unlogged.join(", ")
        );
        ensure!(self.writes > 0, "the audit log holds no completed write at level {level}");
        Ok(())
    }
}

/// Parses on another thread. An error arrives after the requests that came before it.
fn read_ahead(files: Vec<PathBuf>) -> Result<Receiver<Result<(Entry, Place)>>> {
    let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
    thread::Builder::new().stack_size(STACK).spawn(move || {
        let mut send = |document, place: &Place| Ok(sender.send(Ok((read_entry(document)?, place.clone())))?);
        if let Err(error) = (Reader { content: Content::Requests, excluded: &[] }).read_some(&files, &mut send) {
            // It fails only if the replay has already ended.
            let _ = sender.send(Err(error));
        }
    })?;
    Ok(receiver)
}

fn read_entry(document: Value) -> Result<Entry> {
    if audit_log::is_event(&document) {
        return Event::read(document).map(Entry::Logged).map_err(Error::msg);
    }
    let request = Request::from_review(document).map_err(Error::msg)?;
    validation::check_request(&request)?;
    Ok(Entry::Recorded(Box::new(request)))
}
