//! Every policy in one module behind the OPA Wasm ABI 1.3.
//!
//! `xtask` finishes the linked module: it adds the version globals, and resets every
//! static whenever the host rewinds the heap.

#![cfg(any(target_arch = "wasm32", test))]
#![cfg_attr(test, allow(dead_code, reason = "the callers in `abi` exist only in the module"))]

#[cfg(target_arch = "wasm32")]
mod abi;
mod document;
mod entrypoints;
#[cfg(target_arch = "wasm32")]
mod heap;
mod paths;
mod policy;
mod rego_text;
mod replicated;
mod settings;
