//! `plimsoll replay`.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use anyhow::{Error, Result};
use plimsoll_simulator::secrets::KnownServers;
use plimsoll_simulator::{Request, admit};

use crate::cluster::Cluster;
use crate::input;
use crate::options::Common;
use crate::outcome::Outcome;
use crate::output::verdicts::Verdicts;

/// How many requests are parsed ahead of the one being judged.
const READ_AHEAD: usize = 16;

pub fn run(common: &Common, files: Vec<PathBuf>, cluster: &[PathBuf]) -> Result<Outcome> {
    let policies = common.policies(false)?;
    let cluster = Cluster::from_files(cluster, "")?;
    let lookups = cluster.lookups();
    let requests = read_ahead(files)?;
    let mut verdicts = Verdicts::new(common.output);
    let mut servers = KnownServers::default();
    loop {
        let request = match requests.try_recv() {
            Ok(request) => request,
            // The input may be a live stream, so show what there is before waiting for more.
            Err(_) => {
                verdicts.printer.flush()?;
                let Ok(request) = requests.recv() else { return Ok(verdicts.finish("request")?) };
                request
            }
        };
        let mut request = request?;
        servers.restore(&mut request, &cluster.store());
        let decision = admit(policies.all(), request, &lookups);
        verdicts.print(&decision)?;
        cluster.commit(decision);
    }
}

/// Parses on another thread. An error arrives after the requests that came before it.
fn read_ahead(files: Vec<PathBuf>) -> Result<Receiver<Result<Request>>> {
    let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
    thread::Builder::new().stack_size(8 << 20).spawn(move || {
        let mut send = |review| Ok(sender.send(Ok(Request::from_review(review).map_err(Error::msg)?))?);
        let read = input::files_in(&files)
            .and_then(|files| files.iter().try_for_each(|file| input::read_objects(file, &mut send)));
        if let Err(error) = read {
            // It fails only if the replay has already ended.
            let _ = sender.send(Err(error));
        }
    })?;
    Ok(receiver)
}
