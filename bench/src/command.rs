//! The `plimsoll` command on whole fleets, beside the build that `BASELINE` names.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use plimsoll_e2e::process::{in_checkout, optional_program};

use crate::cost::Cost;
use crate::dump::{Fleet, Format};
use crate::fleet::{argo_cd, lines};
use crate::measure::{file, shown};

const SMALL: Fleet = Fleet::new(10, 100, 5);
const LARGE: Fleet = Fleet::new(100, 100, 5);
/// As large, in one namespace.
const CROWDED: Fleet = Fleet::new(1, 10_000, 5);
/// As a List of JSON, it takes 345 MB.
const LISTED: Fleet = Fleet::new(48, 100, 5);

static BASELINE: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| optional_program("BASELINE", "the comparison with another build of the command"));

/// The arguments of one run.
struct Run<'a> {
    verb: &'a str,
    input: Option<&'a Path>,
    cluster: &'a Path,
}

impl<'a> Run<'a> {
    fn on(verb: &'a str, cluster: &'a Path) -> Self {
        Self { verb, input: None, cluster }
    }

    fn by(&self, program: &Path) -> Result<Cost, String> {
        // It compiles the modules, if this build has never run.
        let warm_up = in_checkout("testdata/dumps/shop.yaml");
        Cost::of(Command::new(program).args(["audit", "--cluster"]).arg(warm_up)).ok();
        Cost::typical(Command::new(program).arg(self.verb).args(self.input).arg("--cluster").arg(self.cluster))
    }

    fn measure(&self, what: &str) -> Cost {
        let cost = self.by(&in_checkout("dist/plimsoll")).unwrap_or_else(|failure| panic!("{what}: {failure}"));
        println!("{}, {what}: {cost}", self.verb);
        cost
    }

    /// Runs the baseline, and prints how each of `ours` compares.
    fn compare(&self, ours: &[Cost]) {
        let Some(program) = &*BASELINE else { return };
        let theirs = match self.by(program) {
            Ok(theirs) => theirs,
            Err(failure) => return println!("  the baseline's {}: {failure}", self.verb),
        };
        let share = |ours: &Cost| {
            format!("{:.2} x its time and {:.2} x its memory", ours.wall / theirs.wall, ours.memory / theirs.memory)
        };
        println!("  the baseline's {}: {theirs}; {}", self.verb, Vec::from_iter(ours.iter().map(share)).join("; "));
    }
}

fn dumped(fleet: Fleet, format: Format) -> PathBuf {
    file("dump", fleet.dump(format))
}

fn described(Fleet { namespaces, workloads, clusters }: Fleet) -> String {
    format!("{namespaces} namespaces x {workloads} workloads x {clusters} clusters")
}

fn print_growth([small, large]: [Cost; 2]) {
    println!("  {:.1} x the time for 10 x the input", large.wall / small.wall);
}

pub fn audit_and_usage() {
    let both = |fleet| {
        let dump = dumped(fleet, Format::JsonLines);
        (["audit", "usage"].map(|verb| Run::on(verb, &dump).measure(&described(fleet))), dump)
    };
    both(SMALL);
    let (ours, dump) = both(LARGE);
    Run::on("audit", &dump).compare(&ours);
    both(Fleet::new(1, 2000, 5));
    both(Fleet::new(1000, 2, 5));
    print_growth([100, 1000].map(|count| {
        Run::on("audit", &file("dump", lines(argo_cd(count)))).measure(&format!("{count} Argo CD clusters"))
    }));
}

pub fn clusters() {
    print_growth([100, 1000].map(|clusters| {
        let fleet = Fleet::new(1, 10, clusters);
        let dump = file("dump", fleet.dump_with_assignments());
        let run = Run::on("audit", &dump);
        let cost = run.measure(&format!("{}, with static assignments and an override", described(fleet)));
        run.compare(&[cost]);
        cost
    }));
}

pub fn lists() {
    let list_of = |fleet, format, language| {
        let dump = dumped(fleet, format);
        let megabytes = dump.metadata().unwrap().len() / 1_000_000;
        (Run::on("audit", &dump).measure(&format!("one List of {megabytes} MB in {language}")), dump)
    };
    let (cost, dump) = list_of(LISTED, Format::JsonList, "JSON");
    Run::on("audit", &dump).compare(&[cost]);
    list_of(SMALL, Format::YamlList, "YAML");
}

pub fn check() {
    for (fleet, is_compared) in [(SMALL, false), (CROWDED, true)] {
        let (cluster, what) = (dumped(fleet, Format::JsonLines), described(fleet));
        // One change in each namespace has it read and counted.
        let [first, all] =
            [fleet.namespaces, 1000].map(|count| (count, file(&count.to_string(), fleet.changes(count))));
        let run = |manifests| Run { verb: "check", input: Some(manifests), cluster: &cluster };
        let [start, whole] =
            [&first, &all].map(|(count, manifests)| run(manifests).measure(&format!("{count} changes in {what}")));
        let further = (whole.wall - start.wall) / (all.0 - first.0) as f64;
        println!("  {} a change in all, and {} for each further one", shown(whole.wall / 1000.0), shown(further));
        if is_compared {
            run(&all.1).compare(&[whole]);
        }
    }
}

pub fn audit_logs() {
    print_growth([(Fleet::new(1, 100, 5), 100), (SMALL, 1000)].map(|(fleet, writes)| {
        let (cluster, log) = (dumped(fleet, Format::JsonLines), file("audit.log", fleet.audit_log(writes)));
        let run = Run { verb: "replay", input: Some(&log), cluster: &cluster };
        run.measure(&format!("an audit log of {writes} writes to {}", described(fleet)))
    }));
}
