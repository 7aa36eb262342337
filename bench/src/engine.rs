//! Each module inside Kubewarden, on requests that need no look-up or edit.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use plimsoll_e2e::process::optional_program;

use crate::fleet::plain_request;
use crate::http::Connection;
use crate::measure::{Running, cpu_time, file, interleaved, module, shown};
use crate::policy_server::{PolicyServer, kwctl, policies};

const SIZES: [(usize, usize); 2] = [(5_000, 400), (500_000, 6)];

/// Fetches the request, as every module must, and accepts it unread.
const FLOOR: &str = r#"(module
  (import "wapc" "__guest_request" (func $request (param i32 i32)))
  (import "wapc" "__guest_response" (func $respond (param i32 i32)))
  (memory (export "memory") 1)
  (data (i32.const 0) "{\"accepted\":true,\"valid\":true}")
  (func (export "__guest_call") (param i32) (param $length i32) (result i32)
    (if (i32.eq (memory.size) (i32.const 1))
      (then (drop (memory.grow (i32.shr_u (i32.add (local.get $length) (i32.const 128)) (i32.const 16))))))
    (call $request (i32.const 64) (i32.const 128))
    (call $respond (i32.const 0) (i32.const 30))
    (i32.const 1))
  (@custom "io.kubewarden.metadata" "{\"protocolVersion\":\"v1\",\"rules\":[],\"mutating\":false}"))"#;

fn modules() -> Vec<(String, PathBuf)> {
    policies().into_iter().map(|(name, _)| (name.clone(), module(&name))).collect()
}

fn floor() -> (String, PathBuf) {
    ("floor".to_owned(), file("floor.wasm", wat::parse_str(FLOOR).unwrap()))
}

pub fn policy_server_cpu() {
    let modules = modules();
    let Some(server) = PolicyServer::start(&[&modules[..], &[floor()]].concat(), |command| command) else { return };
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
    let modules: Vec<_> = official
        .iter()
        .map(|module| ("official".to_owned(), module.clone()))
        .chain([floor()])
        .chain(modules())
        .collect();
    for (bytes, _) in SIZES {
        let times = interleaved(3, modules.len(), |which| {
            let (name, module) = &modules[which];
            let mut command = kwctl(&program, "bench", &file("request.json", plain_request(name, bytes)), module);
            first_timing(command.args(["--warm-up-time", "1", "--measurement-time", "1"]))
        });
        for ((name, _), time) in modules.iter().zip(&times) {
            let ratio = official.as_ref().map(|_| format!(", {:.2} x as fast", times[0] / time)).unwrap_or_default();
            println!("{name:18} {:3} KB: {:>8}{ratio}", bytes / 1000, shown(*time));
        }
    }
}

/// The seconds for one `validate`, as kwctl's first timed loop gives them. Its second loop takes
/// 5,050 iterations however long each is, so it is not waited for.
fn first_timing(command: &mut Command) -> f64 {
    let mut kwctl = Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let mut lines = BufReader::new(kwctl.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let line = lines.find(|line| line.contains("mean warm up") && !line.contains("validate_settings")).unwrap();
    // It is coloured whatever the terminal.
    let figure = line.split_once("time \x1b[0;97m").and_then(|(_, rest)| rest.split('\x1b').next()).unwrap();
    let (number, unit) = figure.split_at(figure.find(char::is_alphabetic).unwrap());
    let scales = [("ns", 1e-9), ("µs", 1e-6), ("ms", 1e-3), ("s", 1.0)];
    number.parse::<f64>().unwrap() * scales.iter().find(|scale| scale.0 == unit).unwrap().1
}
