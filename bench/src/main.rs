//! Measures the built modules and command against their peers; see docs/performance.md.
//! It reads CPU time and memory from Linux's /proc.

mod engine;
mod fleet;
mod http;
mod karmada;
mod measure;
mod policy_server;
mod runner;
mod works;

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let benchmarks: [(&str, fn()); 6] = [
        ("server", engine::policy_server_cpu),
        ("kwctl", engine::kwctl_bench),
        ("replay", runner::replay),
        ("audit", runner::audit_and_check),
        ("works", works::fleet_wide_list),
        ("karmada", karmada::binding_updates),
    ];
    for (name, run) in benchmarks {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n## {name}");
            run();
        }
    }
}
