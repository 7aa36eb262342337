//! The names that Karmada gives to what it makes.

/// What the namespace of a cluster's Works starts with.
pub const EXECUTION_SPACE_PREFIX: &str = "karmada-es-";

/// The name of a template's binding. It leaves out the API group, so two kinds can share it.
pub fn binding_name(kind: &str, name: &str) -> String {
    dns_safe(&format!("{name}-{kind}"))
}

/// The name of a template's Work, the same in every cluster. `namespace` is empty for a cluster-scoped template.
pub fn work_name(kind: &str, namespace: &str, name: &str) -> String {
    let separator = if namespace.is_empty() { "" } else { "-" };
    let hash = fnv(&dns_safe(&format!("{namespace}{separator}{name}-{kind}"))).to_string();
    // Kubernetes' alphabet for generated names, in which no word can be spelt.
    let suffix: String = hash.bytes().map(|digit| char::from(b"456789bcdf"[usize::from(digit - b'0')])).collect();
    format!("{}-{suffix}", dns_safe(name))
}

fn dns_safe(name: &str) -> String {
    name.to_lowercase().replace(':', ".")
}

/// 32-bit FNV-1a.
pub fn fnv(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
