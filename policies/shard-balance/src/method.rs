//! Where Argo CD's own sharding method puts the clusters that have no pin.

use std::collections::BTreeMap;
use std::fmt;

/// How many points each shard has on the ring of `consistent-hashing`.
const POINTS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Legacy,
    RoundRobin,
    ConsistentHashing,
}

impl Method {
    /// Argo CD takes any unknown name for `legacy`.
    pub fn named(name: &str) -> Self {
        match name {
            "round-robin" => Self::RoundRobin,
            "consistent-hashing" => Self::ConsistentHashing,
            _ => Self::Legacy,
        }
    }

    /// The shard of each cluster, given the number of Applications under each cluster's ID. Pinned clusters belong
    /// among them, as they take their turn too.
    pub fn assign(self, clusters: BTreeMap<String, usize>, shards: usize) -> BTreeMap<String, usize> {
        let assigned: Vec<usize> = match self {
            Self::Legacy => clusters.keys().map(|id| by_hash(id, shards)).collect(),
            Self::RoundRobin => (0..clusters.len()).map(|rank| rank % shards).collect(),
            Self::ConsistentHashing => around_ring(&clusters, shards),
        };
        clusters.into_keys().zip(assigned).collect()
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Legacy => "legacy",
            Self::RoundRobin => "round-robin",
            Self::ConsistentHashing => "consistent-hashing",
        })
    }
}

/// 32-bit FNV-1a. The local cluster has no ID without a Secret.
fn by_hash(id: &str, shards: usize) -> usize {
    if id.is_empty() {
        return 0;
    }
    id.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)) as usize % shards
}

/// Each cluster in turn takes the next shard on the ring that holds less than 1.25 times the mean so far.
fn around_ring(clusters: &BTreeMap<String, usize>, shards: usize) -> Vec<usize> {
    let mut ring = BTreeMap::new();
    for shard in 0..shards {
        ring.extend((0..POINTS).map(|point| (position(&format!("{shard}{point}")), shard)));
    }
    let (mut loads, mut total, mut assigned) = (vec![0; shards], 0, Vec::new());
    for (id, applications) in clusters {
        let capacity = (((total + 1) / shards).max(1) * 5).div_ceil(4);
        let mut onwards = ring.range(position(id).saturating_add(1)..).chain(&ring).map(|(_, &shard)| shard);
        let shard = onwards.find(|&shard| loads[shard] < capacity).unwrap_or(0);
        loads[shard] += applications;
        total += applications;
        assigned.push(shard);
    }
    assigned
}

fn position(text: &str) -> u64 {
    let digest = blake2b_simd::blake2b(text.as_bytes());
    u64::from_le_bytes(*digest.as_bytes().first_chunk().expect("a digest has 64 bytes"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected shards come from a separate model of Argo CD's three algorithms.
    #[test]
    fn each_method_assigns_as_argo_cd_does() {
        let uids = [
            "00000000-0000-4000-8000-000000000001",
            "7f3c2a10-5b6e-4d21-9c44-0a1b2c3d4e5f",
            "c0ffee00-1234-4abc-8def-000000000042",
        ];
        for (name, applications, expected) in [
            ("", 10, [2, 1, 2]),
            ("round-robin", 10, [1, 2, 0]),
            ("consistent-hashing", 10, [0, 2, 1]),
            ("consistent-hashing", 0, [0, 2, 0]),
        ] {
            let clusters = uids.iter().map(|uid| (uid.to_string(), applications)).chain([(String::new(), 0)]);
            let assigned = Method::named(name).assign(clusters.collect(), 3);
            assert_eq!(uids.map(|uid| assigned[uid]), expected, "{name}");
        }
    }
}
