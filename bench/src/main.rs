//! Measures the built modules and command against their peers; see docs/performance.md.
//! It reads CPU time and memory from Linux's /proc.

mod command;
mod cost;
mod dump;
mod engine;
mod fleet;
mod http;
mod karmada;
mod measure;
mod policy_server;
mod runner;
mod scale;
mod stand_in;
mod sweeper;
mod swept;

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let benchmarks: [(&str, fn()); _] = [
        ("server", engine::policy_server_cpu),
        ("kwctl", engine::kwctl_bench),
        ("replay", runner::replay),
        ("audit", command::audit_and_usage),
        ("clusters", command::clusters),
        ("lists", command::lists),
        ("check", command::check),
        ("logs", command::audit_logs),
        ("sweeper", sweeper::first_pass),
        ("workloads", scale::large_namespaces),
        ("works", scale::many_works),
        ("unlabelled", scale::unlabelled_works),
        ("autoscalers", scale::many_autoscalers),
        ("namespaces", scale::many_namespaces),
        ("karmada", karmada::binding_updates),
    ];
    for (name, run) in benchmarks {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n## {name}");
            run();
        }
    }
}
