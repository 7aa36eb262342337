//! The pods of a FlinkDeployment. Flink sizes them from its own options, which the operator's fields set.

use plimsoll_kit::{Quantity, Result};
use serde_json::Value;

use super::expression::{count_in, number_in};
use super::jvm::{self, first_set, mebibyte, switch};
use super::objects::Reading;
use super::pod::{Defaults, Pod, Requirements};
use crate::usage::Usage;

const MAIN_CONTAINER: &str = "flink-main-container";
/// The default of `job.autoscaler.vertex.max-parallelism`.
const AUTOSCALER_MAXIMUM: u64 = 200;

pub fn price(spec: &Value, defaults: &Defaults) -> Result<Usage> {
    let flink = Flink { spec };
    let job_managers = positive(&spec["jobManager"]["replicas"]).unwrap_or(1);
    let mut total = flink.pod("jobManager", Quantity::ONE)?.price(defaults).times(job_managers);
    total += &flink.pod("taskManager", Quantity::ONE * flink.slots())?.price(defaults).times(flink.task_managers());
    Ok(total)
}

fn positive(value: &Value) -> Option<u64> {
    count_in(value).filter(|&count| count > 0)
}

struct Flink<'a> {
    spec: &'a Value,
}

impl<'a> Flink<'a> {
    fn option(&self, name: &str) -> &'a Value {
        jvm::option(&self.spec["flinkConfiguration"], name)
    }

    /// The autoscaler's options once had a longer name, which still works.
    fn autoscaler_option(&self, name: &str) -> &'a Value {
        first_set(["", "kubernetes.operator."].map(|prefix| self.option(&format!("{prefix}job.autoscaler.{name}"))))
    }

    fn slots(&self) -> u64 {
        positive(self.option("taskmanager.numberOfTaskSlots")).unwrap_or(1)
    }

    fn task_managers(&self) -> u64 {
        let parallelism = positive(&self.spec["job"]["parallelism"]).or(positive(self.option("parallelism.default")));
        let for_the_job = parallelism.unwrap_or(1).div_ceil(self.slots());
        let stated = positive(&self.spec["taskManager"]["replicas"]).unwrap_or(for_the_job);
        stated.max(self.autoscaled_slots().div_ceil(self.slots()))
    }

    /// The most slots that the operator's autoscaler may ask for; 0 if it is off or only advises.
    fn autoscaled_slots(&self) -> u64 {
        let is_on = switch(self.autoscaler_option("enabled")) == Some(true);
        if !is_on || switch(self.autoscaler_option("scaling.enabled")) == Some(false) {
            return 0;
        }
        let maximum = positive(self.autoscaler_option("vertex.max-parallelism")).unwrap_or(AUTOSCALER_MAXIMUM);
        let caps = ["pipeline.max-parallelism", "slotmanager.number-of-slots.max"];
        caps.into_iter().filter_map(|name| positive(self.option(name))).fold(maximum, u64::min)
    }

    fn pod(&self, role: &str, default_cpu: Quantity) -> Result<Pod> {
        let mut pod = Pod::read(&self.spec["podTemplate"]["spec"], Reading::Strict)?;
        pod.overlay(Pod::read(&self.spec[role]["podTemplate"]["spec"], Reading::Strict)?);

        let mut stated = self.stated_resources(role)?;
        let prefix = format!("kubernetes.{}", role.to_ascii_lowercase());
        let option = |name: &str| self.option(&format!("{prefix}.{name}"));
        let cpu = jvm::quantity(first_set([option("cpu.amount"), option("cpu")]))?;
        let memory = jvm::memory(self.option(&format!("{}.memory.process.size", role.to_ascii_lowercase())), "")?;

        let main = pod.container(MAIN_CONTAINER);
        for (name, from_options, step) in
            [("cpu", cpu.or(Some(default_cpu)), Quantity::MILLI), ("memory", memory, mebibyte())]
        {
            let Some(request) = stated.requests.get(name).or(stated.limits.get(name)).copied().or(from_options) else {
                continue;
            };
            let factor = number_in(option(&format!("{name}.limit-factor"))).unwrap_or(1.0);
            stated.requests.insert(name.to_owned(), request);
            stated.limits.entry(name.to_owned()).or_insert(jvm::scaled(request, factor, step).max(request));
        }
        main.requests.extend(stated.requests);
        main.limits.extend(stated.limits);
        Ok(pod)
    }

    /// A role's `resources`, or else its older `resource`.
    fn stated_resources(&self, role: &str) -> Result<Requirements> {
        let mut stated = Requirements::read(&self.spec[role]["resources"], Reading::Strict)?;
        if stated.requests.is_empty() && stated.limits.is_empty() {
            let field = |name| first_set([&self.spec[role]["resource"][name]]);
            stated.requests.extend(jvm::quantity(field("cpu"))?.map(|cpu| ("cpu".to_owned(), cpu)));
            stated.requests.extend(jvm::memory(field("memory"), "")?.map(|memory| ("memory".to_owned(), memory)));
            if let Some(storage) = jvm::quantity(field("ephemeralStorage"))? {
                stated.requests.insert("ephemeral-storage".to_owned(), storage);
                stated.limits.insert("ephemeral-storage".to_owned(), storage);
            }
        }
        Ok(stated)
    }
}
