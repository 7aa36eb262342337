//! Each module inside Kubewarden, on requests that need no look-up or edit.

use std::path::PathBuf;

use plimsoll_e2e::process::{optional_program, run};

use crate::fleet::plain_request;
use crate::http::Connection;
use crate::measure::{cpu_time, file, interleaved, module, shown};
use crate::policy_server::{PolicyServer, kwctl, policies};

const SIZES: [(usize, usize); 2] = [(5_000, 400), (500_000, 6)];

/// Fetches the request, as every module must, and accepts it unread.
const FLOOR: &str = r#"(module
  (import "wapc" "__guest_request" (func $request (param i32 i32)))
  (import "wapc" "__guest_response" (func $respond (param i32 i32)))
  (memory (export "memory") 1)
  (data (i32.const 0) "{\"accepted\":true,\"valid\":true}")
  (func (export "__guest_call") (param i32) (param $length i32) (result i32)
    (drop (memory.grow (i32.shr_u (i32.add (local.get $length) (i32.const 128)) (i32.const 16))))
    (call $request (i32.const 64) (i32.const 128))
    (call $respond (i32.const 0) (i32.const 30))
    (i32.const 1))
  (@custom "io.kubewarden.metadata" "{\"protocolVersion\":\"v1\",\"rules\":[],\"mutating\":false}"))"#;

fn modules() -> Vec<(String, PathBuf)> {
    policies().into_iter().map(|(name, _)| (name.clone(), module(&name))).collect()
}

pub fn policy_server_cpu() {
    let (modules, floor) = (modules(), ("floor".to_owned(), file("floor.wasm", wat::parse_str(FLOOR).unwrap())));
    let Some(server) = PolicyServer::start(&[&modules[..], &[floor]].concat(), |command| command) else { return };
    let mut connection = Connection::to(server.port);
    for (bytes, repeats) in SIZES {
        for (name, module) in &modules {
            let request = plain_request(name, bytes);
            let cpu = interleaved(15, 2, |which| {
                let (path, before) = (format!("/validate/{}", [name, "floor"][which]), cpu_time(&server.process.0));
                for _ in 0..repeats {
                    let answer = connection.call("POST", &path, &request);
                    assert!(answer.contains("\"allowed\":true") && !answer.contains("patch"), "{answer}");
                }
                (cpu_time(&server.process.0) - before) / repeats as f64
            });
            let (kilobytes, size) = (request.len() / 1000, module.metadata().unwrap().len());
            println!(
                "{name:18} {size} bytes, {kilobytes:3} KB request: {:>8}, floor {:>8}, {:.2} x",
                shown(cpu[0]),
                shown(cpu[1]),
                cpu[0] / cpu[1]
            );
        }
    }
}

pub fn kwctl_bench() {
    let Some(program) = optional_program("KWCTL", "this benchmark") else { return };
    let official = optional_program("OFFICIAL_POLICY", "the comparison with pod-privileged");
    let modules: Vec<_> =
        official.iter().map(|module| ("official".to_owned(), module.clone())).chain(modules()).collect();
    for (bytes, _) in SIZES {
        let times = interleaved(3, modules.len(), |which| {
            let (name, module) = &modules[which];
            let mut command = kwctl(&program, "bench", &file("request.json", plain_request(name, bytes)), module);
            mean_of_validate(&run(command.args([
                "--warm-up-time",
                "1",
                "--measurement-time",
                "1",
                "--num-samples",
                "10",
                "--num-resamples",
                "100",
            ])))
        });
        for ((name, _), time) in modules.iter().zip(&times) {
            let ratio = official.as_ref().map(|_| format!(", {:.2} x as fast", times[0] / time)).unwrap_or_default();
            println!("{name:18} {:3} KB: {:>8}{ratio}", bytes / 1000, shown(*time));
        }
    }
}

/// From the last line like `elapsed [min mean max]: [1.2µs 1.3µs 1.5µs]`, in seconds.
fn mean_of_validate(report: &str) -> f64 {
    let figures = report.rsplit_once("[min mean max]:").unwrap_or_else(|| panic!("{report}")).1;
    // The figures are coloured whatever the terminal.
    let plain: String = figures
        .split('\x1b')
        .map(|part| part.strip_prefix('[').and_then(|code| code.split_once('m')).map_or(part, |split| split.1))
        .collect();
    let mean = plain.split_whitespace().nth(1).unwrap();
    let (number, unit) = mean.split_at(mean.find(char::is_alphabetic).unwrap());
    number.parse::<f64>().unwrap()
        * [("ns", 1e-9), ("µs", 1e-6), ("ms", 1e-3), ("s", 1.0)].iter().find(|known| known.0 == unit).unwrap().1
}
