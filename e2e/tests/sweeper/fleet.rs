//! An Argo CD with many clusters.

use std::collections::BTreeMap;

use plimsoll_e2e::Kubectl;
use plimsoll_e2e::argo_cd::{self, CONTROLLER};
use plimsoll_e2e::process::eventually;
use serde_json::json;

pub struct Fleet {
    pub argo: Kubectl,
    size: usize,
}

impl Fleet {
    /// Two shards, and clusters `c0` and up.
    pub fn register(admin: &Kubectl, size: usize) -> Self {
        let argo = admin.within("team");
        argo_cd::install(&argo);
        argo.create(&Vec::from_iter((0..size).map(|index| argo_cd::cluster(&format!("c{index}"))))).ok();
        Self { argo, size }
    }

    /// Scales the controller, and plays its rollout once the sweeper has told its pods their number.
    pub fn scale(&self, shards: usize) {
        self.argo.call(&format!("scale {CONTROLLER} --replicas {shards}")).ok();
        self.await_shard_count(shards);
        argo_cd::finish_rollout(&self.argo);
    }

    pub fn await_shard_count(&self, shards: usize) {
        self.argo.await_field(CONTROLLER, "/spec/template/spec/containers/0/env/0/value", json!(shards.to_string()));
    }

    /// The shard and resourceVersion of each Secret.
    pub fn pins(&self) -> BTreeMap<String, (String, String)> {
        let row = "{{.metadata.name}},{{with .data.shard}}{{base64decode .}}{{end}},{{.metadata.resourceVersion}}";
        let template = format!("go-template={{{{range .items}}}}{row} {{{{end}}}}");
        let rows = self.argo.call("get secrets --chunk-size 0 --output").with(&template).ok();
        let pin = |row: &str| {
            let [name, shard, version] = Vec::from_iter(row.split(',').map(str::to_owned)).try_into().unwrap();
            (name, (shard, version))
        };
        rows.split_whitespace().map(pin).collect()
    }

    /// How many clusters are pinned to `shard`.
    pub fn on_shard(&self, shard: usize) -> usize {
        self.pins().values().filter(|(pin, _)| *pin == shard.to_string()).count()
    }

    /// Waits until the last shard has most of its share, which is as close as the policy's tolerance asks.
    #[track_caller]
    pub fn await_filled(&self, shards: usize) {
        eventually(|| self.on_shard(shards - 1), |count| count * shards * 4 >= self.size * 3);
    }

    #[track_caller]
    pub fn assert_no_sweep_is_stored(&self) {
        let stored = self.argo.get("secrets,statefulsets").to_string();
        assert!(!stored.contains(r#""plimsoll/sweep."#), "a sweep's annotation is stored");
    }
}
