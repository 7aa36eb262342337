//! Random pods, claims and Services, and the quota keys that they can touch.

use fastrand::Rng;
use serde_json::{Value, json};

pub const STORAGE_CLASSES: [&str; 2] = ["fast", "slow"];
pub const DEVICE_CLASSES: [&str; 2] = ["gpu.example.com", "nic.example.com"];

/// A pod's `overhead` has to be that of its RuntimeClass.
pub fn runtime_class() -> Value {
    let overhead = json!({"podFixed": {"cpu": "250m", "memory": "120Mi"}});
    json!({"apiVersion": "node.k8s.io/v1", "kind": "RuntimeClass", "metadata": {"name": "sandbox"}, "handler": "sandbox", "overhead": overhead})
}

pub fn object(rng: &mut Rng, name: &str) -> Value {
    let mut object = match rng.u8(..20) {
        0..14 => json!({"apiVersion": "v1", "kind": "Pod", "spec": pod(rng)}),
        14..17 => claim(rng),
        17..19 => json!({"apiVersion": "v1", "kind": "Service", "spec": service(rng)}),
        _ => json!({"apiVersion": "resource.k8s.io/v1", "kind": "ResourceClaim", "spec": device_claim(rng)}),
    };
    object["metadata"]["name"] = name.into();
    object
}

fn one_in(rng: &mut Rng, chances: u8) -> bool {
    rng.u8(..chances) == 0
}

fn pod(rng: &mut Rng) -> Value {
    // Most pods state everything, or a quota on cpu would admit few of them.
    let gaps = if rng.bool() { 3 } else { 60 };
    let containers: Vec<_> = (0..rng.u8(1..4)).map(|index| container(rng, format!("main-{index}"), gaps)).collect();
    let mut pod = json!({"containers": containers});
    pod["initContainers"] = (0..rng.u8(..4)).map(|index| init_container(rng, index, gaps)).collect();
    if one_in(rng, 4) {
        for (name, request, limit) in [("cpu", "8100m", "11"), ("memory", "9Gi", "12G")] {
            for (field, amount) in [("requests", request), ("limits", limit)] {
                if rng.bool() {
                    pod["resources"][field][name] = amount.into();
                }
            }
        }
        if one_in(rng, 4) {
            pod["resources"]["limits"]["hugepages-2Mi"] = "64Mi".into();
        }
    }
    if one_in(rng, 5) {
        pod["runtimeClassName"] = "sandbox".into();
        pod["overhead"] = runtime_class()["overhead"]["podFixed"].take();
    }
    pod
}

fn init_container(rng: &mut Rng, index: u8, gaps: u8) -> Value {
    let mut container = container(rng, format!("init-{index}"), gaps);
    if rng.bool() {
        container["restartPolicy"] = "Always".into();
    }
    container
}

/// One amount in `gaps` is left out.
fn container(rng: &mut Rng, name: String, gaps: u8) -> Value {
    let cpu =
        [json!(0), json!(0.25), json!(format!("{}m", rng.u32(1..600))), json!(format!("{}u", rng.u32(1..600_000)))];
    let memory = [
        json!(1e8),
        json!("0.1Gi"),
        json!(format!("{}Mi", rng.u32(1..500))),
        json!(format!("{}k", rng.u32(1..500_000))),
    ];
    let amounts = [
        ("requests", "cpu", rng.choice(cpu).unwrap(), gaps.min(6)),
        ("requests", "memory", rng.choice(memory).unwrap(), gaps.min(6)),
        ("limits", "cpu", json!(format!("{}m", rng.u32(600..1000))), gaps),
        ("limits", "memory", json!(format!("{}M", rng.u32(600..1000))), gaps),
        ("requests", "ephemeral-storage", json!(format!("{}Mi", rng.u32(1..900))), 2),
        ("limits", "ephemeral-storage", json!(format!("{}Gi", rng.u32(1..9))), 2),
    ];
    let mut resources = json!({});
    for (field, name, amount, gaps) in amounts {
        if !one_in(rng, gaps) {
            resources[field][name] = amount;
        }
    }
    if one_in(rng, 5) {
        resources["limits"]["nvidia.com/gpu"] = rng.u8(1..5).into();
    }
    if one_in(rng, 6) {
        resources["limits"]["hugepages-2Mi"] = format!("{}Mi", 2 * rng.u8(1..5)).into();
    }
    json!({"name": name, "image": "app", "resources": resources})
}

fn claim(rng: &mut Rng) -> Value {
    let size = rng.choice([format!("{}Gi", rng.clone().u8(1..)), "1.5G".into(), "0.3Gi".into(), "1500m".into()]);
    let spec = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}});
    let mut claim = json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "spec": spec});
    let class = rng.choice(STORAGE_CLASSES);
    match rng.u8(..5) {
        0 => claim["metadata"]["annotations"]["volume.beta.kubernetes.io/storage-class"] = class.into(),
        1 => claim["spec"]["storageClassName"] = "".into(),
        2 => {}
        _ => claim["spec"]["storageClassName"] = class.into(),
    }
    claim
}

fn service(rng: &mut Rng) -> Value {
    let kind = rng.choice(["ClusterIP", "NodePort", "LoadBalancer", "LoadBalancer"]).unwrap();
    let port = |index: u16| {
        let node_port = if kind != "ClusterIP" && one_in(rng, 3) { rng.u16(30000..32768) } else { 0 };
        json!({"name": format!("port-{index}"), "port": 80 + index, "nodePort": node_port})
    };
    let mut ports: Vec<_> = (0..3).map(port).collect();
    ports.truncate(rng.usize(1..4));
    let mut service = json!({"type": kind, "ports": ports});
    if kind == "LoadBalancer" && !one_in(rng, 3) {
        service["allocateLoadBalancerNodePorts"] = one_in(rng, 3).into();
    }
    service
}

fn device_claim(rng: &mut Rng) -> Value {
    let devices = |rng: &mut Rng| match (rng.choice(DEVICE_CLASSES), rng.u8(..4)) {
        (class, 0) => json!({"deviceClassName": class, "allocationMode": "All"}),
        (class, 1) => json!({"deviceClassName": class}),
        (class, count) => json!({"deviceClassName": class, "allocationMode": "ExactCount", "count": count}),
    };
    let mut choices = [devices(rng), devices(rng), devices(rng)];
    for (index, choice) in choices.iter_mut().enumerate() {
        choice["name"] = format!("choice-{index}").into();
    }
    json!({"devices": {"requests": [{"name": "one", "exactly": devices(rng)}, {"name": "other", "firstAvailable": choices}]}})
}
