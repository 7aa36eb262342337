//! The pods of a SparkApplication. Spark sizes them from its own options, which the operator's fields set.

use plimsoll_kit::{Quantity, Result};
use serde_json::Value;

use super::expression::{count_in, number_in};
use super::jvm::{self, UNBOUNDED, first_set, mebibyte, switch};
use super::objects::Reading;
use super::pod::{Container, Defaults, Pod};
use crate::usage::Usage;

const LEAST_OVERHEAD_MEBIBYTES: u64 = 384;

pub fn price(spec: &Value, defaults: &Defaults) -> Result<Usage> {
    let mut total = Role { spec, name: "driver" }.pod()?.price(defaults);
    let executor = Role { spec, name: "executor" };
    total += &executor.pod()?.price(defaults).times(executors(&executor));
    Ok(total)
}

fn executors(executor: &Role) -> u64 {
    let instances = count_in(executor.setting("instances", "spark.executor.instances"));
    let dynamic = |field: &str| {
        let option = executor.option(&format!("spark.dynamicAllocation.{field}"));
        // The operator passes its fields on only if it is the one to turn dynamic allocation on.
        let fields = &executor.spec["dynamicAllocation"];
        if fields["enabled"] == true { first_set([&fields[field], option]) } else { option }
    };
    if switch(dynamic("enabled")) == Some(true) {
        count_in(dynamic("maxExecutors")).unwrap_or(UNBOUNDED).max(instances.unwrap_or(0))
    } else {
        instances.unwrap_or(1)
    }
}

/// The driver, or the executors.
struct Role<'a> {
    spec: &'a Value,
    name: &'static str,
}

impl<'a> Role<'a> {
    /// An option of `sparkConf`. `ROLE` in its name stands for this role.
    fn option(&self, name: &str) -> &'a Value {
        first_set([&self.spec["sparkConf"][name.replace("ROLE", self.name)]])
    }

    /// The role's field, or else the option that it sets.
    fn setting(&self, field: &str, option: &str) -> &'a Value {
        first_set([&self.spec[self.name][field], self.option(option)])
    }

    fn pod(&self) -> Result<Pod> {
        let fields = &self.spec[self.name];
        let mut pod = Pod::read(&fields["template"]["spec"], Reading::Strict)?;
        let mut main = format!("spark-kubernetes-{}", self.name);
        if pod.containers.iter().all(|container| container.name != main) {
            main = pod.containers.first().map_or(main, |first| first.name.clone());
        }

        let resources = pod.container(&main);
        let request = self.setting("coreRequest", "spark.kubernetes.ROLE.request.cores");
        let cpu = jvm::quantity(first_set([request, self.setting("cores", "spark.ROLE.cores")]))?;
        resources.requests.insert("cpu".to_owned(), cpu.unwrap_or(Quantity::ONE));
        if let Some(limit) = jvm::quantity(self.setting("coreLimit", "spark.kubernetes.ROLE.limit.cores"))? {
            resources.limits.insert("cpu".to_owned(), limit);
        }
        let memory = self.memory()?;
        resources.requests.insert("memory".to_owned(), memory);
        resources.limits.insert("memory".to_owned(), jvm::memory(&fields["memoryLimit"], "")?.unwrap_or(memory));
        resources.limits.extend(self.gpus()?);

        pod.containers.extend(Container::read_all(&fields["sidecars"], Reading::Strict)?);
        pod.init_containers.extend(Container::read_all(&fields["initContainers"], Reading::Strict)?);
        Ok(pod)
    }

    /// The heap, and all that Spark adds to it.
    fn memory(&self) -> Result<Quantity> {
        let heap = jvm::memory(self.setting("memory", "spark.ROLE.memory"), "Mi")?.unwrap_or(mebibyte() * 1024);
        let overhead = jvm::memory(self.setting("memoryOverhead", "spark.ROLE.memoryOverhead"), "Mi")?;
        let by_factor = jvm::scaled(heap, self.overhead_factor(), mebibyte());
        let mut total = heap + overhead.unwrap_or(by_factor.max(mebibyte() * LEAST_OVERHEAD_MEBIBYTES));
        if self.name == "executor" && self.spec["type"] == "Python" {
            total += jvm::memory(self.option("spark.executor.pyspark.memory"), "Mi")?.unwrap_or_default();
        }
        if self.name == "executor" && switch(self.option("spark.memory.offHeap.enabled")) == Some(true) {
            total += jvm::memory(self.option("spark.memory.offHeap.size"), "")?.unwrap_or_default();
        }
        Ok(total)
    }

    fn overhead_factor(&self) -> f64 {
        let stated = first_set([
            self.option("spark.ROLE.memoryOverheadFactor"),
            &self.spec["memoryOverheadFactor"],
            self.option("spark.kubernetes.memoryOverheadFactor"),
        ]);
        let runs_outside_the_jvm = self.spec["type"] == "Python" || self.spec["type"] == "R";
        number_in(stated).unwrap_or(if runs_outside_the_jvm { 0.4 } else { 0.1 })
    }

    fn gpus(&self) -> Result<Option<(String, Quantity)>> {
        let gpu = &self.spec[self.name]["gpu"];
        if let Some(name) = gpu["name"].as_str() {
            return Ok(jvm::quantity(&gpu["quantity"])?.map(|amount| (name.to_owned(), amount)));
        }
        let name = self.option("spark.ROLE.resource.gpu.vendor").as_str().map(|vendor| format!("{vendor}/gpu"));
        Ok(name.zip(jvm::quantity(self.option("spark.ROLE.resource.gpu.amount"))?))
    }
}
