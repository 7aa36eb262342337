//! What a quota counts of objects other than pods.

use plimsoll_kit::kinds::plural;
use plimsoll_kit::{GroupKind, Quantity, Resources, Result};
use serde_json::Value;

use super::expression::{count_in, items};
use crate::usage::{Usage, canonical_key};

/// The most devices that one claim can be given.
const MOST_DEVICES: u64 = 32;

/// What to make of a malformed quantity.
#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    /// It is an error.
    Strict,
    /// It is as good as unstated. An unknown kind may hold a placeholder that its operator fills in.
    Lenient,
}

impl Reading {
    /// A map such as `requests`. As in the API server, amounts are rounded up to thousandths.
    pub fn amounts(self, map: &Value) -> Result<Resources> {
        let mut amounts = Resources::new();
        for (name, amount) in map.as_object().into_iter().flatten() {
            // The API server reads `cpu:` with nothing after it as 0.
            match if amount.is_null() { Ok(Quantity::ZERO) } else { quantity_in(amount) } {
                Ok(amount) => drop(amounts.insert(name.clone(), amount.max(Quantity::ZERO).round_up(Quantity::MILLI))),
                Err(failure) if self == Self::Strict => return Err(failure),
                Err(_) => {}
            }
        }
        Ok(amounts)
    }
}

/// A quantity, in quotes or not.
pub fn quantity_in(value: &Value) -> Result<Quantity> {
    value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
}

/// The `count/*` key of one object.
pub fn count_of(kind: GroupKind) -> Usage {
    count_named(&plural(kind.kind), kind.group)
}

pub fn count_named(resource: &str, group: &str) -> Usage {
    let key = ["count/", resource, if group.is_empty() { "" } else { "." }, group].concat();
    let mut count = Usage::default();
    count.add(canonical_key(&key), Quantity::ONE);
    count
}

/// A Service's load balancer and node ports.
pub fn service(spec: &Value) -> Usage {
    let is_load_balancer = spec["type"] == "LoadBalancer";
    let gets_node_ports =
        spec["type"] == "NodePort" || (is_load_balancer && spec["allocateLoadBalancerNodePorts"] != false);
    let names_its_own = |port: &Value| is_load_balancer && count_in(&port["nodePort"]).is_some_and(|number| number > 0);
    let node_ports = items(&spec["ports"]).iter().filter(|port| gets_node_ports || names_its_own(port)).count();

    let mut price = Usage::default();
    price.add("services.loadbalancers", Quantity::ONE * u64::from(is_load_balancer));
    price.add("services.nodeports", Quantity::ONE * node_ports as u64);
    price
}

/// A PersistentVolumeClaim's storage, overall and in its class.
pub fn volume_claim(metadata: &Value, spec: &Value, reading: Reading) -> Result<Usage> {
    let requests = reading.amounts(&spec["resources"]["requests"])?;
    let storage = requests.get("storage").copied().unwrap_or_default().round_up(Quantity::ONE);
    let mut price = Usage::default();
    price.add("requests.storage", storage);

    let annotated = metadata["annotations"]["volume.beta.kubernetes.io/storage-class"].as_str();
    let class = annotated.or(spec["storageClassName"].as_str()).unwrap_or_default();
    if !class.is_empty() {
        price.add(&format!("{class}.storageclass.storage.k8s.io/requests.storage"), storage);
        price.add(&format!("{class}.storageclass.storage.k8s.io/persistentvolumeclaims"), Quantity::ONE);
    }
    Ok(price)
}

/// A ResourceClaim's devices, by class. Of alternatives, the most of each class counts.
pub fn device_claim(spec: &Value) -> Usage {
    let mut price = Usage::default();
    for request in items(&spec["devices"]["requests"]) {
        // Before v1beta2 there was no `exactly`.
        let exact = devices(request.get("exactly").unwrap_or(request));
        price += &items(&request["firstAvailable"]).iter().fold(exact, |most, choice| most.max(&devices(choice)));
    }
    price
}

fn devices(request: &Value) -> Usage {
    let count =
        if request["allocationMode"] == "All" { MOST_DEVICES } else { count_in(&request["count"]).unwrap_or(1) };
    let key = request["deviceClassName"].as_str().map(|class| format!("{class}.deviceclass.resource.k8s.io/devices"));
    key.map(|key| (key, Quantity::ONE * count)).into_iter().collect()
}
