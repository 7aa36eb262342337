//! OPA hosts own the memory, and expect it exported again.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        for argument in ["--import-memory", "--export-memory", "--export=__data_end"] {
            println!("cargo::rustc-link-arg-cdylib={argument}");
        }
    }
    println!("cargo::rerun-if-changed=build.rs");
}
